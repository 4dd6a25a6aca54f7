/* JSON's grammar as plain recursive descent, to judge libcdp's scanner and replies by. */
#include <utf8proc.h>

#include "tests/fuzz/fuzz.h"

bool reference_is_utf8(struct str text)
{
    int32_t code;
    for (utf8proc_ssize_t len; text.len; text = str_drop(text, (size_t)len))
        if ((len = utf8proc_iterate((const uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &code)) < 0)
            return false;
    return true;
}

static bool take_one_of(struct str *text, const char *bytes)
{
    bool found = text->len && *text->ptr && strchr(bytes, *text->ptr);
    *text = str_drop(*text, found);
    return found;
}

static bool take_run(struct str *text, const char *bytes)
{
    size_t before = text->len;
    while (take_one_of(text, bytes))
        ;
    return text->len < before;
}

static bool take_token(struct str *text, const char *token)
{
    take_run(text, " \t\r\n");
    return str_skip(text, token);
}

static bool take_escape(struct str *text)
{
    if (!str_skip(text, "u"))
        return take_one_of(text, "\"\\/bfnrt");
    int digits = 0;
    while (digits < 4 && take_one_of(text, "0123456789abcdefABCDEF"))
        digits++;
    return digits == 4;
}

static bool take_string_rest(struct str *text)
{
    while (text->len && (unsigned char)*text->ptr >= ' ') {
        char byte = *text->ptr;
        *text = str_drop(*text, 1);
        if (byte == '"' || (byte == '\\' && !take_escape(text)))
            return byte == '"';
    }
    return false;
}

static bool take_number(struct str *text)
{
    static const char digits[] = "0123456789";
    str_skip(text, "-");
    if ((!str_skip(text, "0") && !take_run(text, digits)) || (str_skip(text, ".") && !take_run(text, digits)))
        return false;
    if (!take_one_of(text, "eE"))
        return true;
    take_one_of(text, "+-");
    return take_run(text, digits);
}

static bool take_value(struct str *text, unsigned depth);

static bool take_children(struct str *text, unsigned depth, const char *closer)
{
    if (depth > 128 || take_token(text, closer))
        return depth <= 128;
    do {
        bool keyed =
            *closer != '}' || (take_token(text, "\"") && take_string_rest(text) && take_token(text, ":"));
        if (!keyed || !take_value(text, depth))
            return false;
    } while (take_token(text, ","));
    return take_token(text, closer);
}

static bool take_value(struct str *text, unsigned depth)
{
    if (take_token(text, "["))
        return take_children(text, depth + 1, "]");
    if (take_token(text, "{"))
        return take_children(text, depth + 1, "}");
    if (take_token(text, "\""))
        return take_string_rest(text);
    return str_skip(text, "true") || str_skip(text, "false") || str_skip(text, "null") || take_number(text);
}

bool reference_is_json(struct str text)
{
    return reference_is_utf8(text) && take_value(&text, 0) && take_token(&text, "") && !text.len;
}
