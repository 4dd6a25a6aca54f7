/* What to say of rules that match nothing or never win. */
#include "compiler/policy/audit.h"

#include "compiler/diag/fuzzy.h"
#include "compiler/policy/neighbours.h"

/* A suggestion costs a pass over the catalogue, and mere warnings get only so many. */
enum { MOST_SUGGESTIONS = 50, MOST_READINGS = 64 };

struct auditor {
    struct arena arena;
    struct diags *diags;
    const struct capabilities *capabilities;
    struct neighbours *neighbours[2]; /* Indexed by: among skills? */
    size_t suggestions;
    bool complete, has_tools;
};

/* Rewrites regular-expression and shell syntax with stars, the only syntax that rules have. */
static struct str with_stars(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};
    while (text.len) {
        if (str_skip(&text, ".*") || str_skip(&text, ".+") || str_skip(&text, "\\w") ||
            str_skip(&text, "\\d") || str_skip(&text, "?") || str_skip(&text, "%") || str_skip(&text, "+")) {
            buf_byte(&out, '*');
        } else if (str_skip(&text, "\u201C") || str_skip(&text, "\u201D")) {
            continue;
        } else if (str_skip(&text, "[")) {
            str_split(&text, "]");
            buf_byte(&out, '*');
        } else {
            if (!strchr("^$\\!'\"`]", *text.ptr))
                buf_byte(&out, (unsigned char)*text.ptr);
            text = str_drop(text, 1);
        }
    }
    return buf_str(&out);
}

/* Takes from *rest the text before the next thing that people put between names. */
static struct str take_piece(struct str *rest)
{
    size_t len = 0;
    while (len < rest->len && !strchr(",;| \n\t", rest->ptr[len]))
        len++;
    struct str piece = str_take(*rest, len), first = str_split(&piece, "\u3001");
    *rest = str_drop(*rest, first.len < len ? first.len + strlen("\u3001") : len + 1);
    return first;
}

/* Adds each name of a list "a, b", or of "pre(a|b)post" or "pre{a,b}post". */
static void add_pieces(struct arena *arena, struct str text, struct strs *readings)
{
    const char *const *brackets =
        str_has(text, "(") ? (const char *const[]){"(", ")"} : (const char *const[]){"{", "}"};
    struct str before = STR(""), list = text, after = STR("");
    if (str_has(text, brackets[0])) {
        before = str_split(&text, brackets[0]);
        list = str_split(&text, brackets[1]);
        after = text;
    }
    while (list.len && readings->len < MOST_READINGS) {
        struct str piece = take_piece(&list);
        if (piece.len)
            VEC_PUSH(arena, readings, str_join(arena, (const struct str[]){before, piece, after}, 3));
    }
}

/* `text` with its prefix put right, if it has one near "server:", "tag:" and the like; else empty. */
static struct str with_right_prefix(struct arena *arena, struct str text)
{
    text = unicode_fold(arena, text);
    struct nearest nearest;
    if (!str_has(text, ":"))
        return STR("");
    nearest_start(&nearest, str_split(&text, ":"));
    nearest_offer(&nearest, STR("skill"));
    for (enum rule_form form = RULE_SERVER; form <= RULE_COST; form++)
        nearest_offer(&nearest, str_from(rule_prefix(form)));
    return nearest.best.len ? str_format(arena, "%.*s:%.*s", STR_ARG(nearest.best), STR_ARG(text)) : STR("");
}

/* The rule as written, and then what else its author may have meant by it. */
static struct strs readings_of(struct arena *arena, const struct rule *rule)
{
    struct strs readings = {0}, others = {0};
    struct str text = rule->written.text, unprefixed = text;
    VEC_PUSH(arena, &others, with_right_prefix(arena, text));
    if (str_skip(&unprefixed, "tool:") || str_skip(&unprefixed, "tools:") ||
        str_skip(&unprefixed, "dsh-tools:"))
        VEC_PUSH(arena, &others, unprefixed);
    if (str_skip(&unprefixed, "mcp:"))
        VEC_PUSH(arena, &others, str_format(arena, "server:%.*s", STR_ARG(unprefixed)));
    add_pieces(arena, with_stars(arena, unicode_fold(arena, text)), &others);
    VEC_PUSH(arena, &readings, text);
    for (size_t i = 0; i < others.len; i++)
        if (others.items[i].len && !str_equal(others.items[i], text))
            VEC_PUSH(arena, &readings, others.items[i]);
    return readings;
}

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
    if (!searchable || (crossed && !has_letters(rule.name) && !rule.server.len))
        return (struct neighbour){.id = CDP_NONE};
    return neighbours_find(auditor->neighbours[skills], &rule, !crossed);
}

static bool report_near_miss(struct auditor *auditor, const struct rule *rule, struct str reading,
                             bool skills, bool crossed)
{
    struct neighbour near = find_neighbour(auditor, reading, skills != crossed, crossed);
    if (near.id == CDP_NONE)
        return false;
    const struct capability *exposed = &auditor->capabilities->items[near.id];
    const char *place = !crossed ? "" : skills ? " under 'tools'" : " under 'skills'";
    diag_report(auditor->diags, CHECK_NEAR_MISS, rule->written.span,
                "'%.*s' blocks nothing, and '%.*s' stays exposed; write '%.*s'%s",
                STR_ARG(rule->written.text), STR_ARG(exposed->id), STR_ARG(near.rule), place);
    if (!str_equal(reading, rule->written.text))
        diag_note(auditor->diags, NOWHERE,
                  "a rule is one name or pattern, and '*' is its only special character");
    diag_note(auditor->diags, exposed->span, "it is defined here");
    return true;
}

static bool report_misspelled_selector(struct auditor *auditor, const struct rule *rule)
{
    struct rule meant;
    struct str text =
        rule->form == RULE_NAME ? with_right_prefix(&auditor->arena, rule->written.text) : STR("");
    rule_parse(&meant, text, CDP_BLOCKED, CDP_TOOL);
    if (meant.form != RULE_NAME)
        diag_report(auditor->diags, CHECK_NEAR_MISS, rule->written.span,
                    "'%.*s' blocks nothing; write '%.*s'", STR_ARG(rule->written.text), STR_ARG(text));
    return meant.form != RULE_NAME;
}

static bool audit_idle_block(struct auditor *auditor, const struct rule *rule, bool skills)
{
    if (report_misspelled_selector(auditor, rule))
        return true;
    struct strs readings = readings_of(&auditor->arena, rule);
    for (int crossed = 0; crossed < 2; crossed++)
        for (size_t i = 0; i < readings.len; i++)
            if (report_near_miss(auditor, rule, readings.items[i], skills, crossed))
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
    if (!blocks && auditor->suggestions++ < MOST_SUGGESTIONS)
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
