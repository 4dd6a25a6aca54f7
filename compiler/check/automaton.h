/* Finding any of many strings inside a text, in time that follows the text and not their number. */
#ifndef COMPILER_AUTOMATON_H
#define COMPILER_AUTOMATON_H

#include "support/str.h"

/* The needles are not empty. */
struct automaton *automaton_new(struct arena *arena, const struct strs *needles);

/* The position among the needles of one that `text` holds, or SIZE_MAX. Unless `prefixes`, needles that the
 * text starts with do not count. */
size_t automaton_find(const struct automaton *automaton, struct str text, bool prefixes);

#endif
