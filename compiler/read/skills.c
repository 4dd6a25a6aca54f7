/* Finding skills, and what their front matter means. */
#include "compiler/read/skills.h"

#include <strings.h>

#include "compiler/diag/fuzzy.h"
#include "compiler/read/front_matter.h"
#include "compiler/read/lexical.h"
#include "compiler/read/skill_files.h"
#include "compiler/read/yaml_tree.h"
#include "support/file.h"
#include "support/path.h"

struct reader {
    struct files *files;
    struct diags *diags;
    struct capabilities *skills;
    size_t found;
};

/* Reads the key, in any of its spellings, into *phrase, which stays as it is if the key has no value. */
static bool read_text(struct diags *diags, const cJSON *keys, const char *key, struct phrase *phrase)
{
    const cJSON *first = NULL;
    for (const cJSON *member = keys->child; member; member = member->next) {
        if (!fuzzy_same(node_key(member), str_from(key)) || cJSON_IsNull(member))
            continue;
        if (!cJSON_IsString(member) || yaml_is(member, YAML_IS_TAGGED)) {
            diag_report(diags, CHECK_INVALID_SKILL, node_span(member), "'%s' must be text; quote it",
                        member->string);
            return false;
        }
        if (first && !str_equal(node_text(first), node_text(member))) {
            diag_report(diags, CHECK_DUPLICATE_KEY, node_key_span(member), "'%s' is given twice", key);
            diag_note(diags, node_key_span(first), "the first is here");
            return false;
        }
        first = member;
        *phrase = (struct phrase){str_trim(node_text(member)), node_span(member)};
    }
    return true;
}

/* Where the flag is set beneath another key, or on a line of a block of text; else NOWHERE. */
static struct span misplaced_flag(const cJSON *parent)
{
    struct str text = parent->valuestring ? span_text(node_span(parent)) : STR("");
    for (str_split(&text, "\n"); text.len;) {
        struct str line = str_trim(str_split(&text, "\n")), value = line;
        if (str_skip(&value, DISABLE_KEY ":") && fuzzy_same(str_trim(value), STR("true")))
            return span_of(node_span(parent).source, line);
    }
    for (const cJSON *member = parent->child; member; member = member->next) {
        bool set = false;
        if (fuzzy_same(node_key(member), STR(DISABLE_KEY)) && yaml_boolean(member, &set) && set)
            return node_key_span(member);
        struct span inner = misplaced_flag(member);
        if (inner.source)
            return inner;
    }
    return NOWHERE;
}

/* A skill that its author meant to withhold must never be offered, so doubt here is an error. */
static bool read_disabled(struct diags *diags, const cJSON *keys, struct skill *skill)
{
    for (const cJSON *member = keys->child; member; member = member->next) {
        struct nearest nearest;
        bool disabled = false;
        nearest_start(&nearest, node_key(member));
        nearest_offer(&nearest, STR(DISABLE_KEY));
        if (!nearest.best.len)
            continue;
        if (nearest.distance) {
            diag_report(diags, CHECK_INVALID_SKILL, node_key_span(member), "unknown key '%s'",
                        member->string);
            diag_suggest(diags, nearest.best);
            return false;
        }
        if (!yaml_boolean(member, &disabled)) {
            diag_report(diags, CHECK_INVALID_SKILL, node_span(member), "'%s' must be true or false",
                        member->string);
            return false;
        }
        if (disabled)
            skill->disabled = node_key_span(member);
    }
    struct span misplaced = skill->disabled.source ? NOWHERE : misplaced_flag(keys);
    if (misplaced.source)
        diag_report(diags, CHECK_INVALID_SKILL, misplaced,
                    "'" DISABLE_KEY "' does nothing here; give it at the left margin");
    return !misplaced.source;
}

static bool check_skill_name(struct diags *diags, struct phrase name)
{
    const char *fault = text_fault(name.text) < name.text.len ? "is not UTF-8 text" : name_fault(name.text);
    if (fault)
        diag_report(diags, CHECK_INVALID_SKILL, name.span, "the skill's name %s", fault);
    else if (!is_conventional_skill_name(name.text))
        diag_report(diags, CHECK_SKILL_NAME, name.span,
                    "other hosts may refuse the name '%.*s': skills take up to 64 lower-case letters, digits "
                    "and single hyphens",
                    STR_ARG(name.text));
    return !fault;
}

/* Adds the skill that the source's front matter and body describe, marked broken if it is. Returns NULL if
 * not even its name is known. */
