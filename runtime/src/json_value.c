/* Walking and decoding JSON that has already been checked. */
#include "json.h"

extern const char *cdp_json_next(const char *at, const char *end);

cdp_str cdp_json_inside(cdp_json value)
{
    bool nests = value.type == CDP_JSON_ARRAY || value.type == CDP_JSON_OBJECT;
    return nests ? cdp_slice(value.ptr + 1, value.len - 2) : cdp_slice("", 0);
}

/* `at` is at an opening quote. */
static inline const char *skip_string(const char *at, const char *end)
{
    for (at++;; at += 2) {
        at += cdp_json_plain(at, (size_t)(end - at), false);
        if (*at == '"')
            return at + 1;
    }
}

#ifdef CDP_SSE2
/* skip_nested, for as long as there are whole blocks without a backslash. It stops outside a string, and
 * counts the brackets that are still open in *depth. */
CDP_INLINE const char *skip_blocks(const char *at, const char *end, size_t *depth)
{
    unsigned quoted = 0; /* A bit for each byte that is inside a string. */
    for (; end - at >= CDP_BLOCK_BYTES && !cdp_equal_bytes(cdp_load_block(at), '\\'); at += CDP_BLOCK_BYTES) {
        __m128i braces = _mm_or_si128(cdp_load_block(at), _mm_set1_epi8(' '));
        quoted = cdp_equal_bytes(cdp_load_block(at), '"') ^ (quoted >> (CDP_BLOCK_BYTES - 1) & 1);
        for (unsigned shift = 1; shift < CDP_BLOCK_BYTES; shift *= 2)
            quoted ^= quoted << shift;
        unsigned opens = cdp_equal_bytes(braces, '{');
        for (unsigned left = (opens | cdp_equal_bytes(braces, '}')) & ~quoted; left; left &= left - 1) {
            *depth += opens >> __builtin_ctz(left) & 1 ? 1 : SIZE_MAX;
            if (!*depth)
                return at + __builtin_ctz(left) + 1;
        }
    }
    return quoted >> (CDP_BLOCK_BYTES - 1) & 1 ? skip_string(at - 1, end) : at;
}
#endif

/* Braces and brackets differ only in the bit of a space. */
static const char *skip_nested(const char *at, const char *end)
{
    size_t depth = 0;
#ifdef CDP_SSE2
    const char *start = at;
    at = skip_blocks(at, end, &depth);
    if (at != start && !depth)
        return at;
#endif
    do {
        int byte = *at | ' ';
        at = *at == '"' ? skip_string(at, end) : at + 1;
        depth += byte == '{';
        depth -= byte == '}';
    } while (depth);
    return at;
}

const char *cdp_json_skip(const char *at, const char *end)
{
    if (*at == '"')
        return skip_string(at, end);
    if ((*at | ' ') == '{')
        return skip_nested(at, end);
    while (at<end && * at> ' ' && *at != ',' && (*at | ' ') != '}')
        at++;
    return at;
}

static inline cdp_json take_value(cdp_str *rest)
{
    const char *end = rest->ptr + rest->len, *at = cdp_json_next(rest->ptr, end);
    cdp_json value = CDP_SHORTCUTS && at < end && *at == '"'
                         ? cdp_json_token(CDP_JSON_STRING, at, skip_string(at, end))
                         : cdp_json_scan(at, end);
    if (value.type == CDP_JSON_ARRAY || value.type == CDP_JSON_OBJECT)
        value.len = (size_t)(skip_nested(at, end) - at);
    *rest = cdp_slice(at + value.len, (size_t)(end - at) - value.len);
    return value;
}

cdp_json cdp_json_take(cdp_str *rest)
{
    return take_value(rest);
}

/* The position of `key` among `count` NUL-terminated names, or `count`. */
static size_t name_position(const cdp_json *key, const char *names, size_t count)
{
    size_t position = 0;
    for (const char *at = names; position < count; at++) {
        if (*at)
            continue;
        if (cdp_json_is(key, names, (size_t)(at - names)))
            break;
        names = at + 1;
        position++;
    }
    return position;
}

