/* A file belongs to the innermost skill around its real path. Without this, a blocked skill could be read as
 * one of its parent's files. */
#include "compiler/check/nested_skills.h"

#include "support/file.h"
#include "support/path.h"

/* Maps the real path of each skill's folder, or of its one file, to its id. */
static struct map find_homes(struct arena *arena, const struct capabilities *capabilities)
{
    struct map homes = {.arena = arena};
    for (size_t id = 0; id < capabilities->len; id++)
        if (capabilities->items[id].skill)
            map_add(&homes, file_real_path(arena, capabilities->items[id].skill->home), id);
    return homes;
}

static cdp_id owner_of(const struct map *homes, const struct skill_file *file)
{
    struct str path = file_real_path(homes->arena, file->contents.span.source->path);
    while (path.len > 1 && map_get(homes, path) == MAP_NONE)
        path = str_take(path, path.len - path_base(path).len - (path.len > path_base(path).len));
    return map_get(homes, path);
}

static bool is_ever_blocked(const struct decisions *decisions, size_t count, cdp_id id)
{
    for (size_t i = 0; i < count; i++)
        if (decided_tier(&decisions[i], id) == CDP_BLOCKED)
            return true;
    return false;
}

void nested_skills_separate(struct capabilities *capabilities, const struct decisions *decisions,
                            size_t count)
{
    struct arena scratch = {0};
    struct map homes = find_homes(&scratch, capabilities);
    for (cdp_id id = 0; id < capabilities->len; id++) {
        struct skill *skill = capabilities->items[id].skill;
        size_t kept = 1;
        for (size_t i = 1; skill && i < skill->len; i++) {
            cdp_id owner = owner_of(&homes, &skill->items[i]);
            if (owner == id || owner == CDP_NONE || !is_ever_blocked(decisions, count, owner))
                skill->items[kept++] = skill->items[i];
        }
        if (skill)
            skill->len = kept;
    }
    arena_free(&scratch);
}
