/* Composing text and JSON. A writer knows how many JSON strings it is inside, and escapes what it is given
 * to match, so a JSON document can be streamed into a string of another. */
#ifndef CDP_PUT_H
#define CDP_PUT_H

#include "base.h"

#if CDP_SHORTCUTS
#define CDP_PUT(out, literal) cdp_write(out, CDP_LITERAL(literal))
#else
#define CDP_PUT(out, literal) cdp_put_c_string(out, "" literal)
#endif

/* strlen. */
size_t cdp_c_length(const char *text);

void cdp_put(cdp_writer *out, cdp_str text);
void cdp_put_c_string(cdp_writer *out, const char *text);
void cdp_put_number(cdp_writer *out, size_t number);

/* Strings nest two deep at most. */
void cdp_open_string(cdp_writer *out);
void cdp_close_string(cdp_writer *out);
void cdp_put_string(cdp_writer *out, cdp_str text);

/* Writes `key`, which has its own quotes and punctuation, and then `value` as a string. */
void cdp_put_member(cdp_writer *out, const char *key, const char *value);

/* Until this is called again with CDP_NO_BOUND, drops what would take the writer over `room` more bytes. */
#define CDP_NO_BOUND SIZE_MAX
CDP_INLINE void cdp_bound(cdp_writer *out, size_t room)
{
    out->stop = room == CDP_NO_BOUND ? 0 : out->len + room;
}

/* What is left of `room` after `used` bytes. */
CDP_SHARED size_t cdp_less(size_t room, size_t used)
{
    return room == CDP_NO_BOUND ? room : room > used ? room - used : 0;
}

CDP_INLINE size_t cdp_page_room(const cdp_table *table)
{
    return table->page_bytes ? table->page_bytes : CDP_NO_BOUND;
}

/* A writer that only counts what `out` would be sent. */
cdp_writer cdp_counter_like(const cdp_writer *out);

/* The longest start of `text`, ending between characters, that takes at most `room` bytes in `out`. */
cdp_str cdp_fitting(const cdp_writer *out, cdp_str text, size_t room);

/* Writes a model's own words back to it in single quotes: shortened, and with '?' for a byte that is not
 * part of a printable character. */
void cdp_put_quoted(cdp_writer *out, cdp_str text);

/* Writes text on one line: white space and unprintable characters collapsed, and "..." in place of what would
 * take it over `most` characters. With `markup`, & < and > become entities. */
void cdp_put_summary(cdp_writer *out, cdp_str text, size_t most, bool markup);

/* Writes a name as a YAML scalar: plain where that is safe, else quoted. */
void cdp_put_yaml_name(cdp_writer *out, cdp_str name);

/* Writes a description with a marker after it, unless it is there already. */
void cdp_put_marked(cdp_writer *out, cdp_str description, cdp_str marker);

#endif
