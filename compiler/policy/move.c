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

static void claim(struct map *owners, struct str name, cdp_id id)
{
    struct map_entry *owner = map_entry(owners, name);
    owner->value = owner->value == MAP_NONE || owner->value == id ? id : SHARED;
}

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
        const struct capability *capability = &capabilities->items[id];
        struct map *owners = &mover->owners[capability->kind == CDP_SKILL];
        struct subject subject;
        subject_start(&subject, capability);
        for (size_t i = 0; i < subject.names.name_count; i++)
            claim(owners, from_cdp(subject.names.names[i]), id);
        for (size_t i = 0; capability->skill && i < capability->skill->shadowed.len; i++)
            claim(owners, capability->skill->shadowed.items[i], id);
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

/* Collects the rules of other tiers that name this capability alone, and returns the strongest of the rest.
 */
static const struct rule *clear_own_rules(struct mover *mover, cdp_id id, cdp_tier tier, struct move *move)
{
    const struct capability *capability = &mover->capabilities->items[id];
    const struct ruling *ruling = ruling_for(mover->decisions, capability->kind);
    const struct rule *remaining = NULL;
    bool skill = capability->kind == CDP_SKILL;
    /* A block on a skill that this one shadows counts too. */
    for (size_t shadow = 0; shadow <= (skill ? capability->skill->shadowed.len : 0); shadow++) {
        struct skill loser = {.folder = shadow ? capability->skill->shadowed.items[shadow - 1] : STR("")};
        const struct matches *matches = matcher_run(
            mover->matchers[skill],
            shadow ? &(struct capability){.name = capability->name, .skill = &loser} : capability);
        for (size_t i = 0; i < matches->len; i++) {
            const struct rule *rule = &ruling->section->rules.items[matches->items[i]];
            if (shadow && (rule->tier != CDP_BLOCKED || str_equal(rule->name, capability->name)))
                continue;
            if (rule->tier != tier && rule->form == RULE_NAME && rule->exact &&
                map_get(&mover->owners[skill], rule->name) == id)
                VEC_PUSH(mover->arena, &move->removals, rule);
            else if (!remaining || rule < remaining)
                remaining = rule;
        }
    }
    return remaining ? remaining : &ruling->fallback;
}

struct move move_plan(struct mover *mover, cdp_id id, cdp_tier tier)
{
    const struct decisions *decisions = mover->decisions;
    const struct capability *capability = &mover->capabilities->items[id];
    struct move move = {0};
    if (decided_tier(decisions, id) == tier)
        return move;
    const struct rule *remaining = clear_own_rules(mover, id, tier, &move);
    const struct rule added = {.tier = tier, .form = RULE_NAME, .exact = true};
    bool adds = remaining->tier != tier &&
                (remaining->form == RULE_IMPLIED || rule_rank(&added) < rule_rank(remaining));
    const struct rule *outcome =
        decide_outcome(mover->arena, decisions, capability, id, adds ? &added : remaining);
    if (outcome->tier != tier)
        return (struct move){.obstacle = outcome};
    move.name = adds ? own_name(mover, id) : STR("");
    if (adds && !move.name.len)
        return (struct move){.obstacle = rule_implied(mover->arena, STR("no rule can name it alone"), NOWHERE,
                                                      decided_tier(decisions, id))};
    return move;
}
