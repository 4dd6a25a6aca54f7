/* Writers, and JSON escaping on the way through them. */
#include "json.h"
#include "put.h"

enum { ESCAPE_BYTES = 8 }; /* Room for the longest escape. */

cdp_writer cdp_to_sink(cdp_sink *sink, void *context)
{
    cdp_writer out = {0, false, 0, NULL, 0, 0, NULL, NULL};
    out.sink = sink;
    out.context = context;
    return out;
}

cdp_writer cdp_to_buffer(char *buffer, size_t size)
{
    cdp_writer out = cdp_to_sink(NULL, NULL);
    out.buffer = buffer;
    out.size = size;
    if (size)
        *buffer = '\0';
    return out;
}

cdp_writer cdp_counter_like(const cdp_writer *out)
{
    cdp_writer counter = cdp_to_buffer(NULL, 0);
    counter.string_depth = out->string_depth;
    return counter;
}

static void deliver(cdp_writer *out, const char *bytes, size_t len)
{
    size_t at = out->len;
    out->len += len;
    if (out->failed || !len)
        return;
    if (out->sink) {
        out->failed = !out->sink(out->context, bytes, len);
        return;
    }
    out->failed = out->len >= out->size;
    if (out->size) {
        len = out->failed ? out->size - 1 - at : len;
        cdp_memcpy(out->buffer + at, bytes, len);
        out->buffer[at + len] = '\0';
    }
}

CDP_INLINE bool needs_escape(char byte)
{
    return (uint8_t)byte < ' ' || byte == '"' || byte == '\\';
}

/* Each string around a byte doubles the backslashes before it. */
static inline size_t spell_escape(char byte, unsigned depth, char escape[ESCAPE_BYTES])
{
    size_t len = byte == '"' || byte == '\\' ? 2 * depth - 1 : depth;
    cdp_memset(escape, '\\', 3);
    if ((uint8_t)byte >= ' ' || byte == '\n' || byte == '\t' || byte == '\r') {
        escape[len] = (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : byte == '\r' ? 'r' : byte);
        return len + 1;
    }
    cdp_memcpy(escape + len, "u00", 3);
    escape[len + 3] = (char)('0' + (byte >> 4));
    escape[len + 4] = "0123456789abcdef"[byte & 15];
    return len + 5;
}

#ifdef CDP_SSE2
/* Escapes straight into a buffer that has room for the worst case. Returns false if there is no such buffer.
 */
CDP_INLINE bool escape_in_place(cdp_writer *out, const char *bytes, size_t len)
{
    unsigned depth = out->string_depth;
    char *to;
    if (out->len >= out->size || len >= (out->size - out->len) / ESCAPE_BYTES)
        return false;
    to = out->buffer + out->len;
    for (const char *end = bytes + len; bytes < end;) {
        if (needs_escape(*bytes)) {
            to += spell_escape(*bytes++, depth, to);
        } else if (end - bytes < CDP_BLOCK_BYTES) {
            *to++ = *bytes++;
        } else {
            size_t plain = cdp_json_plain(bytes, (size_t)(end - bytes), false);
            cdp_memcpy(to, bytes, plain);
            to += plain;
            bytes += plain;
        }
    }
    *to = '\0';
    out->len = (size_t)(to - out->buffer);
    return true;
}
#endif

void cdp_write(cdp_writer *out, const char *bytes, size_t len)
{
    if (out->stop) {
        size_t fits =
            cdp_fitting(out, cdp_slice(bytes, len), out->stop > out->len ? out->stop - out->len : 0).len;
        out->stop = fits < len ? 1 : out->stop; /* Nothing may follow a gap. */
        len = fits;
    }
#ifdef CDP_SSE2
    if (out->string_depth && len && escape_in_place(out, bytes, len))
        return;
#endif
    while (out->string_depth && len) {
        char escape[ESCAPE_BYTES];
        size_t plain = cdp_json_plain(bytes, len, false);
        if (plain == len)
            break;
        deliver(out, bytes, plain);
        deliver(out, escape, spell_escape(bytes[plain], out->string_depth, escape));
        bytes += plain + 1;
        len -= plain + 1;
    }
    deliver(out, bytes, len);
}

void cdp_put(cdp_writer *out, cdp_str text)
{
    cdp_write(out, text.ptr, text.len);
}

size_t cdp_c_length(const char *text)
{
    /* The volatile keeps compilers from turning the loop into strlen, which firmware may lack. */
    const volatile char *end = text;
    size_t len = 0;
    while (end[len])
        len++;
    return len;
}

void cdp_put_c_string(cdp_writer *out, const char *text)
{
    cdp_write(out, text, cdp_c_length(text));
}

void cdp_put_number(cdp_writer *out, size_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while (number /= 10);
    cdp_write(out, digits + first, sizeof digits - first);
}

void cdp_open_string(cdp_writer *out)
{
    CDP_PUT(out, "\"");
    out->string_depth++;
}

void cdp_close_string(cdp_writer *out)
{
    out->string_depth--;
    CDP_PUT(out, "\"");
}

void cdp_put_string(cdp_writer *out, cdp_str text)
{
    cdp_open_string(out);
    cdp_put(out, text);
    cdp_close_string(out);
}

void cdp_put_member(cdp_writer *out, const char *key, const char *value)
{
    cdp_put_c_string(out, key);
    cdp_write_string(out, value, cdp_c_length(value));
}

void cdp_write_string(cdp_writer *out, const char *text, size_t len)
{
    cdp_put_string(out, cdp_slice(text, len));
}

cdp_str cdp_fitting(const cdp_writer *out, cdp_str text, size_t room)
{
    char escape[ESCAPE_BYTES];
    size_t len = 0;
    for (; len < text.len; len++) {
        bool escaped = out->string_depth && needs_escape(text.ptr[len]);
        size_t cost = escaped ? spell_escape(text.ptr[len], out->string_depth, escape) : 1;
        if (cost > room)
            break;
        room -= cost;
    }
    while (len && len < text.len && (text.ptr[len] & 0xC0) == 0x80)
        len--;
    return cdp_slice(text.ptr, len);
}

void cdp_put_quoted(cdp_writer *out, cdp_str text)
{
    enum { MOST_BYTES = 80 };
    size_t at = 0;
    CDP_PUT(out, "'");
    while (at < text.len && at < MOST_BYTES) {
        size_t len = cdp_utf8_length(text.ptr + at, text.ptr + text.len);
        bool printable = len && (uint8_t)text.ptr[at] >= ' ';
        cdp_write(out, printable ? text.ptr + at : "?", printable ? len : 1);
        at += printable ? len : 1;
    }
    cdp_put_c_string(out, at < text.len ? "...'" : "'");
}