static struct skill *add_skill(struct reader *reader, struct source *source, const struct entry *home,
                               struct str folder)
{
    struct arena *arena = reader->files->arena;
    struct diags *diags = reader->diags;
    struct span top = {source, 0, 0}, body;
    struct phrase name = {folder, top}, description = {0};
    struct skill *skill = ARENA_NEW(arena, struct skill, 1);
    const cJSON *keys = front_matter_read(arena, diags, source, &body);
    if (!keys)
        return NULL;
    bool named = read_text(diags, keys, "name", &name) && check_skill_name(diags, name);
    bool described = read_text(diags, keys, "description", &description);
    if (described && !description.text.len)
        diag_report(diags, CHECK_INVALID_SKILL, top, "the skill has no 'description'");
    skill->broken =
        !read_text(diags, keys, "whenToUse", &skill->when_to_use) || !described || !description.text.len;
    skill->broken = !read_disabled(diags, keys, skill) || skill->broken;
    skill->home = home->path;
    skill->folder = folder;
    VEC_PUSH(arena, skill, (struct skill_file){path_base(str_from(source->path)), {span_text(body), body}});
    if (home->link) {
        struct str target = path_base(file_real_path(arena, home->path));
        VEC_PUSH(arena, &skill->shadowed, home->kind == ENTRY_FILE ? path_stem(target) : target);
    }
    if (named)
        VEC_PUSH(arena, reader->skills,
                 (struct capability){.kind = CDP_SKILL,
                                     .id = str_format(arena, "skill:%.*s", STR_ARG(name.text)),
                                     .name = name.text,
                                     .span = name.span,
                                     .description = description,
                                     .skill = skill});
    return named ? skill : NULL;
}

static const struct entry *find_instructions(const struct entries *entries)
{
    for (size_t i = 0; i < entries->len; i++)
        if (!strcasecmp(entries->items[i].name.ptr, "SKILL.md") && entries->items[i].kind != ENTRY_FOLDER)
            return &entries->items[i];
    return NULL;
}

static void read_folder_skill(struct reader *reader, const struct entry *folder,
                              const struct entries *entries)
{
    struct files *files = reader->files;
    const struct entry *instructions = find_instructions(entries);
    const char *within = folder->link ? folder->path : NULL;
    reader->found += instructions != NULL;
    if (!instructions || !files_first_visit(files, folder, STR("skill")) ||
        !files_admit(files, instructions, within))
        return;
    struct source *source = skill_file_read(files, instructions->path);
    if (!source || !files_check_text(files, source, CHECK_ENCODING))
        return;
    if (!front_matter_opens(source->text)) {
        diag_report(reader->diags, CHECK_INVALID_SKILL, (struct span){source, 0, 0},
                    "a skill starts with front matter: a '---' line, its 'description:', and another '---'");
        return;
    }
    struct skill *skill = add_skill(reader, source, folder, folder->name);
    if (skill && !skill->broken)
        skill->broken = !skill_files_add(files, folder, entries, within, skill);
}

static void read_lone_skill(struct reader *reader, const struct entry *file)
{
    struct files *files = reader->files;
    bool first = files_first_visit(files, file, STR("skill"));
    struct source *source = first ? skill_file_read(files, file->path) : NULL;
    /* Without front matter it is a README or the like. With NULs it may be a skill in UTF-16. */
    if (source && !front_matter_opens(source->text) && !memchr(source->text.ptr, '\0', source->text.len))
        return;
    reader->found++;
    if (source && files_check_text(files, source, CHECK_ENCODING))
        add_skill(reader, source, file, path_stem(file->name));
}

static void read_entry(struct reader *reader, const struct entry *entry)
{
    struct entries entries;
    if (entry->kind == ENTRY_BROKEN_LINK)
        diag_report(reader->diags, CHECK_INVALID_SKILL, diag_path(reader->diags, entry->path),
                    "this link leads nowhere");
    else if (entry->kind == ENTRY_FOLDER && files_list(reader->files, entry, 1, &entries))
        read_folder_skill(reader, entry, &entries);
    else if (entry->kind == ENTRY_FILE && path_has_extension(entry->name, ".md"))
        read_lone_skill(reader, entry);
}

void skills_read(struct files *files, const struct named_path *input, struct capabilities *skills)
{
    struct reader reader = {files, files->diags, skills, 0};
    struct entry folder;
    struct entries entries;

    if (!files_find(files, input, &folder) || !files_list(files, &folder, 0, &entries))
        return;
    /* The folder may itself be a skill, and may have been named as ".". */
    const struct entry *own = find_instructions(&entries);
    if (own) {
        folder.name = path_base(file_real_path(files->arena, folder.path));
        read_folder_skill(&reader, &folder, &entries);
    }
    for (size_t i = 0; i < entries.len; i++)
        if (&entries.items[i] != own)
            read_entry(&reader, &entries.items[i]);
    if (!reader.found)
        diag_report(files->diags, CHECK_EMPTY_FOLDER, input->span, "'%s' holds no skills", input->path);
}
