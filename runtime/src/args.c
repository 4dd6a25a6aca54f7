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

bool cdp_check_args(cdp_session *session, cdp_id id, const char *args, size_t len, cdp_writer *why)
{
    cdp_checker *checker = (cdp_checker *)session->work;
    int32_t steps = len < CDP_MAX_ARGS ? steps_allowed(len) : -1;
    const char *form = "There is no such tool.", *bad_syntax = NULL;
    cdp_memset(checker, 0, offsetof(cdp_checker, as));
    if (cdp_session_tier(session, id) != CDP_BLOCKED) {
        checker->programs = session->table->programs;
        checker->steps = steps;
        bad_syntax = steps < 0 ? NULL : cdp_check_text(checker, args, len);
        uint32_t schema = checker->fault.value ? CDP_NONE : session->table->entries[id].program;
        if (!bad_syntax && schema != CDP_NONE && cdp_run_schema(checker, schema, checker->root) != CDP_NO &&
            checker->steps >= 0)
            return true;
        form = checker->too_deep            ? "arguments: nested too deeply to check."
               : checker->steps < 0         ? "arguments: too much to check in one call."
               : bad_syntax == checker->end ? "arguments: not valid JSON at the end."
               : bad_syntax                 ? "arguments: not valid JSON at '$q'"
                                            : NULL;
        checker->steps = steps;
        if (why && !form)
            cdp_put_faults(checker, schema, why);
    }
    if (why && form) {
        cdp_str rest = cdp_slice(bad_syntax, bad_syntax ? (size_t)(checker->end - bad_syntax) : 0);
        cdp_print(why, form, &rest);
    }
    return false;
}
