/* Reading MCP's requests. There is no handshake to remember: each request shows its own era. */
#include "rpc.h"

enum { PARAM_META, PARAM_NAME, PARAM_ARGUMENTS, PARAM_CURSOR, PARAM_VERSION, PARAM_COUNT };

/* Returns the writer, ready for one more reply. */
static cdp_writer *next_reply(cdp_mcp *mcp)
{
    if (mcp->batch)
        cdp_print(mcp->out, mcp->replied ? "," : "[");
    mcp->replied = true;
    return mcp->out;
}

/* Returns false, for "the host has nothing to run". */
static bool reply_error(cdp_mcp *mcp, size_t code, const char *message)
{
    cdp_open_error(&mcp->request, code, next_reply(mcp));
    cdp_print(mcp->out, message);
    cdp_close_reply(mcp->out);
    return false;
}

static bool list_tools(cdp_mcp *mcp, const cdp_json *cursor)
{
    const cdp_table *table = mcp->server->session->table;
    size_t first = cdp_has_text(cursor) ? cdp_read_count(cursor, 0) : 0;
    if (cursor->type && !cdp_json_is(cursor, "") && (!table->page_bytes || first - 1 > table->count))
        return reply_error(mcp, CDP_INVALID_PARAMS, "Invalid cursor");
    cdp_put_tool_list(mcp->server->session, &mcp->request, (cdp_id)first, next_reply(mcp));
    return false;
}

/* Returns true if the host must run the call. */
static bool call_tool(cdp_mcp *mcp, const cdp_json *name, cdp_json *arguments)
{
    cdp_session *session = mcp->server->session;
    cdp_call *call = &mcp->call;
    if (name->type != CDP_JSON_STRING)
        return reply_error(mcp, CDP_INVALID_PARAMS, "tools/call needs a name");
    call->subject = cdp_decode_to_work(session, name, 0);
    cdp_pass_gate(session, arguments, call);
    if (call->verdict == CDP_RUN)
        return true;
    cdp_writer *out = next_reply(mcp);
    if (call->problem == CDP_NO_SUCH_TOOL) {
        cdp_open_error(&mcp->request, CDP_INVALID_PARAMS, out);
        cdp_put_answer(session, call, out);
        cdp_close_reply(out);
    } else {
        cdp_open_tool_result(session->table, &mcp->request, out);
        cdp_put_answer(session, call, out);
        cdp_close_tool_result(call->verdict == CDP_REFUSE, out);
        cdp_note_loaded(session, call, out);
    }
    return false;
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
    if (!required && !found[VERSION].len && !found[CAPABILITIES].len)
        return true;
    size_t version = cdp_json_which(&found[VERSION], CDP_VERSIONS, CDP_VERSION_COUNT);
    mcp->request.modern = required || version == CDP_MODERN;
    if (found[VERSION].type == CDP_JSON_STRING && version == CDP_VERSION_COUNT) {
        cdp_put_version_error(&mcp->request, &found[VERSION], next_reply(mcp));
        return false;
    }
    return (version != CDP_VERSION_COUNT && found[CAPABILITIES].type == CDP_JSON_OBJECT) ||
           reply_error(mcp, CDP_INVALID_PARAMS, "_meta needs protocolVersion and clientCapabilities");
}

static bool dispatch(cdp_mcp *mcp, const cdp_json *method_name, const cdp_json *params)
{
    enum { CALL, LIST, DISCOVER, INITIALIZE, PING, OTHER };
    size_t method =
        cdp_json_which(method_name, "tools/call\0tools/list\0server/discover\0initialize\0ping", OTHER);
    cdp_json found[PARAM_COUNT + 1];
    if (!cdp_json_members(params, "_meta\0name\0arguments\0cursor\0protocolVersion", found, PARAM_COUNT) ||
        (params->type && params->type != CDP_JSON_OBJECT))
        return reply_error(mcp, CDP_INVALID_PARAMS, "params must be an object with each key once");
    if (!read_era(mcp, &found[PARAM_META], method == DISCOVER))
        return false;
    if (method == CALL)
        return call_tool(mcp, &found[PARAM_NAME], &found[PARAM_ARGUMENTS]);
    if (method == LIST)
        return list_tools(mcp, &found[PARAM_CURSOR]);
    if (method > (mcp->request.modern ? DISCOVER : PING))
        return reply_error(mcp, CDP_METHOD_NOT_FOUND, "Method not found");
    cdp_writer *out = next_reply(mcp);
    if (method == PING) {
        cdp_open_result(&mcp->request, out);
        cdp_print(out, "}}");
    } else {
        cdp_put_greeting(mcp->server, &mcp->request, &found[PARAM_VERSION], out);
    }
    return false;
}

