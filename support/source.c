/* Turning byte offsets into lines and columns. */
#include "support/source.h"

/* Milestones are a fixed distance apart, not a line apart, since minified JSON is one long line. */
enum { MILESTONE_BYTES = 1024 };

struct source *source_new(struct arena *arena, const char *path, struct str text)
{
    struct source *source = ARENA_NEW(arena, struct source, 1);
    *source = (struct source){.path = path, .text = text};
    return source;
}

static struct position advance(struct position at, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\n')
            at = (struct position){at.line + 1, 1};
        else if ((text.ptr[i] & 0xC0) != 0x80)
            at.column++;
    }
    return at;
}

static struct position *place_milestones(struct arena *arena, struct str text)
{
    size_t count = text.len / MILESTONE_BYTES + 1;
    struct position *milestones = ARENA_NEW(arena, struct position, count);
    milestones[0] = (struct position){1, 1};
    for (size_t i = 1; i < count; i++, text = str_drop(text, MILESTONE_BYTES))
        milestones[i] = advance(milestones[i - 1], str_take(text, MILESTONE_BYTES));
    return milestones;
}

struct position span_position(struct arena *arena, struct span span)
{
    struct source *source = span.source;
    if (!source->milestones)
        source->milestones = place_milestones(arena, source->text);
    size_t nearest = span.offset / MILESTONE_BYTES;
    struct str before = str_take(source->text, span.offset);
    return advance(source->milestones[nearest], str_drop(before, nearest * MILESTONE_BYTES));
}
