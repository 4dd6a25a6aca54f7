/* The JSON Schemas that editors get say what the tables of fields say. */
#include <stdlib.h>

#include "compiler/policy/settings.h"
#include "compiler/read/descriptors.h"
#include "support/file.h"
#include "tests/unit/harness.h"

static const cJSON *load(const char *path)
{
    struct str text = {0};
    struct tree_faults faults = {0};
    CU_ASSERT_FATAL(!file_read(&test_arena, path, SIZE_MAX, &text));
    const cJSON *root =
        tree_parse(&test_arena, span_of(source_new(&test_arena, path, text), text), NULL, &faults);
    CU_ASSERT_PTR_NOT_NULL_FATAL(root);
    return root;
}

/* Goes through references, arrays and maps to the schema that lists properties. */
static const cJSON *record_schema(const cJSON *root, const cJSON *schema)
{
    while (schema && !node_member(schema, "properties")) {
        struct str reference = node_text(node_member(schema, "$ref"));
        const cJSON *items = node_member(schema, "items");
        if (str_skip(&reference, "#/$defs/"))
            schema = node_member(node_member(root, "$defs"), reference.ptr);
        else
            schema = items ? items : node_member(schema, "additionalProperties");
    }
    return schema;
}

static unsigned long number_at(const cJSON *schema, const char *key)
{
    const cJSON *number = node_member(schema, key);
    return number ? strtoul(span_text(node_span(number)).ptr, NULL, 10) : (unsigned long)-1;
}

static void compare_values(const cJSON *schema, const struct field *field)
{
    const cJSON *words = node_member(schema, "enum");
    unsigned count = 0;
    for (; (field->type == FIELD_ENUM || field->type == FIELD_WORD) && *field_word(field, count); count++)
        ASSERT_TEXT(node_text(cJSON_GetArrayItem(words, (int)count)), field_word(field, count));
    CU_ASSERT_EQUAL(cJSON_GetArraySize(words), count);
    if (field->type == FIELD_COUNT)
        CU_ASSERT(number_at(schema, "minimum") == field->least &&
                  number_at(schema, "maximum") == field->most);
}

static void compare(const cJSON *root, const cJSON *schema, const struct field *fields, bool required,
                    int wrappers)
{
    const cJSON *record = record_schema(root, schema), *properties = node_member(record, "properties");
    int count = 0;
    for (const struct field *field = fields; field->key; field++, count++) {
        const cJSON *property = cJSON_GetArrayItem(properties, count);
        ASSERT_TEXT(property ? node_key(property) : STR(""), field->key);
        if (required)
            ASSERT_TEXT(node_text(cJSON_GetArrayItem(node_member(record, "required"), count)), field->key);
        compare_values(property, field);
        if (field->fields)
            compare(root, property, field->fields, required, 0);
    }
    CU_ASSERT_EQUAL(cJSON_GetArraySize(properties), count + wrappers);
    CU_ASSERT(cJSON_IsFalse(node_member(record, "additionalProperties")));
}

static void the_descriptor_schema_is_in_step(void)
{
    const cJSON *root = load(PROJECT_FOLDER "/schemas/descriptor.schema.json");
    compare(root, root, descriptor_fields, true, 0);
}

static void the_policy_schema_is_in_step(void)
{
    const cJSON *root = load(PROJECT_FOLDER "/schemas/policy.schema.json");
    compare(root, root, setting_fields, false, 2); /* config and dsh-cdp-metadata */
}

CU_TestInfo tests[] = {
    TEST(the_descriptor_schema_is_in_step),
    TEST(the_policy_schema_is_in_step),
    CU_TEST_INFO_NULL,
};
