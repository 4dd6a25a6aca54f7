/* The text that goes back to the model when the host has nothing to run. */
#include "gate.h"

/* One for each cdp_problem. Each follows the quoted text at fault, and says how to correct the call. */
static const char corrections[] =
    "\0"
    " is not an available tool: it is unknown or blocked.\0"
    " is not available: it is unknown or blocked. Use the exact id and kind that meta_search gives.\0"
    " needs its arguments as one valid JSON object, such as {\"name\": \"value\"}.\0"
    " got its arguments inside a long string. Send the JSON object itself.\0"
    " got a key twice. Give each once.\0"
    " takes {\"id\": ID, \"args\": {...}} with an id from meta_search; \"kind\" may be \"tool\" or "
    "\"skill\".\0"
    " is not a key of meta_invoke. Put the tool's parameters inside \"args\": {\"id\": ID, \"args\": "
    "{...}}.\0"
    " got a nested call. Give \"id\" once, at the top, and only the tool's own parameters in \"args\".\0"
    " takes only: query, id, server and tag (strings); kind (tool, skill or all); detail (boolean); "
    "max_results and offset (whole numbers).\0"
    " takes {\"name\": NAME}, the name of one skill.\0"
    " takes no arguments, or {\"file\": PATH} for one of its files, or the \"offset\" that its last page "
    "gave.\0"
    " is not a file of this skill. Its files are listed in <skill_resources> when it is loaded.";

static void put_refusal(cdp_session *session, const cdp_call *call, cdp_writer *out)
{
    const char *correction = corrections;
    if (call->problem == CDP_BAD_ARGUMENTS) {
        cdp_check_args(session, call->id, call->args.ptr, call->args.len, out);
        return;
    }
    for (unsigned skipped = 0; skipped < call->problem; correction++)
        skipped += !*correction;
    cdp_put_quoted(out, call->subject);
    cdp_put_c_string(out, correction);
}

cdp_loading cdp_put_answer(cdp_session *session, const cdp_call *call, size_t room, cdp_writer *out)
{
    cdp_call late = *call;
    /* The host may have blocked it since the call was resolved. */
    if (late.verdict == CDP_ANSWER && cdp_session_tier(session, late.id) == CDP_BLOCKED) {
        late.subject = cdp_id_of(session->table, late.id);
        cdp_refuse(&late, CDP_NO_SUCH_ID);
    }
    if (late.verdict == CDP_REFUSE) {
        cdp_bound(out, room);
        put_refusal(session, &late, out);
        cdp_bound(out, CDP_NO_BOUND);
    } else if (late.verdict == CDP_ANSWER && late.id == session->table->count) {
        cdp_put_search(session, call, room, out);
    } else if (late.verdict == CDP_ANSWER) {
        return cdp_put_skill(session, call, room, out);
    }
    return CDP_NOT_LOADED;
}

/* A skill that did not fit in the buffer must load again when the host retries with a larger one. */
void cdp_note_loaded(cdp_session *session, const cdp_call *call, cdp_loading loading, const cdp_writer *out)
{
    if (loading == CDP_NOT_LOADED || out->failed)
        return;
    session->loaded[call->id] = (uint8_t)loading;
    if (loading == CDP_LOADED)
        cdp_session_count(session, call->id, false);
}

void cdp_write_answer(cdp_session *session, const cdp_call *call, cdp_writer *out)
{
    cdp_note_loaded(session, call, cdp_put_answer(session, call, cdp_page_room(session->table), out), out);
}
