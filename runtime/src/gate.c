/* Reading the values that models send to the meta tools. */
#include "gate.h"

bool cdp_refuse(cdp_call *call, cdp_problem problem)
{
    call->verdict = CDP_REFUSE;
    call->problem = (unsigned char)problem;
    if (problem == CDP_NO_SUCH_ID)
        call->id = CDP_NONE;
    return false;
}

bool cdp_refuse_string(cdp_call *call, cdp_problem problem, const cdp_json *string)
{
    call->subject = cdp_json_spelling(string);
    return cdp_refuse(call, problem);
}

bool cdp_find_args(const cdp_call *call, const char *names, cdp_json *found, size_t count)
{
    cdp_json args = cdp_json_token(CDP_JSON_OBJECT, call->args.ptr, call->args.ptr + call->args.len);
    return cdp_json_members(&args, names, found, count);
}

cdp_json cdp_json_check_optional(const char *text, size_t len)
{
    cdp_json value = cdp_json_check(text, len);
    if (!cdp_json_is_fault(value))
        return value;
    if (!len || cdp_json_scan(text, text + len).type == CDP_JSON_ABSENT)
        value.type = CDP_JSON_ABSENT;
    value.ptr = text;
    value.len = len;
    return value;
}

cdp_str cdp_decode_to_work(cdp_session *session, const cdp_json *value, size_t offset, size_t size)
{
    char *text = (char *)session->work + offset;
    size_t len = value->type == CDP_JSON_STRING ? cdp_json_decode(*value, text, size) : 0;
    return cdp_slice(text, len < size ? len : size);
}

bool cdp_read_count(const cdp_json *value, size_t *count)
{
    enum { PLENTY = 200000000 };
    cdp_str text =
        value->type == CDP_JSON_NUMBER ? cdp_slice(value->ptr, value->len) : cdp_json_spelling(value);
    size_t at = 0;
    if (value->type == CDP_JSON_ABSENT)
        return true;
    for (*count = 0; at < text.len && (uint8_t)(text.ptr[at] - '0') < 10; at++)
        *count = *count < PLENTY ? *count * 10 + (size_t)(text.ptr[at] - '0') : *count;
    return at && (at == text.len || cdp_equal(cdp_slice(text.ptr + at, text.len - at), CDP_LITERAL(".0")));
}

unsigned cdp_read_kinds(const cdp_json *value)
{
    bool all = value->type == CDP_JSON_ABSENT || cdp_json_is(value, CDP_LITERAL("all")) ||
               cdp_json_is(value, CDP_LITERAL(""));
    return (all || cdp_json_is(value, CDP_LITERAL("tool")) ? CDP_KIND_BIT(CDP_TOOL) : 0) |
           (all || cdp_json_is(value, CDP_LITERAL("skill")) ? CDP_KIND_BIT(CDP_SKILL) : 0);
}

CDP_SHARED cdp_id find_of_kind(const cdp_table *table, const char *name, size_t len, unsigned kinds)
{
    cdp_id id = cdp_find(table, name, len);
    cdp_kind kind = cdp_kind_of(table, id);
    return kinds & CDP_KIND_BIT(kind == CDP_META ? CDP_TOOL : kind) ? id : CDP_NONE;
}

cdp_id cdp_identify(cdp_session *session, const cdp_json *name, unsigned kinds)
{
    /* The work area is longer than any *name, so one that is cut to fit is not found. */
    enum { PREFIX = sizeof "skill:" - 1 };
    cdp_str text = cdp_decode_to_work(session, name, PREFIX, CDP_WORK_SIZE - PREFIX);
    cdp_id id = find_of_kind(session->table, text.ptr, text.len, kinds);
    if (id == CDP_NONE)
        id = find_of_kind(session->table, (const char *)cdp_memcpy(session->work, "skill:", PREFIX),
                          PREFIX + text.len, kinds & CDP_KIND_BIT(CDP_SKILL));
    return cdp_session_tier(session, id) == CDP_BLOCKED ? CDP_NONE : id;
}
