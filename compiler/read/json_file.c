/* From a path to a tree or to diagnostics. */
#include "compiler/read/json_file.h"

void report_tree_faults(struct diags *diags, const struct tree_faults *faults, enum check syntax,
                        enum check repeat)
{
    for (size_t i = 0; i < faults->len; i++) {
        const struct tree_fault *fault = &faults->items[i];
        enum check check = fault->earlier.source ? repeat : syntax;
        diag_report(diags, fault->over_limit ? CHECK_LIMIT : check, fault->span, "%s", fault->message);
        if (fault->earlier.source)
            diag_note(diags, fault->earlier, "the first is here");
        else
            diag_note_lookalikes(diags, fault->span);
    }
}

const cJSON *json_file_read(struct files *files, struct arena *scratch, const char *path,
                            enum file_class class, const char *const *opaque)
{
    struct source *source = files_read(files, path, class);
    if (!source)
        return NULL;
    struct tree_faults faults = {0};
    const cJSON *tree = tree_parse(scratch, span_of(source, source->text), opaque, &faults);
    if (!tree && files_check_text(files, source, CHECK_ENCODING))
        report_tree_faults(files->diags, &faults, CHECK_SYNTAX, CHECK_DUPLICATE_KEY);
    return tree;
}

struct str node_keep_text(struct arena *arena, const cJSON *item)
{
    struct str text = node_text(item);
    if (!text.len)
        return STR("");
    struct str written = str_take(str_drop(span_text(node_span(item)), 1), text.len);
    return str_equal(written, text) ? written : str_copy(arena, text);
}
