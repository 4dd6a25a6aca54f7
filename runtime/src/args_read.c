/* Reading arguments by name, for handlers. */
#include "checker.h"
#include "put.h"

cdp_str cdp_arg_json(cdp_str args, const char *name)
{
    cdp_json object = cdp_json_check(args.ptr, args.len < CDP_MAX_ARGS ? args.len : 0);
    cdp_str rest = cdp_slice(object.ptr, 0);
    if (object.type == CDP_JSON_OBJECT)
        rest = cdp_slice(object.ptr + 1, object.len - 2);
    for (;;) {
        cdp_json key = cdp_json_take(&rest), value = cdp_json_take(&rest);
        if (!key.type || cdp_json_is(&key, name, cdp_c_length(name)))
            return cdp_slice(value.ptr, value.len);
    }
}

/* The text of the member if it has this type, and otherwise NULL. */
static const char *find_argument(cdp_str args, const char *name, unsigned type)
{
    cdp_str value = cdp_arg_json(args, name);
    return value.len && cdp_type_bits(*value.ptr) == type ? value.ptr : NULL;
}

/* Goes through the string twice, so that `out` changes only if all of it fits. */
bool cdp_arg_string(cdp_str args, const char *name, char *out, size_t size)
{
    const char *value = find_argument(args, name, CDP_TYPE_STRING), *at;
    size_t len = 0;
    if (!value)
        return false;
    for (at = value + 1; *at != '"';) {
        char bytes[4];
        len += cdp_json_unescape(&at, bytes);
        if (!*bytes)
            return false;
    }
    if (len >= size)
        return false;
    for (at = value + 1; *at != '"';)
        out += cdp_json_unescape(&at, out);
    *out = '\0';
    return true;
}

bool cdp_arg_decimal(cdp_str args, const char *name, cdp_decimal *out)
{
    const char *value = find_argument(args, name, CDP_TYPE_NUMBER);
    if (value)
        cdp_decimal_read(out, value, args.ptr + args.len);
    return value != NULL;
}

bool cdp_arg_integer(cdp_str args, const char *name, int64_t *out)
{
    cdp_decimal decimal;
    return cdp_arg_decimal(args, name, &decimal) && cdp_decimal_to_integer(&decimal, out);
}

bool cdp_arg_bool(cdp_str args, const char *name, bool *out)
{
    const char *value = find_argument(args, name, CDP_TYPE_BOOLEAN);
    if (value)
        *out = *value == 't';
    return value != NULL;
}
