/* Finding one's way in a document, and going from one version of it to the next. */
#include "compiler/edit/document.h"

#include "compiler/read/yaml_tree.h"

static bool is_json(const cJSON *root)
{
    const cJSON *first = root;
    while (cJSON_IsArray(first) && first->child)
        first = first->child;
    return yaml_is(root, YAML_IS_FLOW) && first->child &&
           scalar_quoting(span_text(node_key_span(first->child))) == QUOTING_DOUBLE;
}

struct document document_open(struct arena *arena, struct diags *diags, struct policy_file file)
{
    return (struct document){arena, diags, file, .splices = {.arena = arena, .text = file.source->text},
                             .least_quoting = is_json(file.root) ? QUOTING_DOUBLE : QUOTING_NONE};
}

bool document_commit(struct document *document)
{
    struct tree_faults faults = {0};
    const char *path = document->file.source->path;
    if (document->failed || (!document->splices.len && !document->splices.erased))
        return !document->failed;
    struct source *source = source_new(document->arena, path, splices_apply(&document->splices));
    source->marked = document->file.source->marked;
    const cJSON *root = yaml_tree_parse(document->arena, span_of(source, source->text), &faults);
    size_t size = source->text.len + (source->marked ? strlen("\uFEFF") : 0);
    document->failed = !root || size > DEFAULT_LIMITS.file_bytes;
    if (!root)
        diag_report(document->diags, CHECK_CANNOT_EDIT, diag_path(document->diags, path),
                    "the YAML near line %u is in a form that cdpc cannot edit; change it by hand",
                    span_position(document->arena, faults.items[0].span).line);
    else if (document->failed)
        diag_report(document->diags, CHECK_LIMIT, diag_path(document->diags, path),
                    "the edit would take the policy over %u bytes; use a wildcard or a default",
                    DEFAULT_LIMITS.file_bytes);
    else
        *document = document_open(document->arena, document->diags, (struct policy_file){source, root});
    return !document->failed;
}

const struct place *place_in(struct arena *arena, const struct place *parent, const cJSON *node)
{
    struct place *place = ARENA_NEW(arena, struct place, 1);
    *place = (struct place){node, parent};
    return place;
}

static const struct place *find_beneath(struct arena *arena, const struct place *place, const cJSON *node)
{
    if (place->node == node)
        return place;
    size_t offset = node_span(node).offset;
    for (const cJSON *child = place->node->child; child; child = child->next) {
        struct span span = node_span(child);
        const struct place *found = span.offset <= offset && offset <= span.offset + span.len
                                        ? find_beneath(arena, place_in(arena, place, child), node)
                                        : NULL;
        if (found)
            return found;
    }
    return NULL;
}

const struct place *place_find(struct arena *arena, const struct policy_file *file, const cJSON *node)
{
    return find_beneath(arena, place_in(arena, NULL, file->root), node);
}

const struct place *document_follow(const struct document *document, const struct place *old)
{
    if (!old->parent)
        return place_in(document->arena, NULL, document->file.root);
    const struct place *parent = document_follow(document, old->parent);
    const cJSON *node = parent->node->child;
    for (const cJSON *sibling = old->parent->node->child; node && sibling != old->node;
         sibling = sibling->next)
        node = node->next;
    /* An edit that went astray is caught when the result is checked. */
    return node ? place_in(document->arena, parent, node) : parent;
}

bool document_owns(struct document *document, const struct place *place)
{
    while (place && !yaml_is(place->node, YAML_IS_SHARED))
        place = place->parent;
    if (place && !document->failed) {
        struct span span = node_span(place->node);
        span.len = 1;
        diag_report(document->diags, CHECK_CANNOT_EDIT, span,
                    "a YAML alias shares this, so an edit would change another place too; write it out in "
                    "each place, or change it by hand");
        document->failed = true;
    }
    return !place;
}
