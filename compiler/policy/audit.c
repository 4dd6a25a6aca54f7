/* What to say of rules that match nothing or never win. */
#include "compiler/policy/audit.h"

#include "compiler/policy/neighbours.h"
#include "compiler/policy/readings.h"

struct auditor {
    struct arena arena;
    struct diags *diags;
    const struct capabilities *capabilities;
    struct neighbours *neighbours[2]; /* Indexed by: among skills? */

    bool complete, has_tools;
};

static bool has_letters(struct str pattern)
{
    for (size_t i = 0; i < pattern.len; i++)
        if (pattern.ptr[i] != '*')
            return true;
    return false;
}

/* Looks for what one reading of a rule nearly matches, in its own section or, if `crossed`, in the other. */
static struct neighbour find_neighbour(struct auditor *auditor, struct str text, bool skills, bool crossed)
{
    struct rule rule;
    rule_parse(&rule, text, CDP_BLOCKED, skills ? CDP_SKILL : CDP_TOOL);
    bool searchable = rule.form == RULE_NAME || (rule.form <= RULE_TAG && !skills);
    if (!text.len || !searchable || (crossed && !has_letters(text)))
        return (struct neighbour){.id = CDP_NONE};
    return neighbours_find(auditor->neighbours[skills], &rule, !crossed);
}

/* Reports the rule if any of `names` is near something exposed. With `all`, the advice covers each that is.
 */
static bool report_near_miss(struct auditor *auditor, const struct rule *rule, const struct strs *names,
                             bool all, bool skills, bool crossed)
{
    struct buf advice = {.arena = &auditor->arena};
    const struct capability *exposed = NULL;
    for (size_t i = 0; i < names->len && (all || !exposed); i++) {
        struct neighbour near = find_neighbour(auditor, names->items[i], skills != crossed, crossed);
        if (near.id == CDP_NONE)
            continue;
        buf_printf(&advice, "%s'%.*s'", exposed ? ", " : "", STR_ARG(near.rule));
        exposed = exposed ? exposed : &auditor->capabilities->items[near.id];
    }
    if (!exposed)
        return false;
    diag_report(auditor->diags, CHECK_NEAR_MISS, rule->written.span,
                "'%.*s' blocks nothing, and '%.*s' stays exposed; write %s%s", STR_ARG(rule->written.text),
                STR_ARG(exposed->id), buf_str(&advice).ptr,
                !crossed ? ""
                : skills ? " under 'tools'"
                         : " under 'skills'");
    if (all)
        diag_note(auditor->diags, NOWHERE,
                  "a rule is one name or pattern, and '*' is its only special character");
    diag_note(auditor->diags, exposed->span, "it is defined here");
    return true;
}

static bool audit_idle_block(struct auditor *auditor, const struct rule *rule, bool skills)
{
    struct str text = rule->written.text;
    struct str selector = rule->form == RULE_NAME ? reading_as_selector(&auditor->arena, text) : STR("");
    if (selector.len) {
        diag_report(auditor->diags, CHECK_NEAR_MISS, rule->written.span,
                    "'%.*s' blocks nothing; write '%.*s'", STR_ARG(text), STR_ARG(selector));
        return true;
    }
    struct strs list = reading_as_list(&auditor->arena, text),
                names = readings_as_name(&auditor->arena, text);
    bool is_list = list.len != 1 || !str_equal(list.items[0], text);
    for (int crossed = 0; crossed < 2; crossed++)
        if ((is_list && report_near_miss(auditor, rule, &list, true, skills, crossed)) ||
            report_near_miss(auditor, rule, &names, false, skills, crossed))
            return true;
    return false;
}

static void audit_idle_rule(struct auditor *auditor, const struct rule *rule, bool skills)
{
    struct diags *diags = auditor->diags;
    bool blocks = rule->tier == CDP_BLOCKED;
    if (!skills && rule->form == RULE_NAME && is_meta_name(rule->name)) {
        if (rule->tier != CDP_RESIDENT)
            diag_report(diags, blocks ? CHECK_BLOCKED_META_TOOL : CHECK_OVERRULED, rule->written.span,
                        "'%.*s' is always resident; it is left out by itself when nothing needs it",
                        STR_ARG(rule->name));
        return;
    }
    if ((blocks && audit_idle_block(auditor, rule, skills)) || !auditor->complete)
        return;
    diag_report(diags, CHECK_UNMATCHED_RULE, rule->written.span, "'%.*s' matches nothing",
                STR_ARG(rule->written.text));
    if (!blocks && diag_may_suggest(diags))
        diag_suggest(diags, find_neighbour(auditor, rule->written.text, skills, false).rule);
}

static void audit_rule(struct auditor *auditor, const struct rule *rule, const struct rule_use *use,
                       bool skills)
{
    struct diags *diags = auditor->diags;
    if (!use->matches && !use->got_its_tier) {
        audit_idle_rule(auditor, rule, skills);
    } else if (rule->exact && !use->got_its_tier) {
        diag_report(diags, CHECK_OVERRULED, rule->written.span, "'%.*s' never wins: '%.*s' is %s",
                    STR_ARG(rule->written.text), STR_ARG(auditor->capabilities->items[use->first].id),
                    cdp_spell(CDP_TIERS, use->rival->tier));
        diag_note(diags, use->rival->written.span, "'%.*s' decides that", STR_ARG(use->rival->written.text));
    } else if (rule->tier == CDP_BLOCKED && !skills && !use->matched_tool && auditor->has_tools) {
        diag_report(diags, CHECK_BLOCKS_NO_TOOL, rule->written.span,
                    "'%.*s' blocks only descriptors that are bound to nothing, so no tool is affected",
                    STR_ARG(rule->written.text));
        diag_note(diags, auditor->capabilities->items[use->first].span,
                  "bind this one under expose.bindings to block its tool");
    }
}

void audit_rules(struct diags *diags, const struct capabilities *capabilities,
                 const struct decisions *decisions, bool complete)
{
    struct auditor auditor = {.diags = diags, .capabilities = capabilities, .complete = complete};
    for (size_t id = 0; id < capabilities->len && !auditor.has_tools; id++)
        auditor.has_tools = capabilities->items[id].kind == CDP_TOOL;
    for (int skills = 0; skills < 2; skills++)
        auditor.neighbours[skills] = neighbours_new(&auditor.arena, capabilities, decisions, skills);
    for (int skills = 0; skills < 2; skills++) {
        const struct ruling *ruling = skills ? &decisions->skills : &decisions->tools;
        for (size_t i = 0; ruling->uses && i < ruling->section->rules.len; i++)
            audit_rule(&auditor, &ruling->section->rules.items[i], &ruling->uses[i], skills);
    }
    arena_free(&auditor.arena);
}
