/* Reading JSON Schema's keywords into pieces of code. Whatever cannot be enforced becomes unknown. */
#include <stdlib.h>
#include <strings.h>

#include "gen/programs_graph.h"

/* In the order in which they are checked. Refusals look for a node's values in its first instruction, and a
 * reference costs no depth if it is the last. */
enum keyword_id {
    KW_TYPE,
    KW_NULLABLE,
    KW_CONST,
    KW_ENUM,
    KW_MINIMUM,
    KW_MAXIMUM,
    KW_ABOVE,
    KW_BELOW,
    KW_MULTIPLE,
    KW_MIN_LENGTH,
    KW_MAX_LENGTH,
    KW_MIN_ITEMS,
    KW_MAX_ITEMS,
    KW_PREFIX,
    KW_ITEMS,
    KW_LATER_ITEMS,
    KW_UNIQUE,
    KW_CONTAINS,
    KW_MIN_CONTAINS,
    KW_MAX_CONTAINS,
    KW_MIN_KEYS,
    KW_MAX_KEYS,
    KW_PROPERTIES,
    KW_REQUIRED,
    KW_OTHERS,
    KW_KEYS,
    KW_DEPENDENT_KEYS,
    KW_DEPENDENT_SCHEMAS,
    KW_DEPENDENCIES,
    KW_PATTERN,
    KW_FORMAT,
    KW_PATTERN_PROPERTIES,
    KW_UNEVALUATED_ITEMS,
    KW_UNEVALUATED_PROPERTIES,
    KW_DYNAMIC_REF,
    KW_RECURSIVE_REF,
    KW_NOT,
    KW_IF,
    KW_THEN,
    KW_ELSE,
    KW_ANY_OF,
    KW_ONE_OF,
    KW_ALL_OF,
    KW_REF,
    KEYWORD_COUNT
};

#define BIT(id) ((uint64_t)1 << (id))

/* One subschema while it is read. */
struct reading {
    struct graph *graph;
    const struct place *place;
    const cJSON *found[KEYWORD_COUNT]; /* NULL where absent or broken. */
    uint64_t present, broken;
    unsigned excluded, unknown; /* Types. */
};

struct shape {
    bool (*fits)(const cJSON *value);
    const char *name;
};

struct keyword {
    struct str name;
    const struct shape *shape;
    void (*read)(struct reading *reading, enum keyword_id id); /* NULL if another keyword's reads it. */
    cdp_op op;
    unsigned types; /* Those that it looks at. */
};

static const struct keyword keywords[KEYWORD_COUNT];

/* --- Shapes --- */

static struct str written(const cJSON *value)
{
    return span_text(node_span(value));
}

static cdp_decimal decimal_of(const cJSON *number)
{
    return cdp_decimal_of(written(number).ptr, written(number).len);
}

/* 0 for an unknown name. Gemini writes them in capitals. */
static unsigned types_named(const cJSON *name)
{
    static const struct {
        const char *name;
        unsigned types;
    } rows[] = {{"string", CDP_TYPE_STRING},  {"object", CDP_TYPE_OBJECT}, {"null", CDP_TYPE_NULL},
                {"number", CDP_TYPE_NUMBER},  {"array", CDP_TYPE_ARRAY},   {"integer", CDP_TYPE_INTEGER},
                {"boolean", CDP_TYPE_BOOLEAN}};
    struct str text = node_text(name);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text.len == strlen(rows[i].name) && !strcasecmp(text.ptr, rows[i].name))
            return rows[i].types;
    return 0;
}

static bool is_list_of(const cJSON *value, bool (*fits)(const cJSON *))
{
    for (const cJSON *item = value->child; item; item = item->next)
        if (!fits(item))
            return false;
    return cJSON_IsArray(value);
}

