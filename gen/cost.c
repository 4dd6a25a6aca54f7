/* Counting bytes with libcdp's own writers. */
#include "gen/cost.h"

#include "gen/query.h"
#include "runtime/src/offer.h"

void capability_write(const struct capability *capability, cdp_writer *out)
{
    cdp_str description = to_cdp(capability->description.text);
    if (capability->kind == CDP_SKILL)
        cdp_put_skill_line(to_cdp(capability->name), description, out);
    if (capability->kind == CDP_TOOL)
        cdp_put_tool(&(cdp_tool_text){to_cdp(capability->id), description, to_cdp(capability->schema.text),
                                      to_cdp(capability->mcp_members)},
                     CDP_MCP, out);
}

size_t capability_cost(const struct capability *capability)
{
    cdp_writer counter = cdp_to_buffer(NULL, 0);
    capability_write(capability, &counter);
    return counter.len + (capability->kind == CDP_TOOL);
}

size_t resident_cost(const cdp_table *table)
{
    struct arena scratch = {0};
    const cdp_session *session = query_session(&scratch, table, 0);
    cdp_writer counter = cdp_to_buffer(NULL, 0);
    cdp_write_tools(session, CDP_MCP, &counter);
    cdp_write_skills(session, &counter);
    arena_free(&scratch);
    return counter.len;
}
