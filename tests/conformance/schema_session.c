/* What the programs that check arguments share. */
#include "tests/conformance/schema_session.h"

struct arena test_arena;

cdp_id add_schema(struct catalogue *catalogue, struct str schema)
{
    cdp_id id = (cdp_id)catalogue->capabilities.len;
    fixture_tool(catalogue, CDP_RESIDENT, str_format(&test_arena, "tool_%u", (unsigned)id).ptr, "",
                 str_copy(&test_arena, schema).ptr);
    return id;
}

cdp_session *start_session(const struct catalogue *catalogue, const struct programs *programs)
{
    struct table_parts parts = {.programs = programs->bytes, .program_offsets = programs->offsets};
    size_t size = CDP_SESSION_SIZE(catalogue->capabilities.len, 0);
    return cdp_session_start(fixture_table(catalogue, &parts), ARENA_NEW(&test_arena, char, size), size);
}
