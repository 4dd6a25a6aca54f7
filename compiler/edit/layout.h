/* What the tree leaves out: the punctuation, comments and indentation around its nodes. */
#ifndef COMPILER_EDIT_LAYOUT_H
#define COMPILER_EDIT_LAYOUT_H

#include "compiler/edit/document.h"

/* The first offset from `at` that is not in white space, a comment, an anchor or a tag. */
size_t layout_token(struct str text, size_t at);

/* Where a child starts, with its key if it has one, and where it ends, without trailing white space. */
size_t layout_start(const cJSON *node);
size_t layout_end(const cJSON *node);

size_t layout_column(struct str text, size_t at);
size_t layout_block_column(struct str text, const cJSON *block); /* Of its dashes or its keys. */
bool layout_starts_line(struct str text, size_t at);

/* Whether the place lies inside brackets or braces. */
bool layout_in_flow(const struct place *place);

/* The column for the keys, or the dashes, of a block that is to be written beneath the key of `place`. */
size_t layout_nested_column(struct str text, const struct place *place, bool list);

/* Erases a value, but not the comments in it. */
void layout_erase(struct document *document, const cJSON *node);

/* Puts `text` in place of a key's value. Text that starts with a line end goes beneath the key. */
void layout_replace(struct document *document, const cJSON *node, struct str text);

#endif
