/* Foretelling every click, so that the page only looks answers up.
 *
 * A move changes one capability alone, so all that a profile needs to know of the base's pending changes is
 * the tier that they leave that capability with. Each profile is therefore decided three times, over bases
 * that give everything one tier, and the page reads the column that applies. */
#include "compiler/menu/menu.h"
#include "compiler/policy/move.h"

enum { TIER_COUNT = CDP_RESIDENT + 1, NO_OBSTACLE = -1 };

/* Positions in "rules". */
struct verdict {
    int rule, obstacles[TIER_COUNT];
};

/* Most capabilities share their rule and their verdict with many others, so each is listed once. */
struct lists {
    struct arena *arena;
    const struct capabilities *capabilities;
    cJSON *rules, *verdicts;
    struct map known_rules, known_verdicts;
    struct buf key;
};

/* Sets *position to where `key` is listed. Returns true if that is the end, where the caller must add it. */
static bool is_new(struct map *known, struct str key, int *position)
{
    uint32_t found = map_get(known, key);
    *position = (int)(found == MAP_NONE ? known->len : found);
    if (found == MAP_NONE)
        map_add(known, str_copy(known->arena, key), known->len);
    return found == MAP_NONE;
}

static int list_rule(struct lists *lists, const struct rule *rule)
{
    struct span span = rule->written.span;
    int position;
    lists->key.len = 0;
    buf_printf(&lists->key, "%d %u %s", (int)rule->tier, span.offset, span.source ? span.source->path : "");
    buf_byte(&lists->key, '\0');
    buf_add(&lists->key, rule->written.text);
    if (!is_new(&lists->known_rules, buf_str(&lists->key), &position))
        return position;
    cJSON *object = display_json_object(lists->rules);
    display_json_text(lists->arena, object, "text", rule->written.text);
    cJSON_AddNumberToObject(object, "tier", rule->tier);
    cJSON_AddStringToObject(object, "rank",
                            rule->form == RULE_IMPLIED ? "implied"
                            : rule->exact              ? "exact"
                                                       : "wildcard");
    menu_add_place(lists->arena, object, "place", span);
    return position;
}

static cJSON *list_verdict(struct lists *lists, const struct verdict *verdict)
{
    int position;
    if (is_new(&lists->known_verdicts, (struct str){(const char *)verdict, sizeof *verdict}, &position)) {
        cJSON *object = display_json_object(lists->verdicts);
        cJSON_AddNumberToObject(object, "rule", verdict->rule);
        cJSON_AddItemToObject(object, "obstacles", cJSON_CreateIntArray(verdict->obstacles, TIER_COUNT));
    }
    return cJSON_CreateNumber(position);
}

/* The verdict on each capability, and then on each meta tool. */
static cJSON *column_of(struct lists *lists, const struct decisions *decisions)
{
    struct arena scratch = {0};
    struct mover *mover = mover_new(&scratch, lists->capabilities, decisions);
    cJSON *column = cJSON_CreateArray();
    for (cdp_id id = 0; id < lists->capabilities->len; id++) {
        struct verdict verdict = {.rule = list_rule(lists, decisions->winners[id])};
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            const struct rule *obstacle = move_plan(mover, id, (cdp_tier)tier).obstacle;
            verdict.obstacles[tier] = obstacle ? list_rule(lists, obstacle) : NO_OBSTACLE;
        }
        cJSON_AddItemToArray(column, list_verdict(lists, &verdict));
    }
    const struct rule *always =
        rule_implied(lists->arena, STR("meta tools are always resident"), NOWHERE, CDP_RESIDENT);
    int fixed = list_rule(lists, always);
    for (int i = 0; i < CDP_META_COUNT; i++)
        cJSON_AddItemToArray(column,
                             list_verdict(lists, &(struct verdict){fixed, {fixed, fixed, NO_OBSTACLE}}));
    arena_free(&scratch);
    return column;
}

/* A profile's column once the base gives `tier` to everything. */
static cJSON *column_over(struct lists *lists, const struct profile *profile, const struct decisions *base,
                          cdp_tier tier)
{
    struct arena scratch = {0};
    const struct rule *pending = rule_implied(&scratch, STR("a pending change to the base"), NOWHERE, tier);
    struct decisions moved = *base;
    moved.winners = ARENA_NEW(&scratch, const struct rule *, lists->capabilities->len);
    for (size_t id = 0; id < lists->capabilities->len; id++)
        moved.winners[id] = decided_tier(base, id) == tier ? base->winners[id] : pending;
    cJSON *column = column_of(lists, decide_over(&scratch, profile, lists->capabilities, &moved));
    arena_free(&scratch);
    return column;
}

static cJSON *add_view(struct arena *arena, cJSON *views, struct str profile)
{
    cJSON *view = display_json_object(views);
    display_json_text(arena, view, "profile", profile);
    return cJSON_AddArrayToObject(view, "columns");
}

void menu_add_views(const struct build *build, cJSON *data)
{
    struct arena *arena = build->arena;
    const struct profiles *profiles = &build->policy.settings.profiles;
    struct lists lists = {arena, &build->registry.capabilities, .known_rules = {.arena = arena},
                          .known_verdicts = {.arena = arena}, .key = {.arena = arena}};
    lists.rules = cJSON_AddArrayToObject(data, "rules");
    lists.verdicts = cJSON_AddArrayToObject(data, "verdicts");
    cJSON *views = cJSON_AddArrayToObject(data, "views"), *columns = add_view(arena, views, STR(""));
    cJSON_AddItemToArray(columns, column_of(&lists, build->decisions));
    for (size_t i = 0; i < profiles->len; i++) {
        columns = add_view(arena, views, profiles->items[i].name.text);
        for (int tier = 0; tier < TIER_COUNT; tier++)
            cJSON_AddItemToArray(columns,
                                 column_over(&lists, &profiles->items[i], build->decisions, (cdp_tier)tier));
    }
    cJSON_AddNumberToObject(data, "firstView", (double)(build->chosen - build->decisions));
}
