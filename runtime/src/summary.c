/* Descriptions cut down to one line. */
#include "put.h"

/* The length of the character at `at` if it is white space, or one that YAML does not allow; else 0. */
CDP_SHARED size_t blank_length(const uint8_t *at)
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

/* How many bytes from `at` on, `most` at most, surely stand in a summary as they are: words of printable
 * ASCII without markup, each but the first after one space. It may be too few, and without SSE2 it is 0. */
CDP_INLINE size_t tidy_length(cdp_str text, size_t at, size_t most)
{
    size_t end = at;
#ifdef CDP_SSE2
    for (unsigned untidy = at == text.len || text.ptr[at] & 0x80;
         !untidy && end - at < most && text.len >= CDP_BLOCK_BYTES;) {
        size_t start = end + CDP_BLOCK_BYTES < text.len ? end : text.len - CDP_BLOCK_BYTES;
        __m128i block = cdp_load_block(text.ptr + start);
        unsigned spaces = cdp_equal_bytes(block, ' ');
        untidy = (unsigned)_mm_movemask_epi8(_mm_cmplt_epi8(block, _mm_set1_epi8(' '))) |
                 cdp_equal_bytes(block, 0x7F) | cdp_equal_bytes(block, '&') | cdp_equal_bytes(block, '<') |
                 cdp_equal_bytes(block, '>') | (spaces & spaces >> 1) |
                 (unsigned)(start + CDP_BLOCK_BYTES == text.len) << CDP_BLOCK_BYTES;
        untidy >>= end - start;
        /* Blocks overlap by a byte, so that two spaces always lie in one. */
        end += untidy ? (size_t)__builtin_ctz(untidy) : CDP_BLOCK_BYTES - 1;
    }
    end = end - at < most ? end : at + most;
    end -= end > at && text.ptr[end - 1] == ' ';
#else
    (void)text, (void)most;
#endif
    return end - at;
}

/* The part of the text that a summary shows, without blanks at its ends. Sets *cut if more follows. */
static cdp_str shown_part(cdp_str text, size_t most, bool *cut)
{
    enum { DOTS = 3 };
    const uint8_t *bytes = (const uint8_t *)text.ptr;
    size_t start = 0, end = 0, end_if_cut = 0, characters = 0, most_if_cut = most > DOTS ? most - DOTS : most;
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
        if (characters <= most_if_cut) {
            size_t tidy = tidy_length(text, at, most_if_cut - characters);
            characters += tidy;
            end_if_cut = end = at += tidy;
        }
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
            at += 1 + (end == at ? tidy_length(shown, at + 1, shown.len) : 0);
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
