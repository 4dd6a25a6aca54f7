/* Policy files: decoding, matching, near misses and late names. The input is a policy for the world's inputs.
 */
#include "compiler/policy/matcher.h"
#include "compiler/policy/neighbours.h"
#include "tests/fuzz/fuzz.h"

static bool matches(const struct rule *rule, const struct capability *capability)
{
    struct subject subject;
    subject_start(&subject, capability);
    return rule_matches(rule, &subject);
}

/* The indexed matcher agrees with trying every rule, and no block is passed over. */
static void check_matches(const struct build *build, const struct decisions *decisions, bool skills)
{
    const struct capabilities *capabilities = &build->registry.capabilities;
    const struct rules *rules = &ruling_for(decisions, skills ? CDP_SKILL : CDP_TOOL)->section->rules;
    struct matcher *matcher = matcher_new(&test_arena, rules, capabilities);
    for (cdp_id id = 0; id < capabilities->len; id++) {
        const struct capability *capability = &capabilities->items[id];
        if ((capability->kind == CDP_SKILL) != skills)
            continue;
        const struct matches *found = matcher_run(matcher, capability);
        size_t count = 0;
        for (size_t i = 0; i < rules->len; i++) {
            if (!matches(&rules->items[i], capability))
                continue;
            REQUIRE(count < found->len && found->items[count++] == i);
            if (rules->items[i].tier == CDP_BLOCKED)
                REQUIRE(decided_tier(decisions, id) == CDP_BLOCKED || build->diags->errors);
        }
        REQUIRE(count == found->len);
        REQUIRE(decided_tier(build->decisions, id) != CDP_BLOCKED ||
                decided_tier(decisions, id) == CDP_BLOCKED);
    }
}

/* The rule that a near miss advises does match the exposed capability. */
static void check_advice(const struct build *build, bool skills)
{
    const struct capabilities *capabilities = &build->registry.capabilities;
    cdp_kind kind = skills ? CDP_SKILL : CDP_TOOL;
    const struct ruling *ruling = ruling_for(build->decisions, kind);
    struct neighbours *neighbours = neighbours_new(&test_arena, capabilities, build->decisions, skills);
    for (size_t i = 0; i < ruling->section->rules.len; i++) {
        struct rule rule = ruling->section->rules.items[i];
        if (ruling->uses[i].matches || rule.form > (skills ? RULE_NAME : RULE_TAG))
            continue;
        struct neighbour near = neighbours_find(neighbours, &rule, true);
        if (near.id == CDP_NONE)
            continue;
        rule_parse(&rule, near.rule, CDP_BLOCKED, kind);
        REQUIRE(decided_tier(build->decisions, near.id) != CDP_BLOCKED &&
                matches(&rule, &capabilities->items[near.id]));
    }
}

/* A table that has the rules but none of the capabilities blocks, by name, all the plain tools that rules
 * did. */
static void check_late_names(const struct build *build)
{
    struct catalogue empty = build->catalogue;
    empty.capabilities.len = 0;
    const cdp_table *table = fixture_table(&empty, NULL);
    for (cdp_id id = 0; id < build->registry.capabilities.len; id++) {
        const struct capability *tool = &build->registry.capabilities.items[id];
        const struct rule *winner = build->decisions->winners[id];
        struct str server = str_is(tool->server, CDP_BUILT_IN) ? STR("") : tool->server;
        if (tool->kind == CDP_TOOL && !tool->descriptor && !tool->alias.len && !tool->raw_id.len &&
            winner->tier == CDP_BLOCKED && winner->form != RULE_IMPLIED)
            REQUIRE(cdp_classify(table, CDP_TOOL, server.ptr, server.len, tool->name.ptr, tool->name.len) ==
                    CDP_BLOCKED);
    }
}

void fuzz_one(struct str input)
{
    struct build *build = fuzz_build(input);
    if (!build)
        return;
    build_assign(build, (struct str){0});
    for (size_t i = 0; i < 2 * build->decision_count; i++)
        check_matches(build, &build->decisions[i / 2], i % 2);
    check_advice(build, false);
    check_advice(build, true);
    if (build_audit(build))
        check_late_names(build);
    fuzz_check_diagnostics(build->diags);
}
