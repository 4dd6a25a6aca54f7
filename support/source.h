/* Input text, and places in it. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/str.h"

/* Both count from 1. A column is a count of characters, not of bytes. */
struct position {
    uint32_t line, column;
};

struct source {
    const char *path;
    struct str text;
    bool marked;                 /* The file has a byte order mark, which `text` leaves out. */
    struct position *milestones; /* Filled in by the first span_position. */
};

/* Part of a source. {0} is nowhere; a source without text stands for a whole file or folder. */
struct span {
    struct source *source;
    uint32_t offset, len;
};

struct source *source_new(struct arena *arena, const char *path, struct str text);

/* The span of `part`, a slice of the source's text. */
static inline struct span span_of(struct source *source, struct str part)
{
    return (struct span){source, (uint32_t)(part.ptr - source->text.ptr), (uint32_t)part.len};
}

static inline struct str span_text(struct span span)
{
    return (struct str){span.source->text.ptr + span.offset, span.len};
}

/* Where the span starts, in constant time after the first call. `arena` must live as long as the source. */
struct position span_position(struct arena *arena, struct span span);

#endif
