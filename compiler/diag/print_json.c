/* Diagnostics for editors and CI: plain JSON, and SARIF 2.1.0. */
#include <ctype.h>

#include "compiler/diag/diag.h"
#include "compiler/diag/display.h"

static const char *severity_name(const struct diagnostic *diagnostic)
{
    return diagnostic->severity == SEVERITY_ERROR ? "error" : "warning";
}

/* `keys` names the line and column of the start, then those of the end. */
static void add_range(struct arena *arena, cJSON *object, struct span span, const char *const keys[4])
{
    struct position start = span_position(arena, span);
    struct position end = span_position(arena, (struct span){span.source, span.offset + span.len, 0});
    const uint32_t values[] = {start.line, start.column, end.line, end.column};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        cJSON_AddNumberToObject(object, keys[i], values[i]);
}

static cJSON *add_message(struct arena *arena, cJSON *array, struct note note)
{
    cJSON *object = display_json_object(array);
    if (note.span.source)
        display_json_text(arena, object, "file", str_from(note.span.source->path));
    if (note.span.source && note.span.source->text.ptr)
        add_range(arena, object, note.span, (const char *const[]){"line", "column", "endLine", "endColumn"});
    display_json_text(arena, object, "message", note.message);
    return object;
}

void diag_print_json(const struct diags *diags, struct buf *out)
{
    cJSON *document = cJSON_CreateObject(), *list = cJSON_AddArrayToObject(document, "diagnostics");
    for (size_t i = 0; i < diags->len; i++) {
        const struct diagnostic *diagnostic = &diags->items[i];
        cJSON *object = add_message(diags->arena, list, (struct note){diagnostic->span, diagnostic->message});
        cJSON_AddStringToObject(object, "severity", severity_name(diagnostic));
        cJSON_AddStringToObject(object, "name", check_name(diagnostic->check));
        cJSON *notes = cJSON_AddArrayToObject(object, "notes");
        for (size_t n = 0; n < diagnostic->notes.len; n++)
            add_message(diags->arena, notes, diagnostic->notes.items[n]);
    }
    display_json(out, document, false);
}

static struct str path_as_uri(struct arena *arena, const char *path)
{
    struct buf uri = {.arena = arena};
    buf_puts(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (isalnum(*at) || strchr("/-._~", *at))
            buf_byte(&uri, *at);
        else
            buf_printf(&uri, "%%%02X", *at);
    }
    return buf_str(&uri);
}

static void add_sarif_place(struct arena *arena, cJSON *location, struct span span)
{
    cJSON *physical = cJSON_AddObjectToObject(location, "physicalLocation");
    display_json_text(arena, cJSON_AddObjectToObject(physical, "artifactLocation"), "uri",
                      path_as_uri(arena, span.source->path));
    if (span.source->text.ptr)
        add_range(arena, cJSON_AddObjectToObject(physical, "region"), span,
                  (const char *const[]){"startLine", "startColumn", "endLine", "endColumn"});
}

static void add_sarif_result(struct arena *arena, cJSON *results, const struct diagnostic *diagnostic)
{
    cJSON *result = display_json_object(results);
    cJSON_AddStringToObject(result, "ruleId", check_name(diagnostic->check));
    cJSON_AddStringToObject(result, "level", severity_name(diagnostic));
    display_json_text(arena, cJSON_AddObjectToObject(result, "message"), "text", diagnostic->message);
    if (diagnostic->span.source)
        add_sarif_place(arena, display_json_object(cJSON_AddArrayToObject(result, "locations")),
                        diagnostic->span);
    cJSON *related = cJSON_AddArrayToObject(result, "relatedLocations");
    for (size_t i = 0; i < diagnostic->notes.len; i++) {
        const struct note *note = &diagnostic->notes.items[i];
        cJSON *location = display_json_object(related);
        cJSON_AddNumberToObject(location, "id", (double)i);
        display_json_text(arena, cJSON_AddObjectToObject(location, "message"), "text", note->message);
        if (note->span.source)
            add_sarif_place(arena, location, note->span);
    }
}

void diag_print_sarif(const struct diags *diags, struct buf *out)
{
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    cJSON_AddStringToObject(document, "version", "2.1.0");
    cJSON *run = display_json_object(cJSON_AddArrayToObject(document, "runs"));
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    cJSON_AddStringToObject(driver, "name", "cdpc");
    cJSON_AddStringToObject(driver, "version", CDPC_VERSION);
    cJSON_AddStringToObject(run, "columnKind", "unicodeCodePoints");
    cJSON *rules = cJSON_AddArrayToObject(driver, "rules"), *results = cJSON_AddArrayToObject(run, "results");
    bool listed[CHECK_COUNT] = {false};
    for (size_t i = 0; i < diags->len; i++) {
        enum check check = diags->items[i].check;
        if (!listed[check])
            cJSON_AddStringToObject(display_json_object(rules), "id", check_name(check));
        listed[check] = true;
        add_sarif_result(diags->arena, results, &diags->items[i]);
    }
    display_json(out, document, false);
}
