/* Decoding layers, and laying them over one another. */
#include "compiler/policy/layers.h"

#include "compiler/read/yaml_tree.h"

/* The row that each key belongs to when a plain file gives it: a patch of that row replaces it. */
static const struct {
    const char *key;
    enum plugin plugin;
} owners[] = {
    {"tools", PLUGIN_POLICY},
    {"skills", PLUGIN_POLICY},
    {"metaTools", PLUGIN_POLICY},
    {"catalogFile", PLUGIN_REGISTRY},
    {"summaryMaxChars", PLUGIN_REGISTRY},
    {"maxResults", PLUGIN_REGISTRY},
    {"sources", PLUGIN_METADATA},
    {"validation", PLUGIN_METADATA},
    {"expose", PLUGIN_METADATA},
};

bool layer_check_static(struct diags *diags, const cJSON *node)
{
    if (yaml_is(node, YAML_IS_TAGGED)) {
        diag_report(diags, CHECK_DYNAMIC_VALUE, node_span(node),
                    "a tagged value, such as !!js, cannot be worked out at build time; write the value "
                    "itself, in quotes if it starts with '!'");
        return false;
    }
    bool all_static = true;
    for (const cJSON *child = node->child; child; child = child->next)
        all_static = layer_check_static(diags, child) && all_static;
    return all_static;
}

void layer_read(struct decoder *decoder, const cJSON *config, struct layer *layer)
{
    if (yaml_is(config, YAML_IS_TAGGED))
        layer_check_static(decoder->diags, config);
    else if (decode_expect_object(decoder, config))
        for (const cJSON *member = config->child; member; member = member->next)
            if (layer_check_static(decoder->diags, member))
                settings_read_member(decoder, member, &layer->settings);
}

static struct span first_of(struct span a, struct span b)
{
    return a.source ? a : b;
}

struct span settings_first_block(const struct settings *settings)
{
    struct span span =
        first_of(section_first_block(&settings->tools), section_first_block(&settings->skills));
    for (size_t i = 0; i < settings->profiles.len; i++) {
        const struct profile *profile = &settings->profiles.items[i];
        span = first_of(
            span, first_of(section_first_block(&profile->tools), section_first_block(&profile->skills)));
    }
    return span;
}

static void check_section(struct diags *diags, const struct section *old, const struct section *new,
                          const char *name, struct span layer)
{
    struct span at = new->node ? node_key_span(new->node) : layer;
    if (old->rules.len && old->rules.items[0].tier == CDP_BLOCKED && !new->blocked_key.source) {
        diag_report(diags, CHECK_LOST_BLOCK, at,
                    "this layer drops the blocked list under '%s'; repeat the list, or write 'blocked: []' "
                    "if that is meant",
                    name);
        diag_note(diags, old->blocked_key, "the list is here");
    }
    if (old->fallback.span.source && old->fallback.value == CDP_BLOCKED && !new->fallback.span.source) {
        diag_report(diags, CHECK_LOST_BLOCK, at,
                    "this layer drops 'default: blocked' under '%s'; repeat it, or write 'default: resident' "
                    "if that is meant",
                    name);
        diag_note(diags, old->fallback.span, "it is here");
    }
}

/* Blocks on what descriptors declare reach tools only through bindings. */
static void check_bindings(struct diags *diags, const struct settings *old, const struct settings *new,
                           struct span layer)
{
    const struct rules *rules = &new->tools.rules;
    if (!old->expose.bindings.len || new->expose.bindings_key.source)
        return;
    for (size_t i = 0; i < rules->len && rules->items[i].tier == CDP_BLOCKED; i++) {
        if (rules->items[i].form == RULE_TAG || rules->items[i].form > RULE_EFFECT) {
            diag_report(diags, CHECK_LOST_BLOCK, layer,
                        "this layer drops the bindings that a block needs; repeat them, or write 'bindings: "
                        "{}' if that is meant");
            diag_note(diags, rules->items[i].written.span, "the block is here");
            return;
        }
    }
}

static void check_blocks_kept(struct diags *diags, const struct settings *old, const struct settings *new,
                              struct span layer)
{
    check_section(diags, &old->tools, &new->tools, "tools", layer);
    check_section(diags, &old->skills, &new->skills, "skills", layer);
    check_bindings(diags, old, new, layer);
    for (size_t i = 0; i < new->profiles.len; i++) {
        /* A profile that is gone exposes nothing: its table is gone too. */
        const struct profile *now = &new->profiles.items[i], *before = settings_profile(old, now->name.text);
        if (before) {
            check_section(diags, &before->tools, &now->tools, "tools", now->name.span);
            check_section(diags, &before->skills, &now->skills, "skills", now->name.span);
        }
    }
}

static enum plugin owner_of(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        if (!strcmp(key, owners[i].key))
            return owners[i].plugin;
    return PLUGIN_NONE;
}

static void apply(const struct layer *layer, struct settings *merged, enum plugin *owned_by)
{
    for (size_t row = 0; setting_fields[row].key; row++) {
        const struct field *field = &setting_fields[row];
        if (!layer->settings.given[row] && (!layer->plugin || owned_by[row] != layer->plugin))
            continue;
        memcpy((char *)merged + field->offset, (const char *)&layer->settings + field->offset, field->size);
        merged->given[row] = layer->settings.given[row];
        owned_by[row] = layer->plugin ? layer->plugin : owner_of(field->key);
    }
}

void layers_merge(struct diags *diags, const struct layers *layers, struct settings *merged)
{
    enum plugin owned_by[MOST_FIELDS] = {PLUGIN_NONE};
    *merged = (struct settings){0};
    for (size_t i = 0; i < layers->len; i++) {
        if (layers->items[i]->inactive)
            continue;
        struct settings before = *merged;
        apply(layers->items[i], merged, owned_by);
        check_blocks_kept(diags, &before, merged, layers->items[i]->span);
    }
}
