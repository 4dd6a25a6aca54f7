/* The shapes of MCP's replies, in both eras of the protocol. */
#include "rpc.h"

#include "offer.h"

#define LATEST_OLDER_VERSION "\"2025-11-25\""
#define OLDER_VERSIONS LATEST_OLDER_VERSION ",\"2025-06-18\",\"2025-03-26\",\"2024-11-05\""
/* A session can change its tiers at any time, so nothing may be cached. */
#define NOT_CACHED ",\"ttlMs\":0,\"cacheScope\":\"private\""

bool cdp_is_older_version(const cdp_json *version)
{
    for (cdp_str rest = cdp_slice(CDP_LITERAL(OLDER_VERSIONS)); rest.len;) {
        cdp_json known = cdp_json_take(&rest);
        if (cdp_json_is(version, known.ptr + 1, known.len - 2))
            return true;
    }
    return false;
}

static void put_versions(cdp_writer *out)
{
    CDP_PUT(out, "[\"" CDP_MODERN_VERSION "\",");
    CDP_PUT(out, OLDER_VERSIONS);
    CDP_PUT(out, "]");
}

static void open_reply(cdp_str id, cdp_writer *out)
{
    cdp_put_c_string(out, id.len ? "{\"jsonrpc\":\"2.0\",\"id\":" : "{\"jsonrpc\":\"2.0\"");
    cdp_put(out, id);
}

void cdp_open_result(const cdp_request *request, cdp_writer *out)
{
    open_reply(request->id, out);
    cdp_put_c_string(out, request->modern ? ",\"result\":{\"resultType\":\"complete\"," : ",\"result\":{");
}

void cdp_open_error(cdp_str id, const char *code, cdp_writer *out)
{
    open_reply(id, out);
    CDP_PUT(out, ",\"error\":{\"code\":");
    cdp_put_c_string(out, code);
    CDP_PUT(out, ",\"message\":");
    cdp_open_string(out);
}

void cdp_close_error(cdp_writer *out)
{
    cdp_close_string(out);
    CDP_PUT(out, "}}");
}

#define TOOL_RESULT_END "}],\"isError\":false}}"

size_t cdp_open_tool_result(const cdp_table *table, const cdp_request *request, cdp_writer *out)
{
    size_t start = out->len;
    cdp_open_result(request, out);
    CDP_PUT(out, "\"content\":[{\"type\":\"text\",\"text\":");
    cdp_open_string(out);
    return cdp_less(cdp_page_room(table), out->len - start + sizeof TOOL_RESULT_END);
}

void cdp_close_tool_result(bool failed, cdp_writer *out)
{
    cdp_close_string(out);
    cdp_put_c_string(out, failed ? "}],\"isError\":true}}" : TOOL_RESULT_END);
}

void cdp_open_tool_list(const cdp_request *request, cdp_writer *out)
{
    cdp_open_result(request, out);
    CDP_PUT(out, "\"tools\":[");
}

/* `next` is the first tool of the following page, or CDP_NONE. */
static void close_tool_list(const cdp_request *request, cdp_id next, cdp_writer *out)
{
    CDP_PUT(out, "]");
    if (next != CDP_NONE) {
        CDP_PUT(out, ",\"nextCursor\":\"");
        cdp_put_number(out, next);
        CDP_PUT(out, "\"");
    }
    cdp_put_c_string(out, request->modern ? NOT_CACHED "}}" : "}}");
}

size_t cdp_last_tool_size(const cdp_table *table, const cdp_request *request, cdp_id id)
{
    cdp_writer counter = cdp_to_buffer(NULL, 0);
    cdp_write_tool(table, id, CDP_MCP, &counter);
    close_tool_list(request, table->count + 1, &counter);
    return counter.len;
}

void cdp_put_tool_list(const cdp_session *session, const cdp_request *request, cdp_id first, cdp_writer *out)
{
    const cdp_table *table = session->table;
    size_t start = out->len;
    cdp_id id = first = cdp_next_offered(session, first);
    cdp_open_tool_list(request, out);
    for (; id != CDP_NONE; id = cdp_next_offered(session, id + 1)) {
        if (id != first && table->page_bytes &&
            out->len - start + cdp_last_tool_size(table, request, id) >= table->page_bytes)
            break;
        if (id != first)
            CDP_PUT(out, ",");
        cdp_write_tool(table, id, CDP_MCP, out);
    }
    close_tool_list(request, id, out);
}

