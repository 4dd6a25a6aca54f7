/* The one JSON scanner: strict RFC 8259 in valid UTF-8, read in place, with no recursion. The compiler reads
 * its inputs with it and the runtime its requests. */
#ifndef CDP_JSON_H
#define CDP_JSON_H

#include "base.h"

#define CDP_JSON_MAX_DEPTH 128

typedef enum {
    CDP_JSON_ABSENT, /* The end of the text, or a member that is not there. */
    CDP_JSON_NULL,
    CDP_JSON_FALSE,
    CDP_JSON_TRUE,
    CDP_JSON_NUMBER,
    CDP_JSON_STRING,
    CDP_JSON_ARRAY,
    CDP_JSON_OBJECT,
    CDP_JSON_ARRAY_END,
    CDP_JSON_OBJECT_END,
    CDP_JSON_KEY,
    CDP_JSON_COLON,
    CDP_JSON_COMMA,
    CDP_JSON_BAD_STRING, /* This and the rest are faults. `ptr` is the byte at fault. */
    CDP_JSON_UNEXPECTED,
    CDP_JSON_TOO_DEEP
} cdp_json_type;

/* A token or a whole value, as written: a string has its quotes. */
typedef struct cdp_json {
    const char *ptr;
    size_t len;
    cdp_json_type type;
} cdp_json;

CDP_INLINE cdp_json cdp_json_token(cdp_json_type type, const char *start, const char *end)
{
    cdp_json token;
    token.ptr = start;
    token.len = (size_t)(end - start);
    token.type = type;
    return token;
}

CDP_INLINE bool cdp_json_is_fault(cdp_json token)
{
    return token.type >= CDP_JSON_BAD_STRING;
}

/* --- Tokens (json_scan.re) --- */

/* The first token at or after `at`. */
cdp_json cdp_json_scan(const char *at, const char *end);

/* The length of the UTF-8 character at `at`, which is before `end`; 0 if the bytes are not one. */
size_t cdp_utf8_length(const char *at, const char *end);

/* The number of bytes before the first quote, backslash or control character or, if `ascii`, byte over 127.
 */
CDP_INLINE size_t cdp_json_plain(const char *bytes, size_t len, bool ascii)
{
    size_t at = 0;
#ifdef CDP_SSE2
    for (; at + CDP_BLOCK_BYTES <= len; at += CDP_BLOCK_BYTES) {
        __m128i block = cdp_load_block(bytes + at);
        /* Bytes over 127 are negative. */
        __m128i low = ascii ? _mm_cmplt_epi8(block, _mm_set1_epi8(' '))
                            : _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(' ' - 1)), block);
        int special =
            _mm_movemask_epi8(_mm_or_si128(low, _mm_or_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8('"')),
                                                             _mm_cmpeq_epi8(block, _mm_set1_epi8('\\')))));
        if (special)
            return at + (size_t)__builtin_ctz((unsigned)special);
    }
#endif
    for (; at < len; at++) {
        uint8_t byte = (uint8_t)bytes[at];
        if (byte < ' ' || byte == '"' || byte == '\\' || (ascii && byte > 127))
            break;
    }
    return at;
}

/* --- Untrusted text (json_read.c) --- */

typedef enum {
    CDP_JSON_WANTS_VALUE,
    CDP_JSON_WANTS_FIRST, /* A first item or key, or the closing bracket. */
    CDP_JSON_WANTS_KEY,
    CDP_JSON_WANTS_COLON,
    CDP_JSON_WANTS_MORE /* A comma, a closing bracket, or the end of the text. */
} cdp_json_wants;

typedef struct cdp_json_reader {
    const char *at, *end;
    cdp_json_wants wants;
    unsigned depth;
    bool in_object;
    uint8_t objects[CDP_JSON_MAX_DEPTH / 8]; /* A bit for each enclosing level: is it an object? */
} cdp_json_reader;

void cdp_json_start(cdp_json_reader *reader, const char *text, size_t len);

/* The next key, scalar or bracket. Ends with CDP_JSON_ABSENT after one whole value, or with a fault. */
cdp_json cdp_json_read(cdp_json_reader *reader);

/* The value that `text` holds, without the white space around it; or the first fault. */
cdp_json cdp_json_check(const char *text, size_t len);

/* --- Text that has been checked (json_value.c) --- */

/* Passes over white space, commas and colons. */
inline const char *cdp_json_next(const char *at, const char *end)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes a child that is absent for a null one. */
    while (at < end && ((uint8_t)*at <= ' ' || *at == ',' || *at == ':'))
        at++;
    return at;
}

/* The end of the value that starts at `at`; `at` itself if that is a closing bracket. */
const char *cdp_json_skip(const char *at, const char *end);

/* The text between the brackets of an array or object, for cdp_json_take. Empty for other values. */
cdp_str cdp_json_inside(cdp_json value);

/* Takes the next whole value from *rest: an item, or by turns a key (as a string) and its value. */
cdp_json cdp_json_take(cdp_str *rest);

/* Finds members in one pass. `names` holds `count` names, each ended by a NUL; found[i] is the value of the
 * i-th, and found[count] some key that is not among them. A null counts as absent, but has its `ptr` set.
 * Returns false if one of the names is given twice. */
bool cdp_json_members(const cdp_json *object, const char *names, cdp_json *found, size_t count);

/* Decodes the character or escape at *at, inside a string, into up to 4 bytes; advances; returns the count.
 * A character of several bytes that is not escaped comes one byte at a time. Half a surrogate pair, which
 * JavaScript writes when it cuts an emoji, is U+FFFD. */
size_t cdp_json_unescape(const char **at, char bytes[4]);

/* Decodes a string, storing at most `size` bytes, and returns its whole length. `out` may be the string. */
size_t cdp_json_decode(cdp_json string, char *out, size_t size);

/* Whether `value` is a string that decodes to these bytes. */
bool cdp_json_is(const cdp_json *value, const char *text, size_t len);

#endif
