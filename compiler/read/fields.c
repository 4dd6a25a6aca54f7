/* Reading each type of field, and reporting unknown, repeated and missing keys. */
#include "compiler/read/fields.h"

#include <ctype.h>

#include "compiler/diag/fuzzy.h"
#include "compiler/read/json_file.h"
#include "compiler/read/yaml_tree.h"

static enum check invalid_check(struct decoder *decoder)
{
    decoder->failed = true;
    return decoder->policy ? CHECK_INVALID_SETTING : CHECK_INVALID_FIELD;
}

bool decode_mismatch(struct decoder *decoder, const cJSON *value, const char *what)
{
    if (value->string)
        diag_report(decoder->diags, invalid_check(decoder), node_span(value), "'%s' must be %s",
                    value->string, what);
    else
        diag_report(decoder->diags, invalid_check(decoder), node_span(value), "this must be %s", what);
    if (decoder->policy)
        diag_note_lookalikes(decoder->diags, node_span(value));
    return false;
}

bool decode_expect_object(struct decoder *decoder, const cJSON *value)
{
    if (decoder->policy && cJSON_IsNull(value))
        return false;
    return cJSON_IsObject(value) ||
           decode_mismatch(decoder, value, decoder->policy ? "a mapping of keys to values" : "an object");
}

bool decode_text(struct decoder *decoder, const cJSON *value, struct phrase *phrase)
{
    struct str text = node_text(value);
    if (!value->valuestring)
        return decode_mismatch(decoder, value,
                               decoder->policy ? "text; quote it if it holds ': ', '[' or '{'" : "a string");
    if (!str_trim(text).len || memchr(text.ptr, '\0', text.len))
        return decode_mismatch(decoder, value, "text that is not empty and holds no NUL");
    *phrase = (struct phrase){decoder->policy ? str_trim(text) : node_keep_text(decoder->arena, value),
                              node_span(value)};
    return true;
}

static void decode_item(struct decoder *decoder, const cJSON *item, struct phrases *phrases)
{
    struct phrase phrase;
    bool blank = decoder->policy && cJSON_IsNull(item) && (item->string || !node_text(item).len);
    if (!blank && decode_text(decoder, item, &phrase))
        VEC_PUSH(decoder->arena, phrases, phrase);
}

void decode_list(struct decoder *decoder, const cJSON *value, struct phrases *phrases)
{
    if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next)
            decode_item(decoder, item, phrases);
    } else if (decoder->policy && !cJSON_IsObject(value)) {
        decode_item(decoder, value, phrases);
    } else {
        decode_mismatch(decoder, value, decoder->policy ? "a list" : "an array of strings");
    }
}

const char *field_word(const struct field *field, unsigned index)
{
    if (field->type == FIELD_ENUM)
        return cdp_spell(field->names, index);
    return field->words[index] ? field->words[index] : "";
}

struct str field_words(struct arena *arena, const struct field *field)
{
    struct buf list = {.arena = arena};
    for (unsigned i = 0; *field_word(field, i); i++) {
        if (i)
            buf_puts(&list, *field_word(field, i + 1) ? ", " : " or ");
        buf_puts(&list, field_word(field, i));
    }
    return buf_str(&list);
}

static bool is_spelled(const struct decoder *decoder, struct str text, const char *word)
{
    return decoder->policy ? fuzzy_same(text, str_from(word)) : str_is(text, word);
}

bool decode_word(struct decoder *decoder, struct phrase word, const struct field *field,
                 struct choice *choice)
{
    for (unsigned i = 0; *field_word(field, i); i++) {
        if (is_spelled(decoder, word.text, field_word(field, i))) {
            *choice = (struct choice){i, word.span};
            return true;
        }
    }
    struct nearest nearest;
    nearest_start(&nearest, word.text);
    for (unsigned i = 0; *field_word(field, i); i++)
        nearest_offer(&nearest, str_from(field_word(field, i)));
    diag_report(decoder->diags, invalid_check(decoder), word.span, "'%s' must be %s, not '%.*s'", field->key,
                field_words(decoder->arena, field).ptr, STR_ARG(word.text));
    diag_suggest(decoder->diags, nearest.best);
    return false;
}

