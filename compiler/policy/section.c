/* Reading `tools` and `skills`: every spelling of the tier keys, and the rules under them. */
#include "compiler/diag/fuzzy.h"
#include "compiler/policy/rule.h"
#include "compiler/read/lexical.h"

const struct field section_fields[] = {
    {"resident", FIELD_LIST, .offset = CDP_RESIDENT},     {"on-demand", FIELD_LIST, .offset = CDP_ON_DEMAND},
    {"blocked", FIELD_LIST, .offset = CDP_BLOCKED},       {"default", FIELD_ENUM, .names = CDP_TIERS},
    {"disabled", FIELD_LIST, .offset = CDP_BLOCKED},      {"exposed", FIELD_LIST, .offset = CDP_RESIDENT},
    {"progressive", FIELD_LIST, .offset = CDP_ON_DEMAND}, {0},
};

const struct field *section_field(struct str key)
{
    const struct field *field = section_fields;
    while (field->key && !fuzzy_same(key, str_from(field->key)))
        field++;
    return field->key ? field : NULL;
}

const cJSON *section_list(const cJSON *section, cdp_tier tier)
{
    const cJSON *best = NULL;
    for (const cJSON *member = section->child; member; member = member->next) {
        const struct field *field = section_field(node_key(member));
        if (field && field->type == FIELD_LIST && field->offset == tier &&
            (!best || field < section_field(node_key(best))))
            best = member;
    }
    return best;
}

const char *tier_key_renamed(struct str key)
{
    if (fuzzy_same(key, STR("exposed")))
        return cdp_spell(CDP_TIERS, CDP_RESIDENT);
    return fuzzy_same(key, STR("progressive")) ? cdp_spell(CDP_TIERS, CDP_ON_DEMAND) : NULL;
}

static void warn_if_old(struct decoder *decoder, struct phrase key)
{
    const char *current = tier_key_renamed(key.text);
    if (current)
        diag_report(decoder->diags, CHECK_OLD_KEY, key.span, "'%.*s' is now '%s'; 'cdpc migrate' rewrites it",
                    STR_ARG(key.text), current);
}

static void read_default(struct decoder *decoder, const cJSON *value, const struct field *field,
                         struct section *section)
{
    struct phrase word;
    if (cJSON_IsNull(value) || !decode_text(decoder, value, &word))
        return;
    warn_if_old(decoder, word);
    const struct field *tier = section_field(word.text);
    if (tier && tier->type == FIELD_LIST)
        word.text = str_from(cdp_spell(CDP_TIERS, (unsigned)tier->offset));
    decode_word(decoder, word, field, &section->fallback);
}

static bool read_rule(struct decoder *decoder, struct phrase written, cdp_tier tier, cdp_kind kind,
                      struct rule *rule)
{
    static const cdp_enum selects[] = {
        [RULE_EFFECT] = CDP_EFFECTS, [RULE_ARCHETYPE] = CDP_ARCHETYPES, [RULE_COST] = CDP_MONETARIES};
    struct phrase operand = {rule_parse(rule, written.text, tier, kind), written.span};
    struct choice choice = {0};
    rule->written = written;
    if (written.text.len > (size_t)2 * MAX_NAME_BYTES) {
        diag_report(decoder->diags, CHECK_LIMIT, written.span, "this rule is over 2,048 bytes long");
        return false;
    }
    if (kind == CDP_SKILL && rule->form != RULE_NAME && tier == CDP_BLOCKED) {
        diag_report(decoder->diags, CHECK_NEAR_MISS, written.span,
                    "'%s:' never matches a skill; this rule belongs under 'tools'", rule_prefix(rule->form));
        return false;
    }
    if (rule->form < RULE_EFFECT)
        return true;
    bool known = decode_word(
        decoder, operand, &(struct field){rule_prefix(rule->form), FIELD_ENUM, .names = selects[rule->form]},
        &choice);
    rule->value = choice.value;
    return known;
}

static void read_rules(struct decoder *decoder, const cJSON *list, cdp_tier tier, cdp_kind kind,
                       struct section *section)
{
    struct phrases written = {0};
    warn_if_old(decoder, (struct phrase){node_key(list), node_key_span(list)});
    decode_list(decoder, list, &written);
    if (tier == CDP_BLOCKED)
        section->blocked_key = node_key_span(list);
    for (size_t i = 0; i < written.len; i++) {
        struct rule rule;
        if (read_rule(decoder, written.items[i], tier, kind, &rule))
            VEC_PUSH(decoder->arena, &section->rules, rule);
    }
}

static int strongest_first(const void *a, const void *b)
{
    const struct rule *x = a, *y = b;
    int order = COMPARE(rule_rank(x), rule_rank(y));
    return order ? order : COMPARE(x->written.span.offset, y->written.span.offset);
}

static void read_section(struct decoder *decoder, const cJSON *value, cdp_kind kind, struct section *section)
{
    const cJSON *given[COUNT_OF(section_fields)] = {NULL};
    section->node = value;
    if (!decode_expect_object(decoder, value))
        return;
    for (const cJSON *member = value->child; member; member = member->next) {
        const struct field *field = decode_key(decoder, member, section_fields, given);
        if (field && field->type == FIELD_LIST)
            read_rules(decoder, member, (cdp_tier)field->offset, kind, section);
        else if (field)
            read_default(decoder, member, field, section);
    }
    VEC_SORT(&section->rules, strongest_first);
}

void read_tool_section(struct decoder *decoder, const cJSON *value, void *section)
{
    read_section(decoder, value, CDP_TOOL, section);
}

void read_skill_section(struct decoder *decoder, const cJSON *value, void *section)
{
    read_section(decoder, value, CDP_SKILL, section);
}

struct span section_first_block(const struct section *section)
{
    if (section->rules.len && section->rules.items[0].tier == CDP_BLOCKED)
        return section->rules.items[0].written.span;
    return section->fallback.value == CDP_BLOCKED ? section->fallback.span : NOWHERE;
}