static bool is_anything(const cJSON *value)
{
    return value != NULL;
}
static bool is_boolean(const cJSON *value)
{
    return cJSON_IsBool(value);
}
static bool is_string(const cJSON *value)
{
    return cJSON_IsString(value);
}
static bool is_array(const cJSON *value)
{
    return cJSON_IsArray(value);
}
static bool is_object(const cJSON *value)
{
    return cJSON_IsObject(value);
}
static bool is_number(const cJSON *value)
{
    return cJSON_IsNumber(value) && node_span(value).len < CDP_MAX_ARGS;
}
static bool is_schema(const cJSON *value)
{
    return is_object(value) || is_boolean(value);
}
static bool is_schemas(const cJSON *value)
{
    return is_array(value) && value->child;
}
static bool is_items(const cJSON *value)
{
    return is_schema(value) || is_array(value);
}
static bool is_strings(const cJSON *value)
{
    return is_list_of(value, is_string);
}
static bool is_limit(const cJSON *value)
{
    return is_number(value) || is_boolean(value);
}
static bool is_divisor(const cJSON *value)
{
    return is_number(value) && decimal_of(value).sign > 0;
}
static bool is_type(const cJSON *value)
{
    return types_named(value) != 0;
}
static bool is_types(const cJSON *value)
{
    return is_type(value) || (value->child && is_list_of(value, is_type));
}
static bool is_count(const cJSON *value)
{
    return is_number(value) && decimal_of(value).sign >= 0 && cdp_decimal_is_whole(decimal_of(value));
}

static const struct shape
    anything = {is_anything, "a value"},
    a_boolean = {is_boolean, "true or false"}, a_string = {is_string, "a string"},
    an_array = {is_array, "an array"}, an_object = {is_object, "an object"},
    a_number = {is_number, "a number"}, a_limit = {is_limit, "a number"},
    a_divisor = {is_divisor, "a number above 0"}, a_count = {is_count, "a whole number, 0 or more"},
    a_schema = {is_schema, "a schema: an object, true or false"},
    schemas = {is_schemas, "an array of one or more schemas"},
    item_schemas = {is_items, "a schema or an array of schemas"},
    strings = {is_strings, "an array of strings"},
    type_names = {is_types, "string, number, integer, boolean, object, array or null, or an array of these"};

/* --- Pieces and notes --- */

static void add(struct reading *reading, enum piece_kind kind, uint32_t number)
{
    VEC_PUSH(reading->graph->arena, &reading->graph->pieces, (struct piece){.kind = kind, .number = number});
}

static void add_text(struct reading *reading, enum piece_kind kind, struct str text)
{
    VEC_PUSH(reading->graph->arena, &reading->graph->pieces, (struct piece){.kind = kind, .text = text});
}

static void add_name(struct reading *reading, struct span string)
{
    add_text(reading, PIECE_NAME, str_drop(span_text(string), 1));
}

static const struct place *place_of(const struct reading *reading, enum keyword_id id)
{
    return place_new(reading->graph, reading->place, reading->found[id], 0);
}

static void add_schema(struct reading *reading, enum piece_kind kind, const struct place *place)
{
    add(reading, kind, graph_subschema(reading->graph, place));
}

/* Adds the schema under a keyword. If that is absent, anything fits. */
static void add_schema_of(struct reading *reading, enum piece_kind kind, enum keyword_id id)
{
    if (reading->found[id])
        add_schema(reading, kind, place_of(reading, id));
    else if (reading->broken & BIT(id))
        add(reading, kind, UNKNOWN_SUBSCHEMA);
    else
        add(reading, PIECE_NUMBER, CDP_ANYTHING);
}

static void add_schemas_of(struct reading *reading, enum piece_kind kind, enum keyword_id id)
{
    const struct place *list = place_of(reading, id);
    uint32_t index = 0;
    for (const cJSON *item = list->json->child; item; item = item->next) {
        if (id == KW_ALL_OF)
            add(reading, PIECE_OP, CDP_OP_ALSO);
        add_schema(reading, kind, place_new(reading->graph, list, item, index++));
    }
}

/* Notes that a keyword is not enforced. From here on it counts as a broken one does. */
static void give_up(struct reading *reading, enum keyword_id id, const char *reason)
{
    graph_note(reading->graph, place_of(reading, id), false, "'%s' is not enforced%s", keywords[id].name.ptr,
               reason);
    reading->unknown |= keywords[id].types;
    reading->broken |= BIT(id);
    reading->found[id] = NULL;
}

/* --- Values --- */

static void read_unenforced(struct reading *reading, enum keyword_id id)
{
    give_up(reading, id, "");
}

static void read_type(struct reading *reading, enum keyword_id id)
{
    unsigned types = types_named(reading->found[id]);
    for (const cJSON *name = reading->found[id]->child; name; name = name->next)
        types |= types_named(name);
    reading->excluded = CDP_ALL_TYPES & ~types;
}

