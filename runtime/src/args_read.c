/* Reading arguments by name, for handlers. */
#include "checker.h"

static bool is_called(cdp_json key, const char *name)
{
    const volatile char *end = name; /* As in cdp_put_c_string, this keeps strlen out. */
    size_t len = 0;
    while (end[len])
        len++;
    return cdp_json_is(key, name, len);
}

cdp_json cdp_arg_value(cdp_str args, const char *name)
{
    cdp_json object = cdp_json_check(args.ptr, args.len < CDP_MAX_ARGS ? args.len : 0);
    cdp_str rest = object.type == CDP_JSON_OBJECT ? cdp_json_inside(object) : cdp_slice("", 0);
    for (;;) {
        cdp_json key = cdp_json_take(&rest), value = cdp_json_take(&rest);
        if (!key.type || is_called(key, name))
            return value;
    }
}

cdp_str cdp_arg_json(cdp_str args, const char *name)
{
    cdp_json value = cdp_arg_value(args, name);
    return cdp_slice(value.ptr, value.len);
}

bool cdp_arg_string(cdp_str args, const char *name, char *out, size_t size)
{
    cdp_json value = cdp_arg_value(args, name);
    size_t len = 0;
    if (value.type != CDP_JSON_STRING)
        return false;
    for (const char *at = value.ptr + 1; *at != '"';) {
        char bytes[4];
        len += cdp_json_unescape(&at, bytes);
        if (!*bytes)
            return false;
    }
    if (len >= size)
        return false;
    out[cdp_json_decode(value, out, size)] = '\0';
    return true;
}

bool cdp_arg_integer(cdp_str args, const char *name, int64_t *out)
{
    cdp_json value = cdp_arg_value(args, name);
    return value.type == CDP_JSON_NUMBER && cdp_decimal_to_integer(cdp_decimal_of(value.ptr, value.len), out);
}

bool cdp_arg_bool(cdp_str args, const char *name, bool *out)
{
    cdp_json_type type = cdp_arg_value(args, name).type;
    if (type != CDP_JSON_TRUE && type != CDP_JSON_FALSE)
        return false;
    *out = type == CDP_JSON_TRUE;
    return true;
}
