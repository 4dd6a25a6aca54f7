/* Walking a skill's folder, and reading the files that go with it. */
#include "compiler/read/skill_files.h"

#include "compiler/read/mentions.h"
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

static void add_text(struct walk *walk, const struct candidate *file)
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
            add_text(walk, &file);
        } else if (entry->kind == ENTRY_FILE) {
            VEC_PUSH(walk->files->arena, &walk->others, file);
        }
    }
}

/* Pictures and the like are passed over, and by their first bytes, so that their size breaks no limit. */
static void add_if_text(struct walk *walk, const struct candidate *file)
{
    enum { LONGEST_CHARACTER = 4 };
    char buffer[4096];
    if (path_has_extension(file->path, ".txt") || path_has_extension(file->path, ".csv")) {
        add_text(walk, file); /* In another encoding it is a mistake, not a picture. */
        return;
    }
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
    struct arena scratch = {0};
    struct strs paths = {0};
    for (size_t i = 0; i < walk.others.len; i++)
        VEC_PUSH(&scratch, &paths, walk.others.items[i].path);
    const bool *named = mentions_find(&scratch, skill, &paths);
    for (size_t i = 0; i < walk.others.len; i++)
        if (named[i])
            add_if_text(&walk, &walk.others.items[i]);
    arena_free(&scratch);
    return !walk.failed;
}
