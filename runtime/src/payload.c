/* Tool definitions in each API's format, streamed from the table. */
#include "offer.h"
#include "put.h"

static const struct payload_format {
    char before_name[40], before_schema[26], after_schema[18];
    char list_start[28], list_end[4];
    char name_punctuation[3]; /* Allowed beside _ and -. */
    uint8_t longest_name;     /* 0 if any name will do. */
} payload_formats[] = {
    /* CDP_MCP */
    {"{\"name\":", ",\"inputSchema\":", "}", "{\"tools\":[", "]}", "", 0},
    /* CDP_OPENAI */
    {"{\"type\":\"function\",\"function\":{\"name\":", ",\"parameters\":", "}}", "[", "]", "", 64},
    /* CDP_OPENAI_RESPONSES, where the default is strict and would refuse most schemas */
    {"{\"type\":\"function\",\"name\":", ",\"parameters\":", ",\"strict\":false}", "[", "]", "", 64},
    /* CDP_ANTHROPIC */
    {"{\"name\":", ",\"input_schema\":", "}", "[", "]", "", 128},
    /* CDP_GEMINI */
    {"{\"name\":", ",\"parametersJsonSchema\":", "}", "[{\"functionDeclarations\":[", "]}]", ".:", 128},
};

static bool format_accepts(cdp_format format, cdp_str name)
{
    const struct payload_format *row = &payload_formats[format];
    for (size_t i = 0; i < name.len && row->longest_name; i++) {
        char c = name.ptr[i];
        bool initial = (uint8_t)((c | 0x20) - 'a') < 26 || c == '_';
        bool other = (uint8_t)(c - '0') < 10 || c == '-' || c == row->name_punctuation[0] ||
                     c == row->name_punctuation[1];
        if (i == row->longest_name || !(initial || (other && (i || format != CDP_GEMINI))))
            return false;
    }
    return true;
}

void cdp_put_tool(const cdp_tool_text *tool, cdp_format format, cdp_writer *out)
{
    const struct payload_format *row = &payload_formats[format];
    cdp_put_c_string(out, row->before_name);
    cdp_put_string(out, tool->name);
    if (tool->description.len) {
        CDP_PUT(out, ",\"description\":");
        cdp_put_string(out, tool->description);
    }
    cdp_put_c_string(out, row->before_schema);
    cdp_put(out, tool->schema);
    if (format == CDP_MCP)
        cdp_put(out, tool->mcp_members);
    cdp_put_c_string(out, row->after_schema);
}

void cdp_write_tool(const cdp_table *table, cdp_id id, cdp_format format, cdp_writer *out)
{
    const cdp_entry *entry = cdp_open_entry(table, id);
    cdp_tool_text tool;
    if ((entry->kind != CDP_TOOL && entry->kind != CDP_META) || (unsigned)format > CDP_GEMINI)
        return;
    tool.name = cdp_text(table, entry->id);
    if (entry->alias != entry->id && !format_accepts(format, tool.name))
        tool.name = cdp_text(table, entry->alias);
    tool.description = cdp_text(table, entry->description);
    tool.schema = cdp_text(table, entry->schema);
    tool.mcp_members = cdp_text(table, entry->notes);
    cdp_put_tool(&tool, format, out);
}

static bool needs_meta_tools(const cdp_session *session)
{
    for (cdp_id id = 0; id < session->table->count; id++) {
        uint8_t kind = session->table->entries[id].kind, tier = session->tiers[id];
        if (kind == CDP_SKILL ? tier != CDP_BLOCKED : kind == CDP_TOOL && tier == CDP_ON_DEMAND)
            return true;
    }
    return false;
}

cdp_id cdp_next_offered(const cdp_session *session, cdp_id id)
{
    const cdp_table *table = session->table;
    for (; id < table->count; id++) {
        /* Most of a large table is not resident: pass over it a block or a word at a time. */
#ifdef CDP_SSE2
        while (id + CDP_BLOCK_BYTES < table->count &&
               !cdp_equal_bytes(cdp_load_block(session->tiers + id), CDP_RESIDENT))
            id += CDP_BLOCK_BYTES;
#endif
        while (CDP_SHORTCUTS && id + 4 < table->count &&
               !(cdp_load32(session->tiers + id) & CDP_RESIDENT * 0x01010101U))
            id += 4;
        if (session->tiers[id] == CDP_RESIDENT && table->entries[id].kind == CDP_TOOL)
            return id;
    }
    return id < table->count + CDP_META_COUNT && needs_meta_tools(session) ? id : CDP_NONE;
}

void cdp_write_tools(const cdp_session *session, cdp_format format, cdp_writer *out)
{
    cdp_id first = cdp_next_offered(session, 0);
    if ((unsigned)format > CDP_GEMINI)
        return;
    if (first == CDP_NONE && format == CDP_GEMINI) /* It refuses an empty list of declarations. */
        format = CDP_OPENAI;
    cdp_put_c_string(out, payload_formats[format].list_start);
    for (cdp_id id = first; id != CDP_NONE; id = cdp_next_offered(session, id + 1)) {
        if (id != first)
            CDP_PUT(out, ",");
        cdp_write_tool(session->table, id, format, out);
    }
    cdp_put_c_string(out, payload_formats[format].list_end);
}