static void decode_count(struct decoder *decoder, const cJSON *value, const struct field *field,
                         struct choice *count)
{
    struct str text = node_text(value);
    uint64_t number = 0;
    size_t at = 0;
    for (; at < text.len && number <= UINT32_MAX &&
           (isdigit((unsigned char)text.ptr[at]) || (at && text.ptr[at] == '_'));
         at++)
        if (text.ptr[at] != '_')
            number = number * 10 + (uint64_t)(text.ptr[at] - '0');
    if (at && at == text.len && number >= field->least && number <= field->most)
        *count = (struct choice){(unsigned)number, node_span(value)};
    else
        decode_mismatch(
            decoder, value,
            str_format(decoder->arena, "a whole number from %u to %u", field->least, field->most).ptr);
}

void decode_field(struct decoder *decoder, const cJSON *value, const struct field *field, void *record)
{
    void *target = (char *)record + field->offset;
    struct phrase word;
    if (decoder->policy && cJSON_IsNull(value) && field->type != FIELD_CUSTOM)
        return;
    switch (field->type) {
    case FIELD_GROUP:
        decode_object(decoder, value, field->fields, target);
        break;
    case FIELD_TEXT:
        decode_text(decoder, value, target);
        break;
    case FIELD_LIST:
        decode_list(decoder, value, target);
        break;
    case FIELD_ENUM:
    case FIELD_WORD:
        if (decode_text(decoder, value, &word))
            decode_word(decoder, word, field, target);
        break;
    case FIELD_COUNT:
        decode_count(decoder, value, field, target);
        break;
    case FIELD_FLAG:
        if (!yaml_boolean(value, target))
            decode_mismatch(decoder, value, "true or false");
        break;
    case FIELD_CUSTOM:
        field->read(decoder, value, target);
        break;
    case FIELD_IGNORED:
        break;
    }
}

static void report_unknown_key(struct decoder *decoder, const cJSON *member, const struct field *fields)
{
    struct nearest nearest;
    struct buf known = {.arena = decoder->arena};
    nearest_start(&nearest, node_key(member));
    for (const struct field *field = fields; field->key; field++) {
        nearest_offer(&nearest, str_from(field->key));
        if (field->type != FIELD_IGNORED)
            buf_printf(&known, "%s%s", known.len ? ", " : "", field->key);
    }
    diag_report(decoder->diags, decoder->policy ? CHECK_UNKNOWN_KEY : CHECK_UNKNOWN_FIELD,
                node_key_span(member), "unknown key '%s'", member->string);
    diag_suggest(decoder->diags, nearest.best);
    diag_note_lookalikes(decoder->diags, node_key_span(member));
    if (!nearest.best.len)
        diag_note(decoder->diags, NOWHERE, "the keys here are %s", buf_str(&known).ptr);
}

const struct field *decode_key(struct decoder *decoder, const cJSON *member, const struct field *fields,
                               const cJSON **given)
{
    size_t row = 0;
    while (fields[row].key && !is_spelled(decoder, node_key(member), fields[row].key))
        row++;
    if (fields[row].key && !given[row]) {
        given[row] = member;
        return &fields[row];
    }
    decoder->failed = true;
    if (fields[row].key) {
        diag_report(decoder->diags, CHECK_REPEATED_KEY, node_key_span(member), "'%s' is given twice",
                    fields[row].key);
        diag_note(decoder->diags, node_key_span(given[row]), "the first is here");
    } else {
        report_unknown_key(decoder, member, fields);
    }
    return NULL;
}

void decode_object(struct decoder *decoder, const cJSON *object, const struct field *fields, void *record)
{
    const cJSON *given[MOST_FIELDS] = {NULL};
    if (!decode_expect_object(decoder, object))
        return;
    for (const cJSON *member = object->child; member; member = member->next) {
        const struct field *field = decode_key(decoder, member, fields, given);
        if (field)
            decode_field(decoder, member, field, record);
    }
    for (size_t i = 0; fields[i].key && !decoder->policy; i++) {
        if (given[i])
            continue;
        decoder->failed = true;
        diag_report(decoder->diags, CHECK_MISSING_FIELD,
                    object->string ? node_key_span(object) : node_span(object), "'%s' is missing",
                    fields[i].key);
    }
}
