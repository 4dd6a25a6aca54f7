/* Planning a move by asking what would decide the capability without its own rules, and with a new one. */
#include "compiler/policy/move.h"

#include "compiler/policy/matcher.h"

struct mover {
    struct arena *arena;
    const struct capabilities *capabilities;
    const struct decisions *decisions;
    /* Both are indexed by: for skills? */
    struct matcher *matchers[2];
    struct map owners[2]; /* From each name that a rule can use to its one capability, or SHARED. */
};

#define SHARED (MAP_NONE - 1)

struct mover *mover_new(struct arena *arena, const struct capabilities *capabilities,
                        const struct decisions *decisions)
{
    struct mover *mover = ARENA_NEW(arena, struct mover, 1);
    *mover = (struct mover){arena,
                            capabilities,
                            decisions,
                            {matcher_new(arena, &decisions->tools.section->rules, capabilities),
                             matcher_new(arena, &decisions->skills.section->rules, capabilities)},
                            {{.arena = arena}, {.arena = arena}}};
    for (cdp_id id = 0; id < capabilities->len; id++) {
        struct subject subject;
        subject_start(&subject, &capabilities->items[id]);
        for (size_t i = 0; i < subject.names.name_count; i++) {
            struct map_entry *owner = map_entry(&mover->owners[subject.capability->kind == CDP_SKILL],
                                                from_cdp(subject.names.names[i]));
            owner->value = owner->value == MAP_NONE || owner->value == id ? id : SHARED;
        }
    }
    return mover;
}

/* A name that, as a rule, matches this capability and no other; or an empty string. */
static struct str own_name(const struct mover *mover, cdp_id id)
{
    const struct capability *capability = &mover->capabilities->items[id];
    struct subject subject;
    subject_start(&subject, capability);
    for (size_t i = 0; i < subject.names.name_count; i++) {
        struct str name = from_cdp(subject.names.names[i]);
        struct rule rule;
        rule_parse(&rule, name, CDP_BLOCKED, capability->kind);
        if (rule.form == RULE_NAME && rule.exact && str_equal(rule.name, name) &&
            map_get(&mover->owners[capability->kind == CDP_SKILL], name) == id)
            return name;
    }
    return STR("");
}

/* Collects the rules to remove, and returns the strongest that remains. */
static const struct rule *clear_own_rules(struct mover *mover, cdp_id id, const struct ruling *ruling,
                                          struct move *move)
{
    const struct capability *capability = &mover->capabilities->items[id];
    const struct matches *matches = matcher_run(mover->matchers[capability->kind == CDP_SKILL], capability);
    const struct rule *remaining = NULL, *winner = mover->decisions->winners[id];
    bool winner_matches = winner->form == RULE_IMPLIED;
    for (size_t i = 0; i < matches->len; i++) {
        const struct rule *rule = &ruling->section->rules.items[matches->items[i]];
        winner_matches |= rule == winner;
        if (rule->form == RULE_NAME && rule->exact && ruling->uses[matches->items[i]].matches == 1)
            VEC_PUSH(mover->arena, &move->removals, rule);
        else if (!remaining)
            remaining = rule;
    }
    /* Otherwise the block is the base's, or on a skill that this one shadows. */
    return !winner_matches ? winner : remaining ? remaining : &ruling->fallback;
}

static struct move obstructed(struct arena *arena, struct str why, cdp_tier tier)
{
    struct rule *obstacle = ARENA_NEW(arena, struct rule, 1);
    *obstacle = (struct rule){.written.text = why, .tier = tier, .form = RULE_IMPLIED};
    return (struct move){.obstacle = obstacle};
}

struct move move_plan(struct mover *mover, cdp_id id, cdp_tier tier)
{
    const struct decisions *decisions = mover->decisions;
    const struct capability *capability = &mover->capabilities->items[id];
    const struct ruling *ruling = ruling_for(decisions, capability->kind);
    struct move move = {0};
    if (decided_tier(decisions, id) == tier)
        return move;
    if (!ruling->uses)
        return obstructed(mover->arena, STR("the profile inherits this section from the base"),
                          decided_tier(decisions, id));
    const struct rule *remaining = clear_own_rules(mover, id, ruling, &move);
    const struct rule added = {.tier = tier, .form = RULE_NAME, .exact = true};
    bool adds = remaining->tier != tier &&
                (remaining->form == RULE_IMPLIED || rule_rank(&added) < rule_rank(remaining));
    const struct rule *outcome =
        decide_outcome(mover->arena, decisions, capability, id, adds ? &added : remaining);
    if (outcome->tier != tier)
        return (struct move){.obstacle = outcome};
    move.name = adds ? own_name(mover, id) : STR("");
    if (adds && !move.name.len)
        return obstructed(mover->arena, STR("no rule can name it alone"), decided_tier(decisions, id));
    return move;
}
