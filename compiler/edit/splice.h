/* Erasing and inserting text, leaving no stray blanks or empty lines behind. */
#ifndef COMPILER_SPLICE_H
#define COMPILER_SPLICE_H

#include "support/str.h"

struct insertion {
    size_t offset, order;
    struct str text;
};

/* Starts as {.arena = arena, .text = text}. Offsets are in `text`, which stays as it is. */
struct splices {
    struct arena *arena;
    struct str text;
    bool *erased;
    VEC(struct insertion);
};

/* Ranges may overlap. A line's end goes only when nothing but blanks is left on the line. */
void splice_erase(struct splices *splices, size_t from, size_t to);

/* Each "\n" in `text` becomes the file's own line end. */
void splice_insert(struct splices *splices, size_t offset, struct str text);

struct str splices_apply(struct splices *splices);

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Where the line that holds `offset` starts, where its line end starts, and where the next line starts. */
size_t line_start(struct str text, size_t offset);
size_t line_end(struct str text, size_t offset);
size_t line_next(struct str text, size_t offset);

#endif
