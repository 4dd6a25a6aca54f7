/* Writing text as a YAML scalar that reads back the same, in a block or in brackets. */
#ifndef COMPILER_SCALAR_H
#define COMPILER_SCALAR_H

#include "support/str.h"

/* From the barest to the one that can hold anything, and is JSON too. */
enum quoting { QUOTING_NONE, QUOTING_SINGLE, QUOTING_DOUBLE };

enum quoting scalar_quoting(struct str written);

/* `text` is UTF-8. It gets the quoting asked for, or more if it needs that. */
struct str scalar_spell(struct arena *arena, struct str text, enum quoting quoting);

#endif
