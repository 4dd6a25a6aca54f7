/* A small agent's table and session, for tests of what the model sees. */
#ifndef TESTS_AGENT_H
#define TESTS_AGENT_H

#include "tests/unit/fixture.h"

enum { BASH, LIGHT, WIKI, DROP, SKILL_TOOL, GREP_TOOL, CODING, GREP_SKILL, SECRET, WRAPPER };

/* The capabilities above. BASH, LIGHT and CODING are resident, DROP and SECRET blocked. */
struct catalogue *agent_catalogue(void);

/* A session on the catalogue's table, with search and argument checks. */
cdp_session *agent_session(const struct catalogue *catalogue);

/* JSON is easier to read in C with ' for ". */
const char *quoted(const char *text);

cdp_call agent_resolve(cdp_session *session, const char *name, const char *args);
struct str agent_answer_to(cdp_session *session, cdp_call call);
struct str agent_answer(cdp_session *session, const char *name, const char *args);

/* The reply to a message. A tool that runs answers with its arguments. */
struct str agent_mcp(cdp_session *session, const char *message);

#define ASSERT_HAS(text, part) CU_ASSERT(agent_has(text, part))
bool agent_has(struct str text, const char *part);

#endif
