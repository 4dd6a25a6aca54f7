/* Reading MCP's requests. There is no handshake to remember: each request shows its own era. */
#include "rpc.h"

enum { PARAM_META, PARAM_NAME, PARAM_ARGUMENTS, PARAM_CURSOR, PARAM_VERSION, PARAM_COUNT };

/* Returns the writer, ready for one more reply. */
static cdp_writer *next_reply(cdp_mcp *mcp)
{
    if (mcp->batch)
        cdp_put_c_string(mcp->out, mcp->replied ? "," : "[");
    mcp->replied = true;
    return mcp->out;
}

/* Returns false, for "the host has nothing to run". */
static bool reply_error(cdp_mcp *mcp, const char *code, const char *message)
{
    cdp_open_error(mcp->request.id, code, next_reply(mcp));
    cdp_put_c_string(mcp->out, message);
    cdp_close_error(mcp->out);
    return false;
}

static bool list_tools(cdp_mcp *mcp, const cdp_json *cursor)
{
    const cdp_table *table = mcp->server->session->table;
    size_t first = 0;
    bool given = cursor->type != CDP_JSON_ABSENT && !cdp_json_is(cursor, CDP_LITERAL(""));
    if (given && (cursor->type != CDP_JSON_STRING || !cdp_read_count(cursor, &first) || !table->page_bytes ||
                  !first || first > table->count + 1))
        return reply_error(mcp, CDP_INVALID_PARAMS, "Invalid cursor");
    cdp_put_tool_list(mcp->server->session, &mcp->request, (cdp_id)first, next_reply(mcp));
    return false;
}

static void answer_call(cdp_mcp *mcp)
{
    cdp_session *session = mcp->server->session;
    cdp_writer *out = next_reply(mcp);
    if (mcp->call.problem == CDP_NO_SUCH_TOOL) {
        cdp_open_error(mcp->request.id, CDP_INVALID_PARAMS, out);
        cdp_put_answer(session, &mcp->call, CDP_NO_BOUND, out);
        cdp_close_error(out);
        return;
    }
    cdp_loading loading =
        cdp_put_answer(session, &mcp->call, cdp_open_tool_result(session->table, &mcp->request, out), out);
    cdp_close_tool_result(mcp->call.verdict == CDP_REFUSE, out);
    cdp_note_loaded(session, &mcp->call, loading, out);
}

/* Sets the request's era from its `_meta`. Returns false after replying if that is incomplete or unsupported.
 */
static bool read_era(cdp_mcp *mcp, const cdp_json *meta, bool required)
{
    enum { VERSION, CAPABILITIES, OTHER };
    cdp_json found[OTHER + 1];
    cdp_json_members(meta,
                     "io.modelcontextprotocol/protocolVersion\0io.modelcontextprotocol/clientCapabilities",
                     found, OTHER);
    if (!required && !found[VERSION].ptr && !found[CAPABILITIES].ptr)
        return true;
    mcp->request.modern = cdp_json_is(&found[VERSION], CDP_LITERAL(CDP_MODERN_VERSION));
    if (found[VERSION].type == CDP_JSON_STRING && !mcp->request.modern &&
        !cdp_is_older_version(&found[VERSION])) {
        cdp_put_version_error(&mcp->request, &found[VERSION], next_reply(mcp));
        return false;
    }
    mcp->request.modern |= required;
    return (found[VERSION].type == CDP_JSON_STRING && found[CAPABILITIES].type == CDP_JSON_OBJECT) ||
           reply_error(mcp, CDP_INVALID_PARAMS,
                       "_meta needs the protocol version and the client's capabilities");
}

/* Returns true if the request is a call, which is then in mcp->call. */
static bool dispatch(cdp_mcp *mcp, const cdp_json *method, const cdp_json *params)
{
    cdp_session *session = mcp->server->session;
    cdp_json found[PARAM_COUNT + 1];
    bool discover = cdp_json_is(method, CDP_LITERAL("server/discover"));
    if (!cdp_json_members(params, "_meta\0name\0arguments\0cursor\0protocolVersion", found, PARAM_COUNT) ||
        (params->type != CDP_JSON_ABSENT && params->type != CDP_JSON_OBJECT))
        return reply_error(mcp, CDP_INVALID_PARAMS, "params must be an object with each key once");
    if (!read_era(mcp, &found[PARAM_META], discover))
        return false;
    if (cdp_json_is(method, CDP_LITERAL("tools/call"))) {
        if (found[PARAM_NAME].type != CDP_JSON_STRING)
            return reply_error(mcp, CDP_INVALID_PARAMS, "tools/call needs a name");
        cdp_pass_gate(session, cdp_decode_to_work(session, &found[PARAM_NAME], 0, CDP_WORK_SIZE),
                      &found[PARAM_ARGUMENTS], &mcp->call);
        return true;
    }
    if (cdp_json_is(method, CDP_LITERAL("tools/list")))
        return list_tools(mcp, &found[PARAM_CURSOR]);
    if (discover || (!mcp->request.modern && cdp_json_is(method, CDP_LITERAL("initialize")))) {
        cdp_put_greeting(mcp->server, &mcp->request, &found[PARAM_VERSION], next_reply(mcp));
    } else if (!mcp->request.modern && cdp_json_is(method, CDP_LITERAL("ping"))) {
        cdp_open_result(&mcp->request, next_reply(mcp));
        CDP_PUT(mcp->out, "}}");
    } else {
        reply_error(mcp, CDP_METHOD_NOT_FOUND, "Method not found");
    }
    return false;
}

