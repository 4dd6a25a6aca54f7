/* Escaping and aligning text for terminals, and handing it to cJSON. */
#include "compiler/diag/display.h"

#include <utf8proc.h>

/* Takes one character from *text; or one bad byte, returned negated. */
static int32_t take_character(struct str *text)
{
    int32_t code = (unsigned char)text->ptr[0];
    utf8proc_ssize_t len =
        code < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)text->ptr, (utf8proc_ssize_t)text->len, &code);
    if (len < 0)
        code = -(unsigned char)text->ptr[0];
    *text = str_drop(*text, len < 0 ? 1 : (size_t)len);
    return code;
}

static bool is_hidden(int32_t code)
{
    enum { ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };
    utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_CF)
        return code != ZERO_WIDTH_JOINER && code != ZERO_WIDTH_NON_JOINER;
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

size_t display_text(struct buf *out, struct str text)
{
    size_t width = 0;
    while (text.len) {
        const char *start = text.ptr;
        size_t before = out->len;
        int32_t code = take_character(&text);
        if (code >= 0x80 && !is_hidden(code)) {
            buf_add(out, (struct str){start, (size_t)(text.ptr - start)});
            width += (size_t)utf8proc_charwidth(code);
            continue;
        }
        if (code == '\t' || (code >= ' ' && code < 0x7F))
            buf_byte(out, code == '\t' ? ' ' : (unsigned)code);
        else if (code < 0)
            buf_printf(out, "<%02X>", (unsigned)-code);
        else
            buf_printf(out, "<U+%04X>", (unsigned)code);
        width += out->len - before;
    }
    return width;
}

void display_line(struct buf *out, struct str text)
{
    display_text(out, text);
    buf_byte(out, '\n');
}

void display_table(struct buf *out, const struct strs *cells, size_t columns)
{
    enum { GAP = 2 };
    size_t *widths = ARENA_NEW(out->arena, size_t, columns), start = out->len;
    for (size_t i = 0; i < cells->len; i++) {
        size_t width = display_text(out, cells->items[i]);
        widths[i % columns] = width > widths[i % columns] ? width : widths[i % columns];
        out->len = start;
    }
    for (size_t i = 0, padding = 0; i < cells->len; i++) {
        if (cells->items[i].len) {
            buf_repeat(out, ' ', padding);
            padding = 0;
        }
        padding += widths[i % columns] + GAP - display_text(out, cells->items[i]);
        if (i % columns == columns - 1) {
            buf_byte(out, '\n');
            padding = 0;
        }
    }
}

cJSON *display_json_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void display_json_text(struct arena *arena, cJSON *object, const char *key, struct str text)
{
    static const char replacement[] = "\uFFFD";
    size_t len = 0;
    for (struct str rest = text; rest.len;)
        len += take_character(&rest) <= 0 ? strlen(replacement) : 0;
    char *clean = ARENA_NEW(arena, char, text.len + len + 1), *end = clean;
    while (text.len) {
        const char *start = text.ptr;
        bool good = take_character(&text) > 0;
        len = good ? (size_t)(text.ptr - start) : strlen(replacement);
        end = (char *)memcpy(end, good ? start : replacement, len) + len;
    }
    cJSON_AddItemToObjectCS(object, key, cJSON_CreateStringReference(clean));
}

void display_json(struct buf *out, cJSON *document, bool indented)
{
    char *text = indented ? cJSON_Print(document) : cJSON_PrintUnformatted(document);
    if (!text)
        arena_out_of_memory();
    buf_puts(out, text);
    buf_byte(out, '\n');
    cJSON_free(text);
    cJSON_Delete(document);
}
