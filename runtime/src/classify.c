/* cdp_classify: the tier of a name that a host learns at run time. */
#include "layout.h"
#include "put.h"
#include "rule.h"

enum { MAX_LATE_ID = 256 };

/* A late name in each of the forms that rules can use. */
struct late_name {
    cdp_subject subject;
    size_t stem_len; /* 0 if its id needs no hash. */
    char safe[CDP_MAX_SAFE_ID], id[MAX_LATE_ID + 1];
};

static bool is_same_tool(const cdp_table *table, cdp_id id, const cdp_subject *tool)
{
    const cdp_entry *entry = &table->entries[id];
    return cdp_text_is(table->text + entry->name, tool->name.ptr, tool->name.len) &&
           cdp_text_is(table->text + entry->server, tool->server.ptr, tool->server.len);
}

static cdp_id find_renamed(const cdp_table *table, const cdp_subject *tool)
{
    const uint32_t *list = table->words + table->renamed;
    for (uint32_t left = *list; left; left--)
        if (is_same_tool(table, *++list, tool))
            return *list;
    return CDP_NONE;
}

/* `list` is the offset of a section's rules. */
static cdp_tier tier_by_rules(const cdp_table *table, uint32_t list, const struct late_name *late)
{
    for (const uint32_t *rule = table->words + list + 1;; rule += CDP_RULE_WORDS) {
        cdp_tier tier = (cdp_tier)rule[CDP_AT_RULE_TIER];
        cdp_pattern pattern = {cdp_text(table, rule[CDP_AT_RULE_SERVER]),
                               cdp_text(table, rule[CDP_AT_RULE_NAME])};
        if (cdp_pattern_matches(&pattern, &late->subject))
            return tier;
        /* A blocked hashed id could be this name's, and blocking errs on the safe side. */
        if (tier == CDP_BLOCKED && late->stem_len && pattern.name.len == late->stem_len + CDP_HASH_DIGITS &&
            !cdp_memcmp(late->safe, pattern.name.ptr, late->stem_len))
            return tier;
    }
}

static bool is_printable(const char *text, size_t len)
{
    for (uint8_t previous = 0; len; len--, previous = (uint8_t)*text++) {
        uint8_t byte = (uint8_t)*text;
        if (byte < ' ' || byte == 0x7F || (previous == 0xC2 && byte < 0xA0))
            return false;
    }
    return true;
}

/* The tier of an unknown name, whose id before it is made safe has `len` bytes. */
static cdp_tier decide_late(const cdp_table *table, struct late_name *late, size_t len)
{
    cdp_subject *subject = &late->subject;
    bool is_tool = subject->server.len;
    subject->names[0] = is_tool ? cdp_slice(late->id, len) : subject->name;
    late->stem_len = is_tool ? cdp_safe_stem(late->id, len, late->safe) : 0;
    /* There is no SHA-256 here. The digits are left as bytes that only a star matches. */
    cdp_memset(late->safe + late->stem_len, 0, CDP_HASH_DIGITS);
    subject->names[1] = cdp_slice(late->safe, late->stem_len + CDP_HASH_DIGITS);
    subject->name_count = late->stem_len ? 2 : 1;
    if (tier_by_rules(table, is_tool ? table->base_rules.tools : table->base_rules.skills, late) ==
        CDP_BLOCKED)
        return CDP_BLOCKED;
    cdp_tier tier = tier_by_rules(table, is_tool ? table->rules.tools : table->rules.skills, late);
    return tier == CDP_ON_DEMAND && cdp_text_is("\10run_code", late->id, len) ? CDP_RESIDENT : tier;
}

cdp_tier cdp_classify(const cdp_table *table, cdp_kind kind, const char *server, size_t server_len,
                      const char *name, size_t name_len)
{
    struct late_name late;
    cdp_subject *subject = &late.subject;
    const char *form = kind == CDP_TOOL ? "mcp__$v__$v" : "skill:$v$v";
    subject->name = cdp_slice(name, name_len);
    subject->server = cdp_slice(server, kind == CDP_TOOL ? server_len : 0);
    cdp_id known = cdp_find(table, name, name_len);
    if (kind > CDP_SKILL)
        return cdp_tier_of(table, known);
    if (kind == CDP_TOOL && (!server_len || cdp_text_is("\10" CDP_BUILT_IN, server, server_len))) {
        if (known != CDP_NONE && table->entries[known].kind != CDP_SKILL)
            return cdp_tier_of(table, known);
        if (!cdp_split_mcp_id(name, name_len, &subject->server, &subject->name))
            form = NULL;
    }
    cdp_writer id = cdp_to_buffer(late.id, sizeof late.id);
    if (form) {
        cdp_print(&id, form, &subject->server, &subject->name);
    } else {
        cdp_put(&id, name, name_len);
        subject->server = cdp_slice(CDP_LITERAL(CDP_BUILT_IN));
    }
    known = id.failed ? CDP_NONE : cdp_find(table, late.id, id.len);
    if (known == CDP_NONE && (!CDP_SHORTCUTS || id.failed || cdp_safe_stem(late.id, id.len, late.safe)))
        known = find_renamed(table, subject);
    /* Another server's tool may have the same id, and then this one cannot be told from it. */
    if (known != CDP_NONE)
        return is_same_tool(table, known, subject) ? cdp_tier_of(table, known) : CDP_BLOCKED;
    return id.failed || !name_len || !is_printable(late.id, id.len) ? CDP_BLOCKED
                                                                    : decide_late(table, &late, id.len);
}
