/* cdp_classify: the tier of a name that a host learns at run time. */
#include "layout.h"
#include "put.h"
#include "rule.h"

enum { MAX_LATE_ID = 256 };

/* A late name in each of the forms that rules can use. */
struct late_name {
    cdp_subject subject;
    cdp_str id, stem;
    char id_bytes[MAX_LATE_ID + 1], safe_bytes[CDP_MAX_SAFE_ID];
};

static bool is_same_tool(const cdp_table *table, cdp_id id, const cdp_subject *tool)
{
    return cdp_equal(cdp_name_of(table, id), tool->name.ptr, tool->name.len) &&
           cdp_equal(cdp_server_of(table, id), tool->server.ptr, tool->server.len);
}

static cdp_id find_renamed(const cdp_table *table, const cdp_subject *tool)
{
    const uint32_t *list = table->words + table->renamed;
    for (uint32_t i = 1; i <= list[0]; i++)
        if (is_same_tool(table, list[i], tool))
            return list[i];
    return CDP_NONE;
}

/* Spells the id as it is before being made safe. Returns false if it does not fit. */
static bool spell_id(struct late_name *late, cdp_kind kind)
{
    const cdp_subject *subject = &late->subject;
    cdp_writer id = cdp_to_buffer(late->id_bytes, sizeof late->id_bytes);
    if (kind == CDP_SKILL) {
        CDP_PUT(&id, "skill:");
    } else if (!cdp_equal(subject->server, CDP_LITERAL(CDP_BUILT_IN))) {
        CDP_PUT(&id, "mcp__");
        cdp_put(&id, subject->server);
        CDP_PUT(&id, "__");
    }
    late->id = id.len ? cdp_slice(late->id_bytes, id.len + subject->name.len) : subject->name;
    cdp_put(&id, subject->name);
    return !id.failed;
}

static void collect_names(struct late_name *late, cdp_kind kind)
{
    cdp_subject *subject = &late->subject;
    size_t stem = kind == CDP_TOOL ? cdp_safe_stem(late->id, late->safe_bytes) : 0;
    late->stem = cdp_slice(late->safe_bytes, stem);
    subject->names[0] = kind == CDP_SKILL ? subject->name : late->id;
    subject->name_count = 1;
    if (stem) {
        /* There is no SHA-256 here. The digits are left as bytes that only a star matches. */
        cdp_memset(late->safe_bytes + stem, 0, CDP_HASH_DIGITS);
        subject->names[subject->name_count++] = cdp_slice(late->safe_bytes, stem + CDP_HASH_DIGITS);
    }
}

/* Whether a rule gives a hashed id that could be this name's. Blocking errs on the safe side. */
static bool may_be_named(const struct late_name *late, cdp_str rule)
{
    return late->stem.len && rule.len == late->stem.len + CDP_HASH_DIGITS &&
           cdp_equal(late->stem, rule.ptr, late->stem.len);
}

static cdp_tier tier_by_rules(const cdp_table *table, cdp_rules rules, cdp_kind kind,
                              const struct late_name *late)
{
    const uint32_t *rule = table->words + (kind == CDP_SKILL ? rules.skills : rules.tools) + 1;
    for (;; rule += CDP_RULE_WORDS) {
        cdp_tier tier = (cdp_tier)rule[CDP_AT_RULE_TIER];
        cdp_pattern pattern;
        pattern.server = cdp_text(table, rule[CDP_AT_RULE_SERVER]);
        pattern.name = cdp_text(table, rule[CDP_AT_RULE_NAME]);
        if (cdp_pattern_matches(&pattern, &late->subject) ||
            (tier == CDP_BLOCKED && may_be_named(late, pattern.name)))
            return tier;
    }
}

static bool is_printable(cdp_str text)
{
    const uint8_t *bytes = (const uint8_t *)text.ptr;
    for (size_t i = 0; i < text.len; i++)
        if (bytes[i] < ' ' || bytes[i] == 0x7F || (i && bytes[i - 1] == 0xC2 && bytes[i] < 0xA0))
            return false;
    return text.len > 0;
}

cdp_tier cdp_classify(const cdp_table *table, cdp_kind kind, const char *server, size_t server_len,
                      const char *name, size_t name_len)
{
    struct late_name late;
    cdp_subject *subject = &late.subject;
    cdp_tier tier;
    subject->name = cdp_slice(name, name_len);
    subject->server = cdp_slice(server, kind == CDP_TOOL ? server_len : 0);
    if (kind != CDP_TOOL && kind != CDP_SKILL)
        return cdp_tier_of(table, cdp_find(table, name, name_len));
    if (kind == CDP_TOOL && (!server_len || cdp_equal(subject->server, CDP_LITERAL(CDP_BUILT_IN)))) {
        cdp_id own = cdp_find(table, name, name_len);
        if (own != CDP_NONE && cdp_kind_of(table, own) != CDP_SKILL)
            return cdp_tier_of(table, own);
        if (!cdp_split_mcp_id(subject->name, &subject->server, &subject->name))
            subject->server = cdp_slice(CDP_LITERAL(CDP_BUILT_IN));
    }
    bool fits = spell_id(&late, kind);
    cdp_id known = fits ? cdp_find(table, late.id.ptr, late.id.len) : CDP_NONE;
    if (known == CDP_NONE && (!CDP_SHORTCUTS || !fits || cdp_safe_stem(late.id, late.safe_bytes)))
        known = find_renamed(table, subject);
    /* Another server's tool may have the same id, and then this one cannot be told from it. */
    if (known != CDP_NONE)
        return is_same_tool(table, known, subject) ? cdp_tier_of(table, known) : CDP_BLOCKED;
    if (!fits || !name_len || !is_printable(late.id))
        return CDP_BLOCKED;
    collect_names(&late, kind);
    if (tier_by_rules(table, table->base_rules, kind, &late) == CDP_BLOCKED)
        return CDP_BLOCKED;
    tier = tier_by_rules(table, table->rules, kind, &late);
    return tier == CDP_ON_DEMAND && cdp_equal(late.id, CDP_LITERAL("run_code")) ? CDP_RESIDENT : tier;
}
