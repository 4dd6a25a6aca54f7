/* Planning the moves, finding the section that decides them, editing it, and checking what comes out. */
#include "compiler/edit/set_tier.h"

#include "compiler/diag/fuzzy.h"
#include "compiler/edit/document.h"
#include "compiler/policy/cordis.h"
#include "compiler/policy/move.h"
#include "compiler/read/yaml_tree.h"

/* What is to happen to `tools`, or to `skills`. */
struct change {
    const char *key;
    const struct ruling *ruling;
    cdp_tier tier;
    struct map removals; /* The rules' texts. */
    struct phrases additions;
};

static void report_obstacle(struct diags *diags, struct str id, cdp_tier tier, const struct rule *obstacle)
{
    const char *wanted = cdp_spell(CDP_TIERS, tier), *kept = cdp_spell(CDP_TIERS, obstacle->tier);
    if (obstacle->written.span.source)
        diag_report(diags, CHECK_CANNOT_EDIT, obstacle->written.span,
                    "'%.*s' cannot be made %s: '%.*s' keeps it %s", STR_ARG(id), wanted,
                    STR_ARG(obstacle->written.text), kept);
    else
        diag_report(diags, CHECK_CANNOT_EDIT, NOWHERE, "'%.*s' cannot be made %s: %.*s", STR_ARG(id), wanted,
                    STR_ARG(obstacle->written.text));
}

static bool plan(const struct build *build, const struct ids *ids, struct change changes[2])
{
    const struct capabilities *capabilities = &build->registry.capabilities;
    struct mover *mover = mover_new(build->arena, capabilities, build->chosen);
    for (size_t i = 0; i < ids->len; i++) {
        const struct capability *capability = &capabilities->items[ids->items[i]];
        struct change *change = &changes[capability->kind == CDP_SKILL];
        struct move move = move_plan(mover, ids->items[i], change->tier);
        if (move.obstacle)
            report_obstacle(build->diags, capability->id, change->tier, move.obstacle);
        for (size_t r = 0; r < move.removals.len; r++)
            map_add(&change->removals, move.removals.items[r]->written.text, 0);
        if (move.name.len)
            VEC_PUSH(build->arena, &change->additions, (struct phrase){.text = move.name});
    }
    return !build->diags->errors;
}

static const cJSON *member_called(const cJSON *mapping, const char *key)
{
    const cJSON *member = cJSON_IsObject(mapping) ? mapping->child : NULL;
    while (member && !fuzzy_same(node_key(member), str_from(key)))
        member = member->next;
    return member;
}

/* The place of a mapping's key, which is added if it is missing. NULL if that, or an earlier edit, failed. */
static const struct place *reach(struct document *document, const struct place *mapping, const char *key,
                                 const char *value)
{
    if (!mapping || !document_commit(document))
        return NULL;
    mapping = document_follow(document, mapping);
    if (!member_called(mapping->node, key)) {
        document_add_key(document, mapping, key, value);
        if (!document_commit(document))
            return NULL;
        mapping = document_follow(document, mapping);
    }
    const cJSON *member = member_called(mapping->node, key);
    return member ? place_in(document->arena, mapping, member) : NULL;
}

static void add_rules(struct document *document, const struct place *section, cdp_tier tier,
                      const struct phrases *rules)
{
    if (!rules->len || !section || !document_commit(document))
        return;
    section = document_follow(document, section);
    const cJSON *list = section_list(section->node, tier);
    const struct place *place = list ? place_in(document->arena, section, list)
                                     : reach(document, section, cdp_spell(CDP_TIERS, tier), NULL);
    if (place)
        document_append(document, place, rules);
}

static bool is_removed(const cJSON *item, const void *removals)
{
    /* In a list, a bare null is a name too. */
    return node_text(item).len && map_get(removals, str_trim(node_text(item))) != MAP_NONE;
}

static void remove_rules(struct document *document, const struct place *section, const struct change *change)
{
    for (const cJSON *list = section->node->child; list; list = list->next) {
        const struct field *field = section_field(node_key(list));
        if (field && field->type == FIELD_LIST && field->offset != change->tier)
            document_remove(document, &(struct place){list, section}, is_removed, &change->removals);
    }
}

/* A profile's section replaces the base's, so a new one starts as a copy. The base's blocks hold anyway. */
static void copy_inherited(struct document *document, const struct place *section,
                           const struct change *change)
{
    const struct section *base = change->ruling->section;
    if (base->fallback.span.source)
        reach(document, section, "default", cdp_spell(CDP_TIERS, base->fallback.value));
    for (cdp_tier tier = CDP_RESIDENT; tier > CDP_BLOCKED; tier--) {
        struct phrases rules = {0};
        for (size_t i = 0; i < base->rules.len; i++) {
            const struct rule *rule = &base->rules.items[i];
            if (rule->tier == tier &&
                (tier == change->tier || map_get(&change->removals, rule->written.text) == MAP_NONE))
                VEC_PUSH(document->arena, &rules, rule->written);
        }
        add_rules(document, section, tier, &rules);
    }
}