/* OpenAPI's versions and their readers differ on whether null must still fit the other keywords. */
static void read_nullable(struct reading *reading, enum keyword_id id)
{
    if (!cJSON_IsTrue(reading->found[id]))
        return;
    reading->excluded &= ~(unsigned)CDP_TYPE_NULL;
    if (reading->present & (BIT(KW_CONST) | BIT(KW_ENUM)) || reading->present >= BIT(KW_NOT))
        add(reading, PIECE_OP, CDP_OP_NULLABLE);
}

static bool holds_huge_number(const cJSON *value)
{
    for (const cJSON *item = value->child; item; item = item->next)
        if (holds_huge_number(item))
            return true;
    return cJSON_IsNumber(value) &&
           (!is_number(value) || labs(decimal_of(value).exponent) > CDP_HUGE_EXPONENT / 4);
}

/* Leaves out the values that `type` forbids, so that no refusal offers one. */
static void read_values(struct reading *reading, enum keyword_id id)
{
    const cJSON *keyword = reading->found[id];
    bool started = false;
    if (holds_huge_number(keyword)) {
        give_up(reading, id, " with so large an exponent");
        return;
    }
    for (const cJSON *item = id == KW_ENUM ? keyword->child : keyword; item;
         item = id == KW_ENUM ? item->next : NULL) {
        struct str text = json_minify(reading->graph->arena, written(item));
        cdp_json first = cdp_json_scan(text.ptr, text.ptr + text.len);
        if (!cdp_type_fits(&first, reading->excluded))
            continue;
        if (!started)
            add(reading, PIECE_OP, CDP_OP_ENUM);
        add_text(reading, PIECE_VALUE, text);
        started = true;
    }
    if (!started)
        reading->excluded =
            cJSON_IsTrue(reading->found[KW_NULLABLE]) ? CDP_NOTHING - CDP_TYPE_NULL : CDP_NOTHING;
}

/* In draft 4 and OpenAPI 3.0, "exclusiveMinimum": true qualifies "minimum". */
static void read_bound(struct reading *reading, enum keyword_id id)
{
    const cJSON *bound = reading->found[id];
    enum keyword_id exclusive = id == KW_MINIMUM ? KW_ABOVE : id == KW_MAXIMUM ? KW_BELOW : id;
    if (cJSON_IsBool(bound))
        return;
    if (holds_huge_number(bound)) {
        give_up(reading, id, " with so large an exponent");
    } else if (id == KW_MULTIPLE && decimal_of(bound).count > CDP_DIVISOR_DIGITS) {
        give_up(reading, id, " with so many digits");
    } else {
        add(reading, PIECE_OP, keywords[cJSON_IsTrue(reading->found[exclusive]) ? exclusive : id].op);
        add_text(reading, PIECE_TEXT, written(bound));
    }
}

/* No text that is checked holds CDP_MAX_ARGS of anything, so larger counts need not be told apart. */
static uint32_t count_of(const struct reading *reading, enum keyword_id id, uint32_t otherwise)
{
    int64_t count = CDP_MAX_ARGS;
    if (!reading->found[id])
        return otherwise;
    cdp_decimal_to_integer(decimal_of(reading->found[id]), &count);
    return count < CDP_MAX_ARGS ? (uint32_t)count : CDP_MAX_ARGS;
}

static void read_count(struct reading *reading, enum keyword_id id)
{
    add(reading, PIECE_OP, keywords[id].op);
    add(reading, PIECE_NUMBER, count_of(reading, id, 0));
}

/* --- Arrays --- */

/* Draft 7 has `items` for prefixItems, and then additionalItems for `items`. */
static void read_items(struct reading *reading, enum keyword_id id)
{
    bool is_tuple = cJSON_IsArray(reading->found[id]);
    if (id == KW_ITEMS && reading->present & BIT(KW_PREFIX) && (is_tuple || !reading->found[KW_PREFIX])) {
        give_up(reading, id, " beside this 'prefixItems'");
        return;
    }
    if (id == KW_ITEMS && reading->found[KW_PREFIX])
        return;
    add(reading, PIECE_OP, CDP_OP_ITEMS);
    if (id == KW_PREFIX && cJSON_IsArray(reading->found[KW_ITEMS]))
        add(reading, PIECE_NUMBER, CDP_ANYTHING);
    else
        add_schema_of(reading, PIECE_INNER, id == KW_ITEMS && is_tuple ? KW_LATER_ITEMS : KW_ITEMS);
    if (is_tuple)
        add_schemas_of(reading, PIECE_INNER, id);
}

