/* The stages of an argument check, and its bounds. */
#include "checker.h"
#include "put.h"

typedef char cdp_work_fits_in_a_session[sizeof(cdp_work) <= CDP_WORK_SIZE ? 1 : -1];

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

static void put_syntax_fault(const char *at, const char *end, cdp_writer *why)
{
    CDP_PUT(why, "The arguments are not valid JSON at ");
    if (at == end)
        CDP_PUT(why, "their end");
    else
        cdp_put_quoted(why, cdp_slice(at, (size_t)(end - at)));
    CDP_PUT(why, ".");
}

bool cdp_check_args(cdp_session *session, cdp_id id, const char *args, size_t len, cdp_writer *why)
{
    uint32_t schema = cdp_open_entry(session->table, id)->program;
    cdp_checker checker = {0};
    bool is_json;
    if (cdp_session_tier(session, id) == CDP_BLOCKED)
        return refuse_with(why, "There is no such tool.");
    args = len ? args : "";
    checker.programs = session->table->programs;
    checker.work = (cdp_work *)session->work;
    checker.steps = len < CDP_MAX_ARGS ? steps_allowed(len) : -1;
    is_json = checker.steps > 0 && cdp_check_text(&checker, args, len);
    if (is_json && cdp_run_schema(&checker, schema, &checker.root) != CDP_NO && checker.steps >= 0)
        return true;
    if (checker.too_deep)
        return refuse_with(why, "The arguments nest too deeply to check; send flatter ones.");
    if (checker.steps < 0)
        return refuse_with(why, "The arguments take too much work to check; send smaller ones.");
    if (!why)
        return false;
    checker.steps = steps_allowed(len);
    if (is_json)
        cdp_put_faults(&checker, schema, why);
    else if (cdp_json_is_fault(checker.fault.value))
        put_syntax_fault(checker.fault.value.ptr, args + len, why);
    else
        cdp_put_repeated_key(&checker, why);
    return false;
}
