/* Descriptions cut down to one line. */
#include "put.h"

/* The length of the character at `at` if it is white space, or one that YAML does not allow; else 0. */
CDP_INLINE size_t blank_length(const uint8_t *at)
{
    if (at[0] < 0x80)
        return at[0] <= ' ' || at[0] == 0x7F;
    if (at[0] == 0xC2)
        return at[1] <= 0xA0 ? 2 : 0;
    bool separator = at[0] == 0xE2 && at[1] == 0x80 && (at[2] | 1) == 0xA9;
    bool wide_space = at[0] == 0xE3 && at[1] == 0x80 && at[2] == 0x80;
    bool not_text = at[0] == 0xEF && ((at[1] == 0xBF && at[2] >= 0xBE) || (at[1] == 0xBB && at[2] == 0xBF));
    return separator || wide_space || not_text ? 3 : 0;
}

/* The part of the text that a summary shows, without blanks at its ends. Sets *cut if more follows. */
static cdp_str shown_part(cdp_str text, size_t most, bool *cut)
{
    enum { DOTS = 3 };
    const uint8_t *bytes = (const uint8_t *)text.ptr;
    size_t start = 0, end = 0, end_if_cut = 0, characters = 0;
    for (size_t at = 0; at < text.len && characters <= most;) {
        size_t blank = blank_length(bytes + at);
        if (blank) {
            at += blank;
            continue;
        }
        if (!characters)
            start = end = end_if_cut = at;
        characters += at == end ? 1 : 2;
        end = at += bytes[at] < 0x80 ? 1 : bytes[at] < 0xE0 ? 2 : bytes[at] < 0xF0 ? 3 : 4;
        if (characters + (most > DOTS ? DOTS : 0) <= most)
            end_if_cut = end;
    }
    *cut = characters > most && most > DOTS;
    return cdp_slice(text.ptr + start, (characters > most ? end_if_cut : end) - start);
}

static const char *entity_for(char byte)
{
    return byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : NULL;
}

void cdp_put_summary(cdp_writer *out, cdp_str text, size_t most, bool markup)
{
    bool cut;
    cdp_str shown = shown_part(text, most, &cut);
    const uint8_t *bytes = (const uint8_t *)shown.ptr;
    size_t written = 0;
    for (size_t at = 0; at < shown.len;) {
        size_t end = at, blank;
        while ((blank = blank_length(bytes + end)) != 0)
            end += blank;
        const char *entity = markup ? entity_for(shown.ptr[at]) : NULL;
        if (!entity && (end == at || (end == at + 1 && bytes[at] == ' '))) {
            at++;
            continue;
        }
        cdp_write(out, shown.ptr + written, at - written);
        cdp_put_c_string(out, entity ? entity : " ");
        written = at = entity ? at + 1 : end;
    }
    cdp_write(out, shown.ptr + written, shown.len - written);
    if (cut)
        CDP_PUT(out, "...");
}