static void read_unique(struct reading *reading, enum keyword_id id)
{
    if (cJSON_IsTrue(reading->found[id]))
        add(reading, PIECE_OP, CDP_OP_UNIQUE);
}

static void read_contains(struct reading *reading, enum keyword_id id)
{
    add(reading, PIECE_OP, CDP_OP_CONTAINS);
    add_schema_of(reading, PIECE_INNER, id);
    add(reading, PIECE_NUMBER, count_of(reading, KW_MIN_CONTAINS, !(reading->broken & BIT(KW_MIN_CONTAINS))));
    add(reading, PIECE_NUMBER, count_of(reading, KW_MAX_CONTAINS, UINT32_MAX));
}

/* --- Objects --- */

/* A property with a few fixed values often tells alternatives apart. Checking those first spares a wrong
 * alternative the descent into other members, which in a recursive schema would take exponential time. */
static void add_tags(struct reading *reading, const struct place *properties)
{
    bool started = false;
    for (const cJSON *item = properties->json->child; item; item = item->next) {
        if (!node_member(item, "const") && !node_member(item, "enum"))
            continue;
        if (!started) {
            add(reading, PIECE_OP, CDP_OP_MEMBERS);
            add(reading, PIECE_NUMBER, 0);
            add(reading, PIECE_NUMBER, CDP_ANYTHING);
        }
        started = true;
        add_name(reading, node_key_span(item));
        add_schema(reading, PIECE_INNER, place_new(reading->graph, properties, item, 0));
    }
}

/* Adds the properties that are in `required`, marking them there, or those that are not. */
static void add_properties(struct reading *reading, const struct place *properties, struct map *required,
                           bool wanted)
{
    for (const cJSON *item = properties ? properties->json->child : NULL; item; item = item->next) {
        if ((map_get(required, node_key(item)) != MAP_NONE) != wanted)
            continue;
        if (wanted)
            map_entry(required, node_key(item))->value = true;
        add_name(reading, node_key_span(item));
        add_schema(reading, PIECE_INNER, place_new(reading->graph, properties, item, 0));
    }
}

/* One instruction serves properties, required and additionalProperties. The first of them adds it. */
static void read_members(struct reading *reading, enum keyword_id id)
{
    const struct place *properties = id == KW_PROPERTIES ? place_of(reading, id) : NULL;
    const cJSON *names = reading->found[KW_REQUIRED] ? reading->found[KW_REQUIRED]->child : NULL;
    struct map required = {.arena = reading->graph->arena};
    if (id != KW_PROPERTIES &&
        (reading->found[KW_PROPERTIES] || (id == KW_OTHERS && reading->found[KW_REQUIRED])))
        return;
    if (reading->found[KW_OTHERS] && reading->present & BIT(KW_PATTERN_PROPERTIES))
        give_up(reading, KW_OTHERS, " beside 'patternProperties'");
    else if (reading->found[KW_OTHERS] && reading->broken & BIT(KW_PROPERTIES))
        give_up(reading, KW_OTHERS, " beside this 'properties'");
    if (properties && reading->place->parent)
        add_tags(reading, properties);
    for (const cJSON *name = names; name; name = name->next)
        map_add(&required, node_text(name), false);
    add(reading, PIECE_OP, CDP_OP_MEMBERS);
    add(reading, PIECE_NUMBER, (uint32_t)required.len);
    add_schema_of(reading, PIECE_INNER, KW_OTHERS);
    add_properties(reading, properties, &required, true);
    for (const cJSON *name = names; name; name = name->next) {
        if (map_get(&required, node_text(name)))
            continue;
        map_entry(&required, node_text(name))->value = true;
        add_name(reading, node_span(name));
        add_schema_of(reading, PIECE_INNER, KW_OTHERS);
    }
    add_properties(reading, properties, &required, false);
}

