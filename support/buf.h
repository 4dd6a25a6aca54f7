/* A byte buffer that grows in an arena. */
#ifndef SUPPORT_BUF_H
#define SUPPORT_BUF_H

#include "support/str.h"

/* Starts as {.arena = arena}. */
struct buf {
    struct arena *arena;
    char *bytes;
    size_t len, cap;
};

void buf_grow(struct buf *buf, size_t count);

/* Returns room for `count` more bytes and a NUL. The caller adds what it used to buf->len. */
static inline char *buf_room(struct buf *buf, size_t count)
{
    if (buf->cap - buf->len <= count)
        buf_grow(buf, count);
    return buf->bytes + buf->len;
}

static inline void buf_byte(struct buf *buf, unsigned byte)
{
    *buf_room(buf, 1) = (char)byte;
    buf->len++;
}

void buf_add(struct buf *buf, struct str text);
void buf_puts(struct buf *buf, const char *text);
void buf_decimal(struct buf *buf, uint64_t number);
void buf_repeat(struct buf *buf, char byte, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents, followed by a NUL. Valid until the buffer grows. */
struct str buf_str(struct buf *buf);

#endif