static void put_server_info(const cdp_server *server, cdp_writer *out)
{
    cdp_put_member(out, "{\"name\":", server->name);
    cdp_put_member(out, ",\"version\":", server->version);
    CDP_PUT(out, "}");
}

/* MCP has no other place for the hint and the resident skills. */
static void put_instructions(const cdp_session *session, size_t reply_start, cdp_writer *out)
{
    CDP_PUT(out, ",\"instructions\":");
    cdp_open_string(out);
    size_t start = out->len;
    cdp_write_hint(session, NULL, out);
    if (out->len > start)
        CDP_PUT(out, "\n");
    cdp_put_skills(session, cdp_less(cdp_page_room(session->table), out->len - reply_start + sizeof "\"}}"),
                   out);
    cdp_close_string(out);
    CDP_PUT(out, "}}");
}

void cdp_put_greeting(const cdp_server *server, const cdp_request *request, const cdp_json *version,
                      cdp_writer *out)
{
    size_t start = out->len;
    cdp_open_result(request, out);
    CDP_PUT(out, "\"capabilities\":{\"tools\":{}},");
    if (request->modern) {
        CDP_PUT(out, "\"supportedVersions\":");
        put_versions(out);
        CDP_PUT(out, NOT_CACHED ",\"_meta\":{\"io.modelcontextprotocol/serverInfo\":");
        put_server_info(server, out);
        CDP_PUT(out, "}");
    } else {
        CDP_PUT(out, "\"protocolVersion\":");
        cdp_put(out, cdp_is_older_version(version) ? cdp_slice(version->ptr, version->len)
                                                   : cdp_slice(CDP_LITERAL(LATEST_OLDER_VERSION)));
        CDP_PUT(out, ",\"serverInfo\":");
        put_server_info(server, out);
    }
    put_instructions(server->session, start, out);
}

void cdp_put_version_error(const cdp_request *request, const cdp_json *version, cdp_writer *out)
{
    enum { LONGEST_VERSION = 64 };
    cdp_open_error(request->id, "-32022", out);
    CDP_PUT(out, "Unsupported protocol version");
    cdp_close_string(out);
    CDP_PUT(out, ",\"data\":{\"supported\":");
    put_versions(out);
    CDP_PUT(out, ",\"requested\":");
    cdp_put(out, version->len <= LONGEST_VERSION ? cdp_slice(version->ptr, version->len)
                                                 : cdp_slice(CDP_LITERAL("\"\"")));
    CDP_PUT(out, "}}}");
}

/* A handler's bytes may be anything, and JSON must be UTF-8. */
static void put_valid_text(cdp_writer *out, const char *text, size_t len)
{
    size_t written = 0;
    for (size_t at = 0; (at += cdp_json_plain(text + at, len - at, true)) < len;) {
        size_t character = cdp_utf8_length(text + at, text + len);
        at += character;
        if (!character) {
            cdp_write(out, text + written, at - written);
            CDP_PUT(out, "?");
            written = ++at;
        }
    }
    cdp_write(out, text + written, len - written);
}

void cdp_mcp_answer_later(const cdp_table *table, cdp_request request, const char *text, size_t len,
                          bool failed, cdp_writer *out)
{
    static const char note[] = " [cut: too long for one reply]";
    size_t room = cdp_open_tool_result(table, &request, out);
    cdp_str whole = cdp_slice(len ? text : "", len);
    bool cut = room != CDP_NO_BOUND && cdp_fitting(out, whole, room).len < len;
    put_valid_text(out, whole.ptr, cut ? cdp_fitting(out, whole, cdp_less(room, sizeof note - 1)).len : len);
    if (cut)
        cdp_write(out, note, sizeof note - 1);
    cdp_close_tool_result(failed, out);
}