bool cdp_json_members(const cdp_json *object, const char *names, cdp_json *found, size_t count)
{
    cdp_str rest =
        object->type == CDP_JSON_OBJECT ? cdp_slice(object->ptr + 1, object->len - 2) : cdp_slice("", 0);
    uint32_t seen = 0, repeated = 0;
    cdp_memset(found, 0, (count + 1) * sizeof *found);
    while (rest.len) {
        cdp_json key = take_value(&rest);
        if (key.type == CDP_JSON_ABSENT)
            break;
        cdp_json value = take_value(&rest);
        size_t position = name_position(&key, names, count);
        if (position == count) {
            found[count] = key;
            continue;
        }
        repeated |= seen & (uint32_t)1 << position;
        seen |= (uint32_t)1 << position;
        found[position] = value;
        if (value.type == CDP_JSON_NULL)
            found[position].type = CDP_JSON_ABSENT;
    }
    return !repeated;
}

static uint32_t hex_unit(const char *digits)
{
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++)
        unit = unit << 4 | (uint32_t)((digits[i] & 15) + (digits[i] > '9' ? 9 : 0));
    return unit;
}

static size_t encode_utf8(uint32_t code, char bytes[4])
{
    size_t len = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = len - 1; i; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(len == 1 ? code : (0xFF00U >> len | code) & 0xFF);
    return len;
}

/* Reads the \u escape at *at, with the one after it if the two are a surrogate pair. */
static uint32_t take_code_point(const char **at)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF_COUNT = 0x400, ESCAPE_BYTES = 6, REPLACEMENT = 0xFFFD };
    uint32_t code = hex_unit(*at + 2), low;
    *at += ESCAPE_BYTES;
    if (code - HIGH >= 2 * HALF_COUNT)
        return code;
    if (code >= LOW || (*at)[0] != '\\' || (*at)[1] != 'u' || (low = hex_unit(*at + 2) - LOW) >= HALF_COUNT)
        return REPLACEMENT;
    *at += ESCAPE_BYTES;
    return 0x10000 + (code - HIGH) * HALF_COUNT + low;
}

size_t cdp_json_unescape(const char **at, char bytes[4])
{
    static const char letters_and_bytes[] = "n\nt\tr\rb\bf\f";
    if (**at != '\\') {
        bytes[0] = *(*at)++;
        return 1;
    }
    if ((*at)[1] == 'u')
        return encode_utf8(take_code_point(at), bytes);
    bytes[0] = (*at)[1];
    *at += 2;
    for (const char *pair = letters_and_bytes; *pair; pair += 2)
        if (bytes[0] == pair[0])
            bytes[0] = pair[1];
    return 1;
}

size_t cdp_json_decode(cdp_json string, char *out, size_t size)
{
    size_t len = 0;
    for (; CDP_SHORTCUTS && len + 2 < string.len && len < size && string.ptr[len + 1] != '\\'; len++)
        out[len] = string.ptr[len + 1];
    for (const char *at = string.ptr + 1 + len, *end = string.ptr + string.len - 1; at < end;) {
        char bytes[4];
        size_t count = cdp_json_unescape(&at, bytes);
        for (size_t i = 0; i < count; i++, len++)
            if (len < size)
                out[len] = bytes[i];
    }
    return len;
}

bool cdp_json_is(const cdp_json *value, const char *text, size_t len)
{
    size_t matched = 0;
    if (value->type != CDP_JSON_STRING || value->len - 2 < len)
        return false;
    for (; CDP_SHORTCUTS && matched < len && value->ptr[matched + 1] != '\\'; matched++)
        if (value->ptr[matched + 1] != text[matched])
            return false;
    for (const char *at = value->ptr + 1 + matched, *end = value->ptr + value->len - 1; at < end;) {
        char bytes[4];
        size_t count = cdp_json_unescape(&at, bytes);
        for (size_t i = 0; i < count; i++)
            if (matched == len || bytes[i] != text[matched++])
                return false;
    }
    return matched == len;
}
