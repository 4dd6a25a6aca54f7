/* What the parts of the gate share: resolving (call.c), and answering (answer.c, meta_search.c, skill.c). */
#ifndef CDP_GATE_H
#define CDP_GATE_H

#include "json.h"
#include "put.h"

/* Why a call is refused. answer.c has a sentence for each, in this order. */
typedef enum {
    CDP_NO_PROBLEM,
    CDP_NO_SUCH_TOOL, /* Called directly. MCP makes this an error, and the rest results. */
    CDP_NO_SUCH_ID,
    CDP_NOT_AN_OBJECT,
    CDP_STRING_TOO_LONG,
    CDP_REPEATED_KEY,
    CDP_BAD_INVOKE,
    CDP_STRAY_KEY,
    CDP_NESTED_CALL,
    CDP_BAD_SEARCH,
    CDP_BAD_SKILL_CALL,
    CDP_BAD_SKILL_ARGS,
    CDP_NO_SUCH_FILE,
    CDP_BAD_ARGUMENTS
} cdp_problem;

/* How much of a skill's instructions the model has been sent: a session's `loaded`. */
typedef enum { CDP_NOT_LOADED, CDP_FIRST_PAGE_LOADED, CDP_LOADED } cdp_loading;

/* Both turn `call` into a refusal and return false. The first blames call->subject, and the second a string
 * that the model wrote. */
bool cdp_refuse(cdp_call *call, cdp_problem problem);
bool cdp_refuse_string(cdp_call *call, cdp_problem problem, const cdp_json *string);

/* cdp_json_members, for a call's arguments. */
bool cdp_find_args(const cdp_call *call, const char *names, cdp_json *found, size_t count);

/* A string's text as written, between its quotes; empty for any other value. */
CDP_INLINE cdp_str cdp_json_spelling(const cdp_json *value)
{
    return value->type == CDP_JSON_STRING ? cdp_slice(value->ptr + 1, value->len - 2) : cdp_slice("", 0);
}

/* cdp_json_check, but blank text gives CDP_JSON_ABSENT and not a fault, and a fault spans the whole text. */
cdp_json cdp_json_check_optional(const char *text, size_t len);

/* Decodes a string into the session's work area at `offset`, cut at `size` bytes. Empty for other values. */
cdp_str cdp_decode_to_work(cdp_session *session, const cdp_json *value, size_t offset, size_t size);

/* Reads a count, which models also write as "5" or 5.0. Leaves *count alone if the value is absent. */
bool cdp_read_count(const cdp_json *value, size_t *count);

/* Reads "tool" or "skill" as its CDP_KIND_BIT, and "all" or nothing as both. 0 for anything else. */
unsigned cdp_read_kinds(const cdp_json *value);

/* The capability that the model means by the JSON string `name`: an id, or a skill's name. CDP_NONE if it is
 * unknown, blocked, or not among `kinds`. */
cdp_id cdp_identify(cdp_session *session, const cdp_json *name, unsigned kinds);

/* cdp_resolve, for arguments that have been through cdp_json_check. Returns false if the call is refused. */
bool cdp_pass_gate(cdp_session *session, cdp_str name, const cdp_json *args, cdp_call *call);

/* Each pair checks a call's arguments, refusing it if need be, and later answers it in `room` bytes. */
bool cdp_accept_search(cdp_session *session, cdp_call *call);
void cdp_put_search(cdp_session *session, const cdp_call *call, size_t room, cdp_writer *out);

/* The room that meta_search needs in `out` to show this capability, in detail or alone in a list. */
size_t cdp_search_answer_size(const cdp_table *table, cdp_id id, const cdp_writer *out);

bool cdp_accept_skill(cdp_session *session, cdp_call *call);
cdp_loading cdp_put_skill(cdp_session *session, const cdp_call *call, size_t room, cdp_writer *out);

/* Writes any answer. Once the whole reply is out, the caller passes the result on to cdp_note_loaded. */
cdp_loading cdp_put_answer(cdp_session *session, const cdp_call *call, size_t room, cdp_writer *out);
void cdp_note_loaded(cdp_session *session, const cdp_call *call, cdp_loading loading, const cdp_writer *out);

#endif
