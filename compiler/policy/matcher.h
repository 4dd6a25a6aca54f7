/* Finding the rules that match a capability without trying them all. */
#ifndef COMPILER_MATCHER_H
#define COMPILER_MATCHER_H

#include "compiler/policy/rule.h"

/* Positions in a section's rules. */
struct matches {
    VEC(uint32_t);
};

/* `capabilities` is only sampled, to learn which pieces of names are rare. */
struct matcher *matcher_new(struct arena *arena, const struct rules *rules,
                            const struct capabilities *capabilities);

/* The matching rules, strongest first. Valid until the next call. */
const struct matches *matcher_run(struct matcher *matcher, const struct capability *capability);

#endif
