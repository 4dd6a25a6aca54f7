/* Copying text a line at a time, with the erasures and insertions that fall on each line. */
#include "compiler/edit/splice.h"

#include "support/buf.h"

size_t line_start(struct str text, size_t offset)
{
    while (offset && !is_line_end(text.ptr[offset - 1]))
        offset--;
    return offset;
}

size_t line_end(struct str text, size_t offset)
{
    while (offset < text.len && !is_line_end(text.ptr[offset]))
        offset++;
    return offset;
}

size_t line_next(struct str text, size_t offset)
{
    size_t end = line_end(text, offset);
    return end + (str_starts(str_drop(text, end), "\r\n") ? 2 : end < text.len);
}

void splice_erase(struct splices *splices, size_t from, size_t to)
{
    if (!splices->erased)
        splices->erased = ARENA_NEW(splices->arena, bool, splices->text.len + 1);
    for (size_t at = from; at < to; at++)
        splices->erased[at] = !is_line_end(splices->text.ptr[at]);
}

void splice_insert(struct splices *splices, size_t offset, struct str text)
{
    VEC_PUSH(splices->arena, splices, (struct insertion){offset, splices->len, text});
}

struct copier {
    const struct splices *splices;
    struct str line_end;
    size_t inserted; /* How many of the insertions are done. */
    struct buf out;
};

static void copy_insertions(struct copier *copier, size_t offset)
{
    const struct splices *splices = copier->splices;
    while (copier->inserted < splices->len && splices->items[copier->inserted].offset <= offset) {
        struct str text = splices->items[copier->inserted++].text;
        for (size_t i = 0; i < text.len; i++)
            buf_add(&copier->out, text.ptr[i] == '\n' ? copier->line_end : (struct str){text.ptr + i, 1});
    }
}

/* Erases the blanks at `at`, which follow erased text, unless they still separate two things. */
static void close_gap(const struct copier *copier, size_t at)
{
    const struct splices *splices = copier->splices;
    const struct buf *out = &copier->out;
    struct str before = out->len ? (struct str){out->bytes + out->len - 1, 1} : STR("\n");
    size_t end = at;
    while (end < splices->text.len && is_blank(splices->text.ptr[end]) && !splices->erased[end])
        end++;
    if (splices->erased[end] || is_blank(*before.ptr) || is_line_end(*before.ptr) ||
        (strchr("[{", *before.ptr) && !str_starts(str_drop(splices->text, end), "#")))
        memset(splices->erased + at, true, end - at);
}

static void copy_line(struct copier *copier, size_t start)
{
    const struct splices *splices = copier->splices;
    struct buf *out = &copier->out;
    size_t end = line_end(splices->text, start), out_start = out->len;
    for (size_t at = start; at < end; at++) {
        copy_insertions(copier, at);
        if (at > start && splices->erased[at - 1])
            close_gap(copier, at);
        if (!splices->erased[at])
            buf_byte(out, (unsigned char)splices->text.ptr[at]);
    }
    bool cut = end > start && splices->erased[end - 1];
    while (cut && out->len > out_start && is_blank(out->bytes[out->len - 1]))
        out->len--;
    copy_insertions(copier, end);
    if (!cut || out->len > out_start)
        buf_add(out, str_drop(str_take(splices->text, line_next(splices->text, end)), end));
}

static int insertion_order(const void *a, const void *b)
{
    const struct insertion *x = a, *y = b;
    return x->offset != y->offset ? COMPARE(x->offset, y->offset) : COMPARE(x->order, y->order);
}

struct str splices_apply(struct splices *splices)
{
    struct str text = splices->text;
    struct str first_end = str_drop(str_take(text, line_next(text, 0)), line_end(text, 0));
    struct copier copier = {splices, first_end.len ? first_end : STR("\n"), .out.arena = splices->arena};
    splice_erase(splices, 0, 0);
    VEC_SORT(splices, insertion_order);
    for (size_t at = 0; at < text.len; at = line_next(text, at))
        copy_line(&copier, at);
    copy_insertions(&copier, text.len);
    /* The last line may have gone, and it had no end. */
    while (text.len && !is_line_end(text.ptr[text.len - 1]) && copier.out.len &&
           is_line_end(copier.out.bytes[copier.out.len - 1]))
        copier.out.len--;
    return buf_str(&copier.out);
}
