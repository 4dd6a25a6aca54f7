/* The tokens of JSON, for re2c. The end of the text reads as a NUL, which no token holds. */
#include "json.h"

/*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:yyfill:enable = 0;
    re2c:define:YYCTYPE = "uint8_t";
    re2c:define:YYPEEK = "(at < end ? (uint8_t)*at : 0)";
    re2c:define:YYSKIP = "++at;";
    re2c:define:YYBACKUP = "marker = at;";
    re2c:define:YYRESTORE = "at = marker;";

    tail = [\x80-\xBF];
    multibyte = [\xC2-\xDF] tail
              | ("\xE0" [\xA0-\xBF] | [\xE1-\xEC\xEE\xEF] tail | "\xED" [\x80-\x9F]) tail
              | ("\xF0" [\x90-\xBF] | [\xF1-\xF3] tail | "\xF4" [\x80-\x8F]) tail tail;

    hex = [0-9a-fA-F];
    escape = "\\" (["\\/bfnrt] | "u" hex{4});

    number = "-"? ("0" | [1-9] [0-9]*) ("." [0-9]+)? ([eE] [+-]? [0-9]+)?;
*/

size_t cdp_utf8_length(const char *at, const char *end)
{
    const char *start = at, *marker = at;
    /*!re2c
        [\x00-\x7F] | multibyte { return (size_t)(at - start); }
        *                       { return 0; }
    */
}

static size_t escape_length(const char *at, const char *end)
{
    const char *start = at, *marker = at;
    /*!re2c
        escape { return (size_t)(at - start); }
        *      { return 0; }
    */
}

CDP_INLINE cdp_json scan_string(const char *start, const char *end)
{
    const char *at = start + 1;
    for (;;) {
        size_t len;
        at += cdp_json_plain(at, (size_t)(end - at), true);
        if (at < end && *at == '"')
            return cdp_json_token(CDP_JSON_STRING, start, at + 1);
        len = at == end || (uint8_t)*at < ' ' ? 0 : *at == '\\' ? escape_length(at, end) : cdp_utf8_length(at, end);
        if (!len)
            return cdp_json_token(CDP_JSON_BAD_STRING, at, at);
        at += len;
    }
}

cdp_json cdp_json_scan(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    const char *start = at, *marker = at;
    if (at == end)
        return cdp_json_token(CDP_JSON_ABSENT, at, at);
    /*!re2c
        ["]     { return scan_string(start, end); }
        number  { return cdp_json_token(CDP_JSON_NUMBER, start, at); }
        "null"  { return cdp_json_token(CDP_JSON_NULL, start, at); }
        "false" { return cdp_json_token(CDP_JSON_FALSE, start, at); }
        "true"  { return cdp_json_token(CDP_JSON_TRUE, start, at); }
        "["     { return cdp_json_token(CDP_JSON_ARRAY, start, at); }
        "]"     { return cdp_json_token(CDP_JSON_ARRAY_END, start, at); }
        "{"     { return cdp_json_token(CDP_JSON_OBJECT, start, at); }
        "}"     { return cdp_json_token(CDP_JSON_OBJECT_END, start, at); }
        ":"     { return cdp_json_token(CDP_JSON_COLON, start, at); }
        ","     { return cdp_json_token(CDP_JSON_COMMA, start, at); }
        *       { return cdp_json_token(CDP_JSON_UNEXPECTED, start, at); }
    */
}
