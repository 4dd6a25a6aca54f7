/* Appending to buffers. */
#include "support/buf.h"

void buf_grow(struct buf *buf, size_t count)
{
    enum { SLACK = 64 };
    buf->cap = buf->len * 2 + count + SLACK;
    buf->bytes = arena_resize(buf->arena, buf->bytes, buf->cap, 1);
}

void buf_add(struct buf *buf, struct str text)
{
    if (text.len)
        memcpy(buf_room(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, str_from(text));
}

void buf_decimal(struct buf *buf, uint64_t number)
{
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while (number /= 10);
    buf_add(buf, (struct str){digits + first, sizeof digits - first});
}

void buf_repeat(struct buf *buf, char byte, size_t count)
{
    memset(buf_room(buf, count), byte, count);
    buf->len += count;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_add(buf, str_vformat(buf->arena, format, args));
    va_end(args);
}

struct str buf_str(struct buf *buf)
{
    *buf_room(buf, 0) = '\0';
    return (struct str){buf->bytes, buf->len};
}
