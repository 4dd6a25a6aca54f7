/* The stages of an argument check, and its bounds. */
#include "checker.h"
#include "put.h"

typedef char cdp_checker_fits_in_a_session[sizeof(cdp_checker) <= CDP_WORK_SIZE ? 1 : -1];

/* A step is about the work of reading one byte. */
static int32_t steps_allowed(size_t len)
{
    const uint32_t base = (uint32_t)1 << 20, per_byte = 256, most_bytes = (uint32_t)1 << 22;
    return (int32_t)(base + per_byte * (len < most_bytes ? (uint32_t)len : most_bytes));
}

static bool refuse_with(cdp_writer *why, const char *text)
{
    if (why)
        cdp_put_c_string(why, text);
    return false;
}

bool cdp_check_args(cdp_session *session, cdp_id id, const char *args, size_t len, cdp_writer *why)
{
    cdp_checker *checker = (cdp_checker *)session->work;
    int32_t steps = len < CDP_MAX_ARGS ? steps_allowed(len) : -1;
    const char *bad_syntax;
    uint32_t schema;
    if (cdp_session_tier(session, id) == CDP_BLOCKED)
        return refuse_with(why, "There is no such tool.");
    cdp_memset(checker, 0, offsetof(cdp_checker, as));
    checker->programs = session->table->programs;
    checker->steps = steps;
    bad_syntax = steps < 0 ? NULL : cdp_check_text(checker, args, len);
    schema = checker->fault.value ? CDP_NONE : session->table->entries[id].program;
    if (!bad_syntax && schema != CDP_NONE && cdp_run_schema(checker, schema, checker->root) != CDP_NO &&
        checker->steps >= 0)
        return true;
    if (checker->too_deep)
        return refuse_with(why, "arguments: nested too deeply to check.");
    if (checker->steps < 0)
        return refuse_with(why, "arguments: too much to check in one call.");
    checker->steps = steps;
    if (why && bad_syntax) {
        cdp_put_c_string(why, "arguments: not valid JSON at ");
        if (bad_syntax == checker->end)
            return refuse_with(why, "the end.");
        cdp_put_quoted(why, cdp_slice(bad_syntax, (size_t)(checker->end - bad_syntax)));
    } else if (why) {
        cdp_put_faults(checker, schema, why);
    }
    return false;
}