static void read_dependents(struct reading *reading, enum keyword_id id)
{
    struct graph *graph = reading->graph;
    const struct place *dependents = place_of(reading, id);
    for (const cJSON *item = dependents->json->child; item; item = item->next) {
        uint32_t schema = graph_subschema(graph, place_new(graph, dependents, item, 0));
        graph->schemas.items[schema].lists_keys =
            id == KW_DEPENDENT_KEYS || (id == KW_DEPENDENCIES && is_array(item));
        add(reading, PIECE_OP, CDP_OP_DEPENDENT);
        add_name(reading, node_key_span(item));
        add(reading, PIECE_SAME, schema);
    }
}

/* --- Other schemas --- */

static void read_one_schema(struct reading *reading, enum keyword_id id)
{
    add(reading, PIECE_OP, keywords[id].op);
    add_schema_of(reading, id == KW_KEYS ? PIECE_INNER : PIECE_SAME, id);
}

static void read_if(struct reading *reading, enum keyword_id id)
{
    if (!(reading->present & (BIT(KW_THEN) | BIT(KW_ELSE))))
        return;
    read_one_schema(reading, id);
    add(reading, PIECE_OP, CDP_OP_THEN_ELSE);
    add_schema_of(reading, PIECE_SAME, KW_THEN);
    add_schema_of(reading, PIECE_SAME, KW_ELSE);
}

static void read_schemas(struct reading *reading, enum keyword_id id)
{
    if (id != KW_ALL_OF)
        add(reading, PIECE_OP, keywords[id].op);
    add_schemas_of(reading, PIECE_SAME, id);
}

static void read_ref(struct reading *reading, enum keyword_id id)
{
    struct str ref = node_text(reading->found[id]);
    if (!str_is(ref, "#") && !str_starts(ref, "#/")) {
        give_up(reading, id, " unless it is a JSON pointer within the schema");
        return;
    }
    if (reading->place->beneath_id) {
        give_up(reading, id, " beneath an '$id'");
        return;
    }
    const struct place *target = place_of_pointer(reading->graph, ref);
    if (!target || !is_schema(target->json)) {
        graph_note(reading->graph, place_of(reading, id), true, "there is no schema at %.*s",
                   STR_ARG(written(reading->found[id])));
        reading->unknown = CDP_ALL_TYPES;
        return;
    }
    add(reading, PIECE_OP, CDP_OP_ALSO);
    add_schema(reading, PIECE_SAME, target);
}

#define NAME(literal)                                                                                        \
    {                                                                                                        \
        literal, sizeof(literal) - 1                                                                         \
    }

