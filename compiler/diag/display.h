/* Showing users' text to people, so that it stays text. */
#ifndef COMPILER_DISPLAY_H
#define COMPILER_DISPLAY_H

#include <cjson/cJSON.h>

#include "support/buf.h"

/* Appends text for a terminal and returns the columns that it takes. Control characters, characters that
 * reorder or hide text, and bytes that are not UTF-8 are spelled out, as <U+001B> or <FF>. */
size_t display_text(struct buf *out, struct str text);

/* The same, and a line end. */
void display_line(struct buf *out, struct str text);

/* Appends rows of `columns` cells each, aligned. */
void display_table(struct buf *out, const struct strs *cells, size_t columns);

/* Appends a new object to an array, and returns it. */
cJSON *display_json_object(cJSON *array);

/* Adds a string member. Bytes that are not UTF-8, and NULs, become U+FFFD. */
void display_json_text(struct arena *arena, cJSON *object, const char *key, struct str text);

/* Appends a document and a line end, and deletes the document. */
void display_json(struct buf *out, cJSON *document, bool indented);

#endif
