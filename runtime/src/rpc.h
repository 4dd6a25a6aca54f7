/* Writing MCP's replies. */
#ifndef CDP_RPC_H
#define CDP_RPC_H

#include "gate.h"

/* With `pageBytes`, replies leave this much room for a request's id, and longer ids are refused. */
#define CDP_LONGEST_PAGED_ID 64

#define CDP_MODERN_VERSION "2026-07-28"

#define CDP_PARSE_ERROR "-32700"
#define CDP_INVALID_REQUEST "-32600"
#define CDP_METHOD_NOT_FOUND "-32601"
#define CDP_INVALID_PARAMS "-32602"

/* Writes up to the opening brace of the result, and `resultType` with a comma if the request wants it. */
void cdp_open_result(const cdp_request *request, cdp_writer *out);

/* An error is written around its message. An empty id is left out, as MCP asks. */
void cdp_open_error(cdp_str id, const char *code, cdp_writer *out);
void cdp_close_error(cdp_writer *out);

/* A tools/call result is written around its text. The first returns the room for that text. */
size_t cdp_open_tool_result(const cdp_table *table, const cdp_request *request, cdp_writer *out);
void cdp_close_tool_result(bool failed, cdp_writer *out);

void cdp_open_tool_list(const cdp_request *request, cdp_writer *out);

/* The most bytes that a page of tools/list takes from the start of this tool, if it is the page's last. */
size_t cdp_last_tool_size(const cdp_table *table, const cdp_request *request, cdp_id id);

/* Whole replies. */
void cdp_put_tool_list(const cdp_session *session, const cdp_request *request, cdp_id first, cdp_writer *out);
void cdp_put_greeting(const cdp_server *server, const cdp_request *request, const cdp_json *version,
                      cdp_writer *out);
void cdp_put_version_error(const cdp_request *request, const cdp_json *version, cdp_writer *out);

/* Whether `version` names one of the protocol versions that open with `initialize`. */
bool cdp_is_older_version(const cdp_json *version);

#endif
