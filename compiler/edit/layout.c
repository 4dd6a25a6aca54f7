/* Reading the text between the spans of a tree. */
#include "compiler/edit/layout.h"

#include "compiler/read/yaml_tree.h"

enum { USUAL_INDENT = 2 };

static bool is_space(char byte)
{
    return is_blank(byte) || is_line_end(byte);
}

size_t layout_token(struct str text, size_t at)
{
    while (at < text.len && strchr(" \t\r\n#&!", text.ptr[at])) {
        char first = text.ptr[at++];
        if (first == '#')
            at = line_end(text, at);
        while ((first == '&' || first == '!') && at < text.len && !strchr(" \t\r\n,[]{}", text.ptr[at]))
            at++;
    }
    return at;
}

size_t layout_start(const cJSON *node)
{
    return (node->string ? node_key_span(node) : node_span(node)).offset;
}

size_t layout_end(const cJSON *node)
{
    struct span span = node_span(node);
    while (span.len && is_space(span_text(span).ptr[span.len - 1]))
        span.len--;
    if (span.len || !node->string)
        return span.offset + span.len;
    /* A missing value has no place of its own: its member ends with the colon, if there is one. */
    size_t key_end = node_key_span(node).offset + node_key_span(node).len;
    size_t colon = layout_token(span.source->text, key_end);
    return str_starts(str_drop(span.source->text, colon), ":") ? colon + 1 : key_end;
}

size_t layout_column(struct str text, size_t at)
{
    return at - line_start(text, at);
}

size_t layout_block_column(struct str text, const cJSON *block)
{
    return layout_column(text, cJSON_IsArray(block) ? layout_token(text, node_span(block).offset)
                                                    : layout_start(block->child));
}

bool layout_starts_line(struct str text, size_t at)
{
    while (at && is_blank(text.ptr[at - 1]))
        at--;
    return !at || is_line_end(text.ptr[at - 1]);
}

bool layout_in_flow(const struct place *place)
{
    return place->parent && yaml_is(place->parent->node, YAML_IS_FLOW);
}

size_t layout_nested_column(struct str text, const struct place *place, bool list)
{
    size_t column = layout_column(text, layout_start(place->node));
    /* The nearest block of the same kind shows how far this file indents. */
    for (const struct place *around = place->parent; around; around = around->parent) {
        for (const cJSON *model = around->node->child; model; model = model->next) {
            if (!model->string || !model->child || cJSON_IsArray(model) != list ||
                yaml_is(model, YAML_IS_FLOW | YAML_IS_ALIAS))
                continue;
            size_t inner = layout_block_column(text, model);
            size_t outer = layout_column(text, layout_start(model));
            if (inner >= outer)
                return column + inner - outer;
        }
    }
    return list ? layout_nested_column(text, place, false) : column + USUAL_INDENT;
}

/* Erases the punctuation in a stretch that holds no scalar. */
static void erase_punctuation(struct splices *splices, size_t at, size_t end)
{
    for (; at < end; at++) {
        if (splices->text.ptr[at] == '#')
            at = line_end(splices->text, at);
        else if (!is_space(splices->text.ptr[at]))
            splice_erase(splices, at, at + 1);
    }
}

/* A scalar that starts with | or > may have a comment on that line. */
static void erase_scalar(struct splices *splices, size_t at, size_t end)
{
    size_t first = layout_token(splices->text, at);
    size_t body =
        first < end && strchr("|>", splices->text.ptr[first]) ? line_end(splices->text, first) : first;
    erase_punctuation(splices, at, body < end ? body : end);
    splice_erase(splices, body, end);
}

void layout_erase(struct document *document, const cJSON *node)
{
    size_t at = node_span(node).offset;
    if (yaml_is(node, YAML_IS_ALIAS) || !document_owns(document, &(struct place){node, NULL}) ||
        node->valuestring) {
        erase_scalar(&document->splices, at, layout_end(node));
        return;
    }
    for (const cJSON *child = node->child; child; child = child->next) {
        erase_punctuation(&document->splices, at, node_span(child).offset);
        layout_erase(document, child);
        at = layout_end(child);
    }
    erase_punctuation(&document->splices, at, layout_end(node));
}

void layout_replace(struct document *document, const cJSON *node, struct str text)
{
    struct splices *splices = &document->splices;
    struct span key = node_key_span(node), value = node_span(node);
    size_t at = key.offset + key.len, colon = layout_token(splices->text, at);
    if (str_starts(str_drop(splices->text, colon), ":"))
        at = colon + 1;
    else
        splice_insert(splices, at, STR(":"));
    layout_erase(document, node);
    if (str_starts(text, "\n"))
        splice_insert(splices, line_end(splices->text, at), text);
    else if (value.len && value.offset < line_end(splices->text, at))
        splice_insert(splices, value.offset, text);
    else if (str_starts(str_drop(splices->text, at), " ,"))
        splice_insert(splices, at + 1, text);
    else
        splice_insert(splices, at, str_format(document->arena, " %.*s", STR_ARG(text)));
}
