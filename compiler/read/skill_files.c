/* Walking a skill's folder, and deciding which of its other files the Markdown names. */
#include "compiler/read/skill_files.h"

#include <ctype.h>

#include "support/file.h"
#include "support/path.h"

struct candidate {
    struct entry entry;
    struct str path; /* From the skill's folder. */
};

struct walk {
    struct files *files;
    const char *within;
    struct str role;
    struct skill *skill;
    struct {
        VEC(struct candidate);
    } others;
    bool failed;
};

struct source *skill_file_read(struct files *files, const char *path)
{
    struct source *source = files_read(files, path, FILE_SMALL);
    if (!source || !str_has(source->text, "\r"))
        return source;
    struct str text = source->text;
    char *clean = ARENA_NEW(files->arena, char, text.len + 1);
    size_t len = 0;
    for (size_t i = 0; i < text.len; i++)
        if (!str_starts(str_drop(text, i), "\r\n"))
            clean[len++] = (char)(text.ptr[i] == '\r' ? '\n' : text.ptr[i]);
    source->text = (struct str){clean, len};
    return source;
}

static void add_file(struct walk *walk, struct str path, struct source *source)
{
    VEC_PUSH(walk->files->arena, walk->skill,
             (struct skill_file){path, {source->text, span_of(source, source->text)}});
}

static void add_markdown(struct walk *walk, const struct candidate *file)
{
    struct files *files = walk->files;
    struct source *source =
        files_admit(files, &file->entry, walk->within) ? skill_file_read(files, file->entry.path) : NULL;
    if (source && files_check_text(files, source, CHECK_ENCODING))
        add_file(walk, file->path, source);
    else
        walk->failed = true;
}

static void walk_entries(struct walk *walk, const struct entries *entries, const char *folder, size_t depth)
{
    for (size_t i = 0; i < entries->len; i++) {
        const struct entry *entry = &entries->items[i];
        struct candidate file = {*entry, str_from(path_join(walk->files->arena, folder, entry->name))};
        struct entries inner;
        if (text_fault(entry->name) < entry->name.len || str_equal(file.path, walk->skill->items[0].path))
            continue;
        if (entry->kind == ENTRY_FOLDER) {
            if (files_admit(walk->files, entry, walk->within) &&
                files_first_visit(walk->files, entry, walk->role) &&
                files_list(walk->files, entry, depth + 1, &inner))
                walk_entries(walk, &inner, file.path.ptr, depth + 1);
        } else if (path_has_extension(entry->name, ".md") || path_has_extension(entry->name, ".markdown")) {
            add_markdown(walk, &file);
        } else if (entry->kind == ENTRY_FILE) {
            VEC_PUSH(walk->files->arena, &walk->others, file);
        }
    }
}

static bool is_name_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
}

/* Whether a path that follows `before` starts at the skill's own folder: "./", "$DIR/", "{baseDir}/". */
static bool starts_here(struct str before, const struct skill *skill)
{
    if (!str_ends(before, "/"))
        return !before.len || !is_name_byte(before.ptr[before.len - 1]);
    size_t start = --before.len;
    while (start && is_name_byte(before.ptr[start - 1]))
        start--;
    struct str parent = str_drop(before, start), earlier = str_take(before, start);
    if (!parent.len)
        return str_ends(earlier, "}") || str_ends(earlier, ">");
    return str_is(parent, ".") || str_is(parent, "..") || str_equal(parent, skill->folder) ||
           str_ends(earlier, "$");
}

static bool mentions(struct str text, struct str path, const struct skill *skill)
{
    /* A bare word, such as "credentials", is a file's name only where it is marked as one. */
    bool wordlike = !str_has(path, ".") && !str_has(path, "/");
    for (size_t at = 0; (at += str_find(str_drop(text, at), path)) < text.len; at++) {
        struct str before = str_take(text, at), after = str_drop(text, at + path.len);
        while (str_skip(&after, "."))
            ;
        bool marked = str_ends(before, "`") || str_ends(before, "](") || str_ends(before, "/");
        if (starts_here(before, skill) && (!after.len || !is_name_byte(*after.ptr)) && (marked || !wordlike))
            return true;
    }
    return false;
}

static bool is_named(const struct skill *skill, size_t markdown_count, struct str path)
{
    for (size_t i = 0; i < markdown_count; i++) {
        const struct skill_file *file = &skill->items[i];
        struct str folder = str_take(file->path, file->path.len - path_base(file->path).len);
        bool beneath = folder.len && str_equal(str_take(path, folder.len), folder);
        if (mentions(file->contents.text, path, skill) ||
            (beneath && mentions(file->contents.text, str_drop(path, folder.len), skill)))
            return true;
    }
    return false;
}

/* Pictures and the like are passed over, and by their first bytes, so that their size breaks no limit. */
static void add_if_text(struct walk *walk, const struct candidate *file)
{
    enum { LONGEST_CHARACTER = 4 };
    char buffer[4096];
    if (!files_admit(walk->files, &file->entry, walk->within))
        return;
    struct str head = file_head(file->entry.path, buffer, sizeof buffer);
    if (text_fault(head) + LONGEST_CHARACTER <= head.len)
        return;
    struct source *source = skill_file_read(walk->files, file->entry.path);
    if (source && text_fault(source->text) == source->text.len)
        add_file(walk, file->path, source);
}

bool skill_files_add(struct files *files, const struct entry *folder, const struct entries *entries,
                     const char *within, struct skill *skill)
{
    struct walk walk = {.files = files, .within = within, .skill = skill};
    walk.role = str_format(files->arena, "in %s", folder->path);
    files_first_visit(files, folder, walk.role);
    walk_entries(&walk, entries, ".", 1);
    size_t markdown_count = skill->len;
    for (size_t i = 0; i < walk.others.len; i++)
        if (is_named(skill, markdown_count, walk.others.items[i].path))
            add_if_text(&walk, &walk.others.items[i]);
    return !walk.failed;
}