/* Kept out of line so that its locals are off the stack by the time a search is answered. */
CDP_NOINLINE static bool read_request(cdp_mcp *mcp, const cdp_json *message)
{
    enum { JSONRPC, ID, METHOD, PARAMS, RESULT, ERROR_KEY, OTHER };
    cdp_json found[OTHER + 1];
    bool unique = cdp_json_members(message, "jsonrpc\0id\0method\0params\0result\0error", found, OTHER);
    bool has_id = found[ID].type == CDP_JSON_STRING || found[ID].type == CDP_JSON_NUMBER;
    has_id = has_id && (!mcp->server->session->table->page_bytes || found[ID].len <= CDP_LONGEST_PAGED_ID);
    mcp->request.id = has_id ? cdp_slice(found[ID].ptr, found[ID].len) : cdp_slice("", 0);
    mcp->request.modern = false;
    if (!found[METHOD].ptr && (found[RESULT].ptr || found[ERROR_KEY].ptr))
        return false; /* A reply is never answered. */
    if (!unique || !cdp_json_is(&found[JSONRPC], CDP_LITERAL("2.0")) ||
        found[METHOD].type != CDP_JSON_STRING || (found[ID].ptr && !has_id))
        return reply_error(mcp, CDP_INVALID_REQUEST, "Invalid request");
    /* Nor is a notification, and so it must not run anything. */
    return has_id && dispatch(mcp, &found[METHOD], &found[PARAMS]);
}

/* Several replies in one could not be held to `pageBytes`. */
static bool is_acceptable_batch(const cdp_table *table, cdp_str items)
{
    return cdp_json_take(&items).type != CDP_JSON_ABSENT &&
           (!table->page_bytes || cdp_json_take(&items).type == CDP_JSON_ABSENT);
}

cdp_mcp cdp_mcp_receive(const cdp_server *server, const char *message, size_t len, cdp_writer *out)
{
    cdp_json value = cdp_json_check_optional(message, len);
    cdp_mcp mcp;
    cdp_memset(&mcp, 0, sizeof mcp);
    mcp.server = server;
    mcp.out = out;
    if (cdp_json_is_fault(value)) {
        reply_error(&mcp, CDP_PARSE_ERROR,
                    value.type == CDP_JSON_TOO_DEEP ? "Parse error: nested over 128 deep" : "Parse error");
    } else if (value.type == CDP_JSON_ARRAY &&
               !is_acceptable_batch(server->session->table, cdp_json_inside(value))) {
        reply_error(&mcp, CDP_INVALID_REQUEST, "Invalid request: send one message at a time");
    } else if (value.type != CDP_JSON_ABSENT) {
        mcp.batch = value.type == CDP_JSON_ARRAY;
        mcp.rest = mcp.batch ? cdp_json_inside(value) : cdp_slice(value.ptr, value.len);
    }
    return mcp;
}

/* A lone message has been measured already, and is not walked again. */
static cdp_json take_message(cdp_mcp *mcp)
{
    if (mcp->batch || !CDP_SHORTCUTS)
        return cdp_json_take(&mcp->rest);
    cdp_json message = cdp_json_scan(mcp->rest.ptr, mcp->rest.ptr + mcp->rest.len);
    message.len = mcp->rest.len;
    mcp->rest.len = 0;
    return message;
}

bool cdp_mcp_next(cdp_mcp *mcp)
{
    while (mcp->rest.len) {
        cdp_json message = take_message(mcp);
        if (message.type == CDP_JSON_ABSENT || !read_request(mcp, &message))
            continue;
        if (mcp->call.verdict == CDP_RUN)
            return true;
        answer_call(mcp);
    }
    if (mcp->batch && mcp->replied)
        CDP_PUT(mcp->out, "]");
    mcp->batch = false;
    return false;
}

void cdp_mcp_answer(cdp_mcp *mcp, const char *text, size_t len, bool failed)
{
    cdp_session_count(mcp->server->session, mcp->call.id, failed);
    cdp_mcp_answer_later(mcp->server->session->table, mcp->request, text, len, failed, next_reply(mcp));
}