/* clang-format off */
static const struct keyword keywords[KEYWORD_COUNT] = {
    [KW_TYPE]           = {NAME("type"),             &type_names,   read_type,     0,                 CDP_ALL_TYPES},
    [KW_NULLABLE]       = {NAME("nullable"),         &a_boolean,    read_nullable, 0,                 CDP_TYPE_NULL},
    [KW_CONST]          = {NAME("const"),            &anything,     read_values,   0,                 CDP_ALL_TYPES},
    [KW_ENUM]           = {NAME("enum"),             &an_array,     read_values,   0,                 CDP_ALL_TYPES},
    [KW_MINIMUM]        = {NAME("minimum"),          &a_number,     read_bound,    CDP_OP_MINIMUM,    CDP_TYPE_NUMBER},
    [KW_MAXIMUM]        = {NAME("maximum"),          &a_number,     read_bound,    CDP_OP_MAXIMUM,    CDP_TYPE_NUMBER},
    [KW_ABOVE]          = {NAME("exclusiveMinimum"), &a_limit,      read_bound,    CDP_OP_ABOVE,      CDP_TYPE_NUMBER},
    [KW_BELOW]          = {NAME("exclusiveMaximum"), &a_limit,      read_bound,    CDP_OP_BELOW,      CDP_TYPE_NUMBER},
    [KW_MULTIPLE]       = {NAME("multipleOf"),       &a_divisor,    read_bound,    CDP_OP_MULTIPLE,   CDP_TYPE_NUMBER},
    [KW_MIN_LENGTH]     = {NAME("minLength"),        &a_count,      read_count,    CDP_OP_MIN_LENGTH, CDP_TYPE_STRING},
    [KW_MAX_LENGTH]     = {NAME("maxLength"),        &a_count,      read_count,    CDP_OP_MAX_LENGTH, CDP_TYPE_STRING},
    [KW_MIN_ITEMS]      = {NAME("minItems"),         &a_count,      read_count,    CDP_OP_MIN_ITEMS,  CDP_TYPE_ARRAY},
    [KW_MAX_ITEMS]      = {NAME("maxItems"),         &a_count,      read_count,    CDP_OP_MAX_ITEMS,  CDP_TYPE_ARRAY},
    [KW_PREFIX]         = {NAME("prefixItems"),      &an_array,     read_items,    0,                 CDP_TYPE_ARRAY},
    [KW_ITEMS]          = {NAME("items"),            &item_schemas, read_items,    0,                 CDP_TYPE_ARRAY},
    [KW_LATER_ITEMS]    = {NAME("additionalItems"),  &a_schema,     NULL,          0,                 CDP_TYPE_ARRAY},
    [KW_UNIQUE]         = {NAME("uniqueItems"),      &a_boolean,    read_unique,   0,                 CDP_TYPE_ARRAY},
    [KW_CONTAINS]       = {NAME("contains"),         &a_schema,     read_contains, 0,                 CDP_TYPE_ARRAY},
    [KW_MIN_CONTAINS]   = {NAME("minContains"),      &a_count,      NULL,          0,                 CDP_TYPE_ARRAY},
    [KW_MAX_CONTAINS]   = {NAME("maxContains"),      &a_count,      NULL,          0,                 CDP_TYPE_ARRAY},
    [KW_MIN_KEYS]       = {NAME("minProperties"),    &a_count,      read_count,    CDP_OP_MIN_KEYS,   CDP_TYPE_OBJECT},
    [KW_MAX_KEYS]       = {NAME("maxProperties"),    &a_count,      read_count,    CDP_OP_MAX_KEYS,   CDP_TYPE_OBJECT},
    [KW_PROPERTIES]     = {NAME("properties"),       &an_object,    read_members,  0,                 CDP_TYPE_OBJECT},
    [KW_REQUIRED]       = {NAME("required"),         &strings,      read_members,  0,                 CDP_TYPE_OBJECT},

    [KW_OTHERS]            = {NAME("additionalProperties"), &a_schema,  read_members,    0,           CDP_TYPE_OBJECT},
    [KW_KEYS]              = {NAME("propertyNames"),        &a_schema,  read_one_schema, CDP_OP_KEYS, CDP_TYPE_OBJECT},
    [KW_DEPENDENT_KEYS]    = {NAME("dependentRequired"),    &an_object, read_dependents, 0,           CDP_TYPE_OBJECT},
    [KW_DEPENDENT_SCHEMAS] = {NAME("dependentSchemas"),     &an_object, read_dependents, 0,           CDP_TYPE_OBJECT},
    [KW_DEPENDENCIES]      = {NAME("dependencies"),         &an_object, read_dependents, 0,           CDP_TYPE_OBJECT},

    [KW_PATTERN]                = {NAME("pattern"),               &a_string,  read_unenforced, 0, CDP_TYPE_STRING},
    [KW_FORMAT]                 = {NAME("format"),                &a_string,  read_unenforced, 0, CDP_TYPE_STRING | CDP_TYPE_NUMBER},
    [KW_PATTERN_PROPERTIES]     = {NAME("patternProperties"),     &an_object, read_unenforced, 0, CDP_TYPE_OBJECT},
    [KW_UNEVALUATED_ITEMS]      = {NAME("unevaluatedItems"),      &a_schema,  read_unenforced, 0, CDP_TYPE_ARRAY},
    [KW_UNEVALUATED_PROPERTIES] = {NAME("unevaluatedProperties"), &a_schema,  read_unenforced, 0, CDP_TYPE_OBJECT},
    [KW_DYNAMIC_REF]            = {NAME("$dynamicRef"),           &a_string,  read_unenforced, 0, CDP_ALL_TYPES},
    [KW_RECURSIVE_REF]          = {NAME("$recursiveRef"),         &a_string,  read_unenforced, 0, CDP_ALL_TYPES},

    [KW_NOT]    = {NAME("not"),   &a_schema, read_one_schema, CDP_OP_NOT,    CDP_ALL_TYPES},
    [KW_IF]     = {NAME("if"),    &a_schema, read_if,         CDP_OP_IF,     CDP_ALL_TYPES},
    [KW_THEN]   = {NAME("then"),  &a_schema, NULL,            0,             CDP_ALL_TYPES},
    [KW_ELSE]   = {NAME("else"),  &a_schema, NULL,            0,             CDP_ALL_TYPES},
    [KW_ANY_OF] = {NAME("anyOf"), &schemas,  read_schemas,    CDP_OP_ANY_OF, CDP_ALL_TYPES},
    [KW_ONE_OF] = {NAME("oneOf"), &schemas,  read_schemas,    CDP_OP_ONE_OF, CDP_ALL_TYPES},
    [KW_ALL_OF] = {NAME("allOf"), &schemas,  read_schemas,    0,             CDP_ALL_TYPES},
    [KW_REF]    = {NAME("$ref"),  &a_string, read_ref,        0,             CDP_ALL_TYPES},
};
/* clang-format on */

