/* Paths are filed under their last word, so each word of the Markdown leads to the few that it may end. */
#include "compiler/read/mentions.h"

#include <ctype.h>

#include "support/map.h"

struct finder {
    const struct skill *skill;
    const struct strs *paths;
    struct map last_words; /* To the first of a chain of paths. */
    uint32_t *next;
    size_t *tried_in; /* For the first of a chain: the latest file that led there, plus one. */
    bool *named;
};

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

/* A path may be written from the Markdown's own folder, or from any above it. */
static bool names(const struct skill *skill, struct str markdown_path, struct str text, struct str path)
{
    while (!mentions(text, path, skill)) {
        bool both_go_on = str_has(markdown_path, "/") && str_has(path, "/");
        if (!both_go_on || !str_equal(str_split(&markdown_path, "/"), str_split(&path, "/")))
            return false;
    }
    return true;
}

/* The text with paths spelled plainly: Windows's backslashes as slashes, and a link's %20 as a space. */
static struct str plain_paths(struct arena *arena, struct str text)
{
    char *plain = ARENA_NEW(arena, char, text.len);
    size_t len = 0;
    for (; text.len; len++) {
        bool space = *text.ptr == '%' && str_starts(text, "%20");
        plain[len] = (char)(space ? ' ' : *text.ptr == '\\' ? '/' : *text.ptr);
        text = str_drop(text, space ? strlen("%20") : 1);
    }
    return (struct str){plain, len};
}

/* The run of name bytes that ends the text, less any full stops. */
static struct str last_word(struct str text)
{
    while (str_ends(text, "."))
        text.len--;
    size_t start = text.len;
    while (start && is_name_byte(text.ptr[start - 1]))
        start--;
    return str_drop(text, start);
}

static void try_word(struct finder *finder, size_t file, struct str text, struct str word)
{
    uint32_t path = map_get(&finder->last_words, word);
    if (path == MAP_NONE || finder->tried_in[path] == file + 1)
        return;
    for (finder->tried_in[path] = file + 1; path != MAP_NONE; path = finder->next[path])
        finder->named[path] = finder->named[path] || names(finder->skill, finder->skill->items[file].path,
                                                           text, finder->paths->items[path]);
}

const bool *mentions_find(struct arena *arena, const struct skill *skill, const struct strs *paths)
{
    struct finder finder = {skill,
                            paths,
                            {.arena = arena},
                            ARENA_NEW(arena, uint32_t, paths->len),
                            ARENA_NEW(arena, size_t, paths->len),
                            ARENA_NEW(arena, bool, paths->len)};
    for (uint32_t i = 0; i < paths->len; i++) {
        struct map_entry *chain = map_entry(&finder.last_words, last_word(paths->items[i]));
        finder.next[i] = chain->value;
        chain->value = i;
    }
    for (size_t file = 0; file < skill->len && paths->len; file++) {
        struct str text = plain_paths(arena, skill->items[file].contents.text);
        for (size_t end = 0; end <= text.len; end++)
            if (end == text.len || !is_name_byte(text.ptr[end]))
                try_word(&finder, file, text, last_word(str_take(text, end)));
    }
    return finder.named;
}