/* Returns true if the host must run mcp->call. Otherwise it has replied, if a reply is due. */
static bool serve(cdp_mcp *mcp, const cdp_json *message)
{
    enum { JSONRPC, ID, METHOD, PARAMS, RESULT, ERROR_KEY, OTHER };
    cdp_json found[OTHER + 1];
    bool unique = cdp_json_members(message, "jsonrpc\0id\0method\0params\0result\0error", found, OTHER);
    bool has_id = (found[ID].type == CDP_JSON_STRING || found[ID].type == CDP_JSON_NUMBER) &&
                  (!mcp->server->session->table->page_bytes || found[ID].len <= CDP_LONGEST_PAGED_ID);
    mcp->request.id = cdp_slice(found[ID].ptr, has_id ? found[ID].len : 0);
    mcp->request.modern = false;
    if (!found[METHOD].len && (found[RESULT].len || found[ERROR_KEY].len))
        return false; /* A reply is never answered. */
    if (!unique || !cdp_json_is(&found[JSONRPC], "2.0") || found[METHOD].type != CDP_JSON_STRING ||
        (found[ID].len && !has_id))
        return reply_error(mcp, CDP_INVALID_REQUEST, "Invalid request");
    /* Nor is a notification, and so it must not run anything. */
    return has_id && dispatch(mcp, &found[METHOD], &found[PARAMS]);
}

/* Several replies in one could not be held to `pageBytes`. */
static bool is_acceptable_batch(const cdp_table *table, const char *items, const char *end)
{
    cdp_json item;
    items = cdp_json_take(&item, items, end);
    return item.len && (!table->page_bytes || *cdp_json_next(items, end) == ']');
}

cdp_mcp cdp_mcp_receive(const cdp_server *server, const char *message, size_t len, cdp_writer *out)
{
    cdp_json value;
    cdp_mcp mcp;
    cdp_memset(&mcp, 0, sizeof mcp);
    mcp.server = server;
    mcp.out = out;
    cdp_json_check(&value, message, len);
    bool batch = value.type == CDP_JSON_ARRAY;
    if (cdp_json_is_fault(value.type)) {
        reply_error(&mcp, CDP_PARSE_ERROR,
                    value.type == CDP_JSON_TOO_DEEP ? "Parse error: nested over 128 deep" : "Parse error");
    } else if (batch && !is_acceptable_batch(server->session->table, value.ptr + 1, value.ptr + value.len)) {
        reply_error(&mcp, CDP_INVALID_REQUEST, "Send one message at a time");
    } else {
        mcp.batch = batch;
        mcp.next = value.ptr + batch;
        mcp.end = value.ptr + value.len;
    }
    return mcp;
}

bool cdp_mcp_next(cdp_mcp *mcp)
{
    while (mcp->next != mcp->end) {
        /* A lone object has been measured already, and need not be walked again. */
        cdp_json message = cdp_json_token(CDP_JSON_OBJECT, mcp->next, mcp->end);
        bool lone = CDP_SHORTCUTS && !mcp->batch && *mcp->next == '{';
        mcp->next = lone ? mcp->end : cdp_json_take(&message, mcp->next, mcp->end);
        if (!message.len) { /* The end of a batch. */
            mcp->next = mcp->end;
            cdp_put(mcp->out, "]", mcp->replied);
        } else if (serve(mcp, &message)) {
            return true;
        }
    }
    return false;
}

void cdp_mcp_answer(cdp_mcp *mcp, const char *text, size_t len, bool failed)
{
    cdp_session_count(mcp->server->session, mcp->call.id, failed);
    cdp_mcp_answer_later(mcp->server->session->table, mcp->request, text, len, failed, next_reply(mcp));
}