/* --- Whole schemas --- */

/* Other members are annotations. Null means absent, except as a constant. */
static void find_keyword(struct reading *reading, const cJSON *member)
{
    struct str key = node_key(member);
    size_t id = 0;
    while (id < KEYWORD_COUNT && !str_equal(keywords[id].name, key))
        id++;
    if (id == KEYWORD_COUNT || (cJSON_IsNull(member) && id != KW_CONST))
        return;
    reading->present |= BIT(id);
    if (keywords[id].shape->fits(member)) {
        reading->found[id] = member;
        return;
    }
    graph_note(reading->graph, place_new(reading->graph, reading->place, member, 0), true, "'%s' must be %s",
               keywords[id].name.ptr, keywords[id].shape->name);
    reading->broken |= BIT(id);
    reading->unknown |= keywords[id].types;
}

static void read_keywords(struct reading *reading)
{
    for (const cJSON *member = reading->place->json->child; member; member = member->next)
        find_keyword(reading, member);
    /* The old drafts say to ignore these, but many validators do not. */
    if (reading->graph->old_dialect && reading->present & BIT(KW_REF))
        for (enum keyword_id id = 0; id < KW_REF; id++)
            if (reading->found[id] && id != KW_NULLABLE)
                give_up(reading, id, " beside '$ref' in draft 7 and earlier");
    for (enum keyword_id id = 0; reading->present >> id; id++)
        if (reading->found[id] && keywords[id].read)
            keywords[id].read(reading, id);
    if (reading->broken & BIT(KW_NULLABLE))
        reading->excluded &= ~(unsigned)CDP_TYPE_NULL;
}

static void read_subschema(struct graph *graph, size_t position)
{
    struct subschema schema = graph->schemas.items[position];
    struct reading reading = {.graph = graph, .place = schema.place};
    const struct shape *shape = schema.lists_keys ? &strings : &a_schema;
    schema.first_piece = graph->pieces.len;
    if (!schema.place) {
        reading.unknown = CDP_ALL_TYPES;
    } else if (!shape->fits(schema.place->json)) {
        graph_note(graph, schema.place, true, "this must be %s", shape->name);
        reading.unknown = CDP_ALL_TYPES;
    } else if (schema.lists_keys) {
        reading.found[KW_REQUIRED] = schema.place->json;
        read_members(&reading, KW_REQUIRED);
    } else {
        reading.excluded = cJSON_IsFalse(schema.place->json) ? CDP_NOTHING : CDP_ANYTHING;
        read_keywords(&reading);
    }
    if (reading.unknown) {
        add(&reading, PIECE_OP, CDP_OP_UNKNOWN);
        add(&reading, PIECE_NUMBER, reading.unknown);
    }
    schema.excluded = reading.excluded;
    schema.end_piece = graph->pieces.len;
    graph->schemas.items[position] = schema;
}

void graph_read(struct graph *graph, const cJSON *root)
{
    const cJSON *dialect = node_member(root, "$schema");
    graph->old_dialect = str_has(node_text(dialect), "json-schema.org/draft-0");
    graph->root = place_new(graph, NULL, root, 0);
    VEC_PUSH(graph->arena, &graph->schemas, (struct subschema){0});
    graph_subschema(graph, graph->root);
    if (cJSON_IsString(dialect) && !str_has(node_text(dialect), "json-schema.org/")) {
        graph_note(graph, place_new(graph, graph->root, dialect, 0), false,
                   "nothing is enforced under an unknown '$schema'");
        graph->schemas.items[ROOT_SUBSCHEMA].place = NULL;
    }
    /* Reading one adds those that it refers to. */
    for (size_t position = 0; position < graph->schemas.len; position++)
        read_subschema(graph, position);
}
