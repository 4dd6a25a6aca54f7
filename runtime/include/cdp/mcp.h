/* An MCP server without a transport: one message in, its reply out. It speaks 2024-11-05 to 2026-07-28.
 *
 *     cdp_mcp mcp = cdp_mcp_receive(&server, message, len, &out);
 *     while (cdp_mcp_next(&mcp))
 *         cdp_mcp_answer(&mcp, text, text_len, failed);    // after running mcp.call
 *     // out.len is 0 if there is nothing to send
 */
#ifndef CDP_MCP_H
#define CDP_MCP_H

typedef struct cdp_server {
    cdp_session *session;
    const char *name, *version;
} cdp_server;

/* All that a reply needs to know of its request. */
typedef struct cdp_request {
    cdp_str id;  /* JSON text inside the message. Copy it if the message will be gone before the reply. */
    bool modern; /* It speaks 2026-07-28. */
} cdp_request;

typedef struct cdp_mcp {
    cdp_call call;       /* The tool to run, once cdp_mcp_next has returned true, */
    cdp_request request; /* and the request that asked for it. */
    /* Private. */
    const cdp_server *server;
    cdp_writer *out;
    const char *next, *end;
    bool batch, replied;
} cdp_mcp;

/* Takes `len` untrusted bytes, which must stay in place until cdp_mcp_next returns false. */
cdp_mcp cdp_mcp_receive(const cdp_server *server, const char *message, size_t len, cdp_writer *out);

/* Replies to all that libcdp can answer itself. Returns true when the host must run mcp->call, and false
 * when the message is finished. The reply is one line, without a line end. */
bool cdp_mcp_next(cdp_mcp *mcp);

/* Replies to mcp->call with the tool's UTF-8 text, and counts the use. Text that would pass `pageBytes` is
 * cut, and says so. */
void cdp_mcp_answer(cdp_mcp *mcp, const char *text, size_t len, bool failed);

/* Writes the same reply as a message of its own, for a host that kept the request to answer it later. */
void cdp_mcp_answer_later(const cdp_table *table, cdp_request request, const char *text, size_t len,
                          bool failed, cdp_writer *out);

#endif