/* The mapping that should get a section which no layer gives: one that no later layer replaces. */
static const cJSON *home_for_section(const struct layers *layers)
{
    for (size_t i = layers->len; i--;) {
        const struct layer *layer = layers->items[i];
        const cJSON *config = layer->plugin ? NULL : member_called(layer->node, "config");
        if (!layer->inactive && (!layer->plugin || layer->plugin == PLUGIN_POLICY))
            return config ? config : layer->node;
    }
    return NULL;
}

/* Starts a layer in the last file, which is a patch list or is new. Returns the place of its settings. */
static const struct place *add_layer(struct document *document)
{
    const struct place *root = place_in(document->arena, NULL, document->file.root);
    if (!cJSON_IsArray(root->node))
        return root;
    document_append_mapping(document, root, "id", cordis_row_id(PLUGIN_POLICY));
    if (!document_commit(document))
        return NULL;
    root = document_follow(document, root);
    return reach(document, place_in(document->arena, root, root->node->child->prev), "config", NULL);
}

/* The section to edit, else the mapping that is to hold it, else NULL. */
static const cJSON *starting_node(const struct build *build, const struct change *change, bool *is_section)
{
    const struct settings *settings = &build->policy.settings;
    *is_section = change->ruling->uses && change->ruling->section->node;
    if (*is_section)
        return change->ruling->section->node;
    return build->chosen->base ? settings_profile(settings, build->chosen->profile)->node
                               : home_for_section(&build->policy.layers);
}

/* Takes the sections from the edited files. The other settings stay, with what the command line added. */
static bool decide_again(struct build *build, const struct request *request)
{
    struct settings *settings = &build->policy.settings, kept = *settings;
    build->diags->len = build->diags->warnings = 0; /* They point into text that is gone. */
    policy_decode(build->arena, build->diags, request->root.ptr, &build->policy);
    kept.tools = settings->tools;
    kept.skills = settings->skills;
    kept.profiles = settings->profiles;
    *settings = kept;
    return !build->diags->errors && build_assign(build, request->profile);
}

/* Edits the one of the policy's files that decides the section, and reads the policy again. */
static bool make_change(struct build *build, const struct request *request, const struct change *change)
{
    bool is_section;
    const cJSON *start = starting_node(build, change, &is_section);
    struct policy_file *file = &build->policy.items[build->policy.len - 1];
    while (start && file->source != node_span(start).source)
        file--;
    struct document document = document_open(build->arena, build->diags, *file);
    const struct place *section = start ? place_find(build->arena, file, start) : add_layer(&document);
    if (is_section)
        remove_rules(&document, section, change);
    else
        section = reach(&document, section, change->key, NULL);
    if (!change->ruling->uses)
        copy_inherited(&document, section, change);
    add_rules(&document, section, change->tier, &change->additions);
    if (!document_commit(&document))
        return false;
    *file = document.file;
    return decide_again(build, request);
}

static void start_policy(struct build *build)
{
    struct source *source = source_new(build->arena, POLICY_DEFAULT_PATH, STR(""));
    const cJSON *root =
        yaml_tree_parse(build->arena, span_of(source, source->text), &(struct tree_faults){0});
    VEC_PUSH(build->arena, &build->policy, (struct policy_file){source, root});
}

/* A move in the base may carry over into the profiles. Nothing else may change. */
static void check_tiers(const struct build *build, const struct decisions *before, const struct ids *ids,
                        cdp_tier tier)
{
    const struct capabilities *capabilities = &build->registry.capabilities;
    bool *moved = ARENA_NEW(build->arena, bool, capabilities->len);
    for (size_t i = 0; i < ids->len; i++)
        moved[ids->items[i]] = true;
    for (size_t i = 0; i < build->decision_count; i++) {
        const struct decisions *after = &build->decisions[i];
        for (cdp_id id = 0; id < capabilities->len; id++) {
            cdp_tier expected = moved[id] && after == build->chosen ? tier : decided_tier(&before[i], id);
            bool carried_over = moved[id] && after->base == build->chosen;
            if (decided_tier(after, id) != expected && !carried_over) {
                diag_report(build->diags, CHECK_CANNOT_EDIT, NOWHERE,
                            "the edit would leave '%.*s' %s; change the policy by hand",
                            STR_ARG(capabilities->items[id].id),
                            cdp_spell(CDP_TIERS, decided_tier(after, id)));
                return;
            }
        }
    }
}

bool set_tier(struct build *build, const struct request *request, const struct ids *ids, cdp_tier tier)
{
    const struct decisions *before = build->decisions;
    size_t decision_count = build->decision_count;
    struct change changes[] = {{"tools", .tier = tier, .removals.arena = build->arena},
                               {"skills", .tier = tier, .removals.arena = build->arena}};
    if (!plan(build, ids, changes))
        return false;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (!changes[i].removals.len && !changes[i].additions.len)
            continue;
        if (!build->policy.len)
            start_policy(build);
        changes[i].ruling = ruling_for(build->chosen, i ? CDP_SKILL : CDP_TOOL);
        if (!make_change(build, request, &changes[i]))
            return false;
    }
    if (build->decision_count != decision_count)
        diag_report(build->diags, CHECK_CANNOT_EDIT, NOWHERE,
                    "the edit would change the profiles; change the policy by hand");
    else
        check_tiers(build, before, ids, tier);
    return !build->diags->errors;
}
