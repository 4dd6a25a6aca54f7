/* cdpc emit. */
#include <stdio.h>

#include "compiler/commands/commands.h"
#include "compiler/read/lexical.h"
#include "gen/depfile.h"
#include "gen/emit_c.h"
#include "gen/query.h"
#include "support/path.h"

struct outputs {
    struct arena *arena;
    const char *folder;
    VEC(struct file_update);
    struct strs companions; /* The names of those that not every run writes. */
};

static bool is_reserved(struct str name)
{
    static const char words[] = " alignas alignof and asm auto bool break case catch char class const "
                                "constexpr continue default delete do"
                                " double else enum explicit export extern false float for friend goto if "
                                "inline int long main namespace new"
                                " not operator or private protected public register restrict return short "
                                "signed sizeof static struct switch"
                                " template this throw true try typedef typename typeof union unsigned using "
                                "virtual void volatile while ";
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %s ", name.ptr);
    return strstr(words, spaced) || str_is(name, "cdp") || str_starts(name, "cdp_") || str_is(name, "CDP");
}

static bool check_names(struct invocation *invocation, struct str name)
{
    static const char section_bytes[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._,$";
    struct str section = invocation->options.section;
    if (!is_c_identifier(name) || is_reserved(name))
        return usage_error(
            invocation,
            "--name must be a C identifier that is no keyword and does not start with cdp_, not '%s'",
            name.ptr);
    return !section.ptr || strspn(section.ptr, section_bytes) == section.len ||
           usage_error(invocation, "--section takes letters, digits and . _ , $");
}

static void add_output(struct outputs *outputs, struct str name, struct str contents, bool touch)
{
    VEC_PUSH(outputs->arena, outputs,
             (struct file_update){path_join(outputs->arena, outputs->folder, name), contents, touch});
}

static void add_companion(struct outputs *outputs, struct str name, struct str contents)
{
    VEC_PUSH(outputs->arena, &outputs->companions, name);
    add_output(outputs, name, contents, false);
}

/* The first table's catalogue is NAME.EXT, and each further one's NAME.PROFILE.EXT. */
static void add_catalogues(struct outputs *outputs, const struct build *build)
{
    struct phrase setting = build->policy.settings.catalog_file;
    struct str name = setting.span.source ? setting.text : STR("capability-catalog.yaml"),
               stem = path_stem(name);
    for (size_t i = 0; i < build->tables.len && name.len; i++) {
        const cdp_table *table = &build->tables.items[i];
        struct buf text = {.arena = outputs->arena};
        cdp_writer out = query_writer(&text);
        cdp_write_catalog(query_session(outputs->arena, table, 0), &out);
        add_companion(outputs,
                      i ? str_format(outputs->arena, "%.*s.%s%.*s", STR_ARG(stem), cdp_profile(table).ptr,
                                     STR_ARG(str_drop(name, stem.len)))
                        : name,
                      buf_str(&text));
    }
}

/* An output must not land on another, nor on an input. */
static bool check_clashes(const struct outputs *outputs, struct build *build)
{
    struct map paths = {.arena = outputs->arena};
    for (size_t i = 0; i < outputs->len; i++) {
        const char *path = outputs->items[i].path;
        bool repeated = map_add(&paths, str_from(path), i) != MAP_NONE;
        if (repeated || files_was_read(&build->files, path))
            diag_report(build->diags, CHECK_INVALID_SETTING, build->policy.settings.catalog_file.span,
                        "writing '%s' would replace %s", path, repeated ? "another output" : "an input");
    }
    return !build->diags->errors;
}

/* The companions that the earlier source at `path` lists and this run does not write. */
static struct strs stale_companions(const struct outputs *outputs, struct files *files, const char *path)
{
    enum { HEAD_BYTES = 64 * 1024 };
    struct strs listed = emit_c_companions(
        outputs->arena, file_head(path, ARENA_NEW(outputs->arena, char, HEAD_BYTES), HEAD_BYTES));
    struct strs stale = {0};
    for (size_t i = 0; i < listed.len; i++) {
        const char *old = path_join(outputs->arena, outputs->folder, listed.items[i]);
        bool kept =
            str_starts(listed.items[i], "/") || str_has(listed.items[i], "../") || files_was_read(files, old);
        for (size_t o = 0; o < outputs->len; o++)
            kept = kept || !strcmp(outputs->items[o].path, old);
        if (!kept)
            VEC_PUSH(outputs->arena, &stale, str_from(old));
    }
    return stale;
}

void command_emit(struct invocation *invocation)
{
    const struct options *options = &invocation->options;
    struct arena *arena = invocation->arena;
    struct build *build = &invocation->build;
    struct str name = options->name.ptr ? options->name : STR("caps");
    struct outputs outputs = {.arena = arena, .folder = options->output.ptr ? options->output.ptr : "."};
    if (!check_names(invocation, name) || !check_everything(invocation))
        return;
    build->stage = "printing C";
    add_catalogues(&outputs, build);
    struct c_files c =
        emit_c(arena, &build->tables, &(struct c_options){name, options->section, outputs.companions});
    struct str source_name = str_format(arena, "%s.c", name.ptr);
    const char *source_path = path_join(arena, outputs.folder, source_name);
    add_output(&outputs, str_format(arena, "%s.d", name.ptr),
               depfile_text(arena, str_from(source_path), &build->files.dependencies), false);
    add_output(&outputs, str_format(arena, "%s.h", name.ptr), c.header, false);
    /* The source is the build's target. It goes last, so a run that is killed is made again. */
    add_output(&outputs, source_name, c.source, true);
    struct strs stale = stale_companions(&outputs, &build->files, source_path);
    if (!check_clashes(&outputs, build) ||
        !invocation_write(invocation, outputs.folder, outputs.items, outputs.len))
        return;
    for (size_t i = 0; i < stale.len; i++)
        remove(stale.items[i].ptr);
    print_summary(invocation);
}
