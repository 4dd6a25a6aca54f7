/* Deciding each capability's tier, under the base policy and under each profile. */
#ifndef COMPILER_DECIDE_H
#define COMPILER_DECIDE_H

#include "compiler/check/names.h"
#include "compiler/policy/settings.h"

/* How one rule fared. */
struct rule_use {
    size_t matches;
    bool matched_tool;
    bool got_its_tier;        /* For something that it matched. */
    const struct rule *rival; /* A rule that beat it. */
    cdp_id first;             /* The first capability that it matched. */
};

/* One section, applied. */
struct ruling {
    const struct section *section;
    struct rule fallback;
    struct rule_use *uses; /* One for each of the section's rules; NULL if it is inherited from the base. */
};

struct decisions {
    struct str profile;
    struct ruling tools, skills;
    const struct rule **winners;  /* For each capability, the rule that gives it its tier. */
    const struct rule **pinned;   /* For each that metaTools names, its line there. */
    const struct decisions *base; /* NULL in the base itself. */
};

static inline cdp_tier decided_tier(const struct decisions *decisions, size_t id)
{
    return decisions->winners[id]->tier;
}

static inline const struct ruling *ruling_for(const struct decisions *decisions, cdp_kind kind)
{
    return kind == CDP_SKILL ? &decisions->skills : &decisions->tools;
}

/* Returns the base's decisions, followed by those of each of the settings' profiles. */
struct decisions *decide(struct arena *arena, struct diags *diags, const struct settings *settings,
                         const struct registry *registry);

/* What a profile would decide if the base had decided otherwise. Reports nothing. */
const struct decisions *decide_over(struct arena *arena, const struct profile *profile,
                                    const struct capabilities *capabilities, const struct decisions *base);

/* The rule that gives a capability its tier: the strongest that matches, or an exception that outranks it. */
const struct rule *decide_outcome(struct arena *arena, const struct decisions *decisions,
                                  const struct capability *capability, cdp_id id,
                                  const struct rule *strongest);

/* The tiers, and the rules that cdp_classify needs. */
struct tiering tiering_of(struct arena *arena, const struct decisions *decisions,
                          const struct settings *settings, size_t count);

#endif
