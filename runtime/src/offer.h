/* What a session offers to the model. */
#ifndef CDP_OFFER_H
#define CDP_OFFER_H

#include "base.h"

/* The first tool at or after `id` that belongs in a request, the meta tools included; else CDP_NONE. */
cdp_id cdp_next_offered(const cdp_session *session, cdp_id id);

typedef struct cdp_tool_text {
    cdp_str name, description, schema, mcp_members;
} cdp_tool_text;

void cdp_put_tool(const cdp_tool_text *tool, cdp_format format, cdp_writer *out);

/* <available_skills>, with as many as fit in `room` bytes. */
void cdp_put_skills(const cdp_session *session, size_t room, cdp_writer *out);

/* One line of <available_skills>. */
void cdp_put_skill_line(cdp_str name, cdp_str description, cdp_writer *out);

#endif
