/* Tiers, and the fields of an entry. */
#include "base.h"

static const cdp_entry no_entry = {0, 0, 0, 0, 0, 0, 0, 0, 0, CDP_NO_KIND, CDP_IRREVERSIBLE};

static bool is_known(const cdp_table *table, cdp_id id)
{
    return id < table->count + CDP_META_COUNT;
}

static const cdp_entry *any_entry(const cdp_table *table, cdp_id id)
{
    return is_known(table, id) ? &table->entries[id] : &no_entry;
}

cdp_tier cdp_tier_of(const cdp_table *table, cdp_id id)
{
    return is_known(table, id) ? (cdp_tier)table->tiers[id] : CDP_BLOCKED;
}

const cdp_entry *cdp_open_entry(const cdp_table *table, cdp_id id)
{
    return cdp_tier_of(table, id) == CDP_BLOCKED ? &no_entry : &table->entries[id];
}

cdp_id cdp_count(const cdp_table *table)
{
    return table->count;
}

cdp_str cdp_profile(const cdp_table *table)
{
    return cdp_text(table, table->profile);
}

cdp_kind cdp_kind_of(const cdp_table *table, cdp_id id)
{
    return (cdp_kind)any_entry(table, id)->kind;
}

cdp_str cdp_id_of(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, any_entry(table, id)->id);
}

cdp_str cdp_alias_of(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, any_entry(table, id)->alias);
}

cdp_str cdp_name_of(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, any_entry(table, id)->name);
}

cdp_str cdp_server_of(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, any_entry(table, id)->server);
}

cdp_str cdp_description_of(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, cdp_open_entry(table, id)->description);
}

cdp_str cdp_schema_of(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, cdp_open_entry(table, id)->schema);
}

cdp_effect cdp_effect_of(const cdp_table *table, cdp_id id)
{
    return (cdp_effect)cdp_open_entry(table, id)->effect;
}

CDP_SHARED const cdp_entry *skill_entry(const cdp_table *table, cdp_id id)
{
    const cdp_entry *entry = cdp_open_entry(table, id);
    return entry->kind == CDP_SKILL ? entry : &no_entry;
}

cdp_str cdp_when_to_use(const cdp_table *table, cdp_id id)
{
    return cdp_text(table, skill_entry(table, id)->notes);
}

size_t cdp_file_count(const cdp_table *table, cdp_id id)
{
    return table->words[skill_entry(table, id)->detail] / 2;
}

cdp_file cdp_file_at(const cdp_table *table, cdp_id id, size_t index)
{
    const uint32_t *files = table->words + skill_entry(table, id)->detail;
    bool exists = index < files[0] / 2;
    cdp_file file;
    file.path = cdp_text(table, exists ? files[1 + 2 * index] : 0);
    file.text = cdp_text(table, exists ? files[2 + 2 * index] : 0);
    return file;
}
