/* Names and latencies, for re2c. The end of the text reads as a NUL, which no token holds. */
#include "compiler/read/lexical.h"

/*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:yyfill:enable = 0;
    re2c:define:YYCTYPE = "uint8_t";
    re2c:define:YYPEEK = "(at < text.len ? (uint8_t)text.ptr[at] : 0)";
    re2c:define:YYSKIP = "++at;";
    re2c:define:YYBACKUP = "marker = at;";
    re2c:define:YYRESTORE = "at = marker;";

    digits = [0-9]+;
    decimal = digits ("." digits)?;
*/

bool is_descriptor_id(struct str text)
{
    size_t at = 0, marker = 0;
    /*!re2c
        [A-Za-z0-9_.-]+ "@" "v"? digits "." digits { return at == text.len && at <= MAX_NAME_BYTES; }
        *                                          { return false; }
    */
}

bool is_server_name(struct str text)
{
    size_t at = 0;
    /*!re2c
        [A-Za-z0-9_-]+ { return at == text.len && at <= 32; }
        *              { return false; }
    */
}

bool is_conventional_skill_name(struct str text)
{
    size_t at = 0, marker = 0;
    /*!re2c
        [a-z0-9]+ ("-" [a-z0-9]+)* { return at == text.len && at <= 64; }
        *                          { return false; }
    */
}

bool is_c_identifier(struct str text)
{
    size_t at = 0;
    /*!re2c
        [A-Za-z] [A-Za-z0-9_]* { return at == text.len; }
        *                      { return false; }
    */
}

/* Control characters, line separators and the non-characters that YAML refuses. */
static bool starts_with_control(struct str text)
{
    size_t at = 0, marker = 0;
    /*!re2c
        [\x00-\x1F\x7F] | "\xC2" [\x80-\x9F] | "\xE2\x80" [\xA8\xA9] | "\xEF\xBF" [\xBE\xBF] { return true; }
        *                                                                                    { return false; }
    */
}

const char *name_fault(struct str text)
{
    if (!str_trim(text).len || text.len > MAX_NAME_BYTES)
        return text.len > MAX_NAME_BYTES ? "is over 1,024 bytes long" : "is empty";
    for (size_t at = 0; at < text.len; at++)
        if (starts_with_control((struct str){text.ptr + at, text.len - at}))
            return "holds a control character";
    return NULL;
}

/* Multiplies a decimal by `unit`, exactly. */
static uint32_t scale(struct str decimal, uint64_t unit)
{
    struct str whole = str_split(&decimal, ".");
    uint64_t total = 0, carry = 0;
    bool remainder = false;
    for (size_t i = 0; i < whole.len && total < UINT32_MAX; i++)
        total = total * 10 + (uint64_t)(whole.ptr[i] - '0') * unit;
    for (size_t i = decimal.len; i--;) {
        carry += (uint64_t)(decimal.ptr[i] - '0') * unit;
        remainder |= carry % 10 != 0;
        carry /= 10;
    }
    total += carry + remainder;
    return total < UINT32_MAX ? (uint32_t)total : UINT32_MAX;
}

static bool finish_latency(struct str text, size_t end, size_t unit_len, uint64_t unit, uint32_t *ms)
{
    *ms = scale(str_take(text, end - unit_len), unit);
    return end == text.len;
}

bool parse_latency(struct str text, uint32_t *ms)
{
    size_t at = 0, marker = 0;
    str_skip(&text, "<");
    /*!re2c
        decimal "ms" { return finish_latency(text, at, 2, 1, ms); }
        decimal "s"  { return finish_latency(text, at, 1, 1000, ms); }
        decimal "m"  { return finish_latency(text, at, 1, 60000, ms); }
        decimal "h"  { return finish_latency(text, at, 1, 3600000, ms); }
        *            { return false; }
    */
}
