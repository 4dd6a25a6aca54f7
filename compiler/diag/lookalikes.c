/* Characters that come with pasted text and look like the right ones. */
#include "compiler/diag/diag.h"

static const struct {
    const char *text, *advice;
} lookalikes[] = {
    {"```", "this is a Markdown fence; remove both fence lines"},
    {"\xC2\xA0", "this is a no-break space; type a plain one"},
    {"\u3000", "this is a full-width space; type a plain one"},
    {"\u200B", "there is a zero-width space here; delete it"},
    {"\uFF1A", "this is a full-width colon; type ': '"},
    {"\uFF0C", "this is a full-width comma; type ','"},
};

/* The start of the line before the one that holds `offset`, if that is near. */
static size_t previous_line(struct str text, size_t offset)
{
    enum { MOST_BYTES = 200 };
    size_t start = offset;
    for (int breaks = 0; start && offset - start < MOST_BYTES; start--)
        if (text.ptr[start - 1] == '\n' && ++breaks == 2)
            break;
    return start;
}

/* Prose may rightly hold them, so they count only before a line's first ": " or quote, or just after its
 * colon. */
static bool note_in_line(struct diags *diags, struct source *source, struct str line)
{
    for (bool after_colon = false; line.len && *line.ptr != '"' && *line.ptr != '\'' && *line.ptr != '#';
         line = str_drop(line, 1)) {
        for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
            if (str_starts(line, lookalikes[i].text)) {
                diag_note(diags, span_of(source, str_take(line, strlen(lookalikes[i].text))), "%s",
                          lookalikes[i].advice);
                return true;
            }
        }
        if (after_colon)
            break;
        after_colon = *line.ptr == ':';
    }
    return false;
}

void diag_note_lookalikes(struct diags *diags, struct span span)
{
    enum { BYTES_AFTER = 80 };
    struct str text = span.source->text;
    struct str near =
        str_drop(str_take(text, (size_t)span.offset + BYTES_AFTER), previous_line(text, span.offset));
    while (near.len && !note_in_line(diags, span.source, str_split(&near, "\n")))
        ;
}
