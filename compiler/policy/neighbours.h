/* Finding the capability that a rule was probably meant to match. */
#ifndef COMPILER_NEIGHBOURS_H
#define COMPILER_NEIGHBOURS_H

#include "compiler/policy/decide.h"

struct neighbour {
    cdp_id id;       /* CDP_NONE if nothing is near. */
    struct str rule; /* A rule that does match it. */
};

/* Indexes, when first asked, the skills or the other capabilities that `decisions` does not block. */
struct neighbours *neighbours_new(struct arena *arena, const struct capabilities *capabilities,
                                  const struct decisions *decisions, bool skills);

/* `rule` is a RULE_NAME, RULE_SERVER or RULE_TAG. With `typos` false, only case and separators may differ. */
struct neighbour neighbours_find(struct neighbours *neighbours, const struct rule *rule, bool typos);

#endif
