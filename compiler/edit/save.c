/* Locking the folders that policy files really lie in, and replacing the files there. */
#include "compiler/edit/save.h"

#include <limits.h>
#include <stdlib.h>

#include "support/file.h"
#include "support/path.h"

void save_hold(struct arena *arena, const struct strs *paths)
{
    struct strs files = policy_paths(arena, paths), folders = {0};
    char real[PATH_MAX];
    /* A file that cannot be found is reported when it is read. */
    for (size_t i = 0; i < files.len; i++)
        if (realpath(files.items[i].ptr, real))
            VEC_PUSH(arena, &folders, str_copy(arena, str_from(path_folder(arena, real))));
    if (!files.len && realpath(".", real))
        VEC_PUSH(arena, &folders, str_copy(arena, str_from(real)));
    VEC_SORT(&folders, str_order); /* Two runs then never wait for each other. */
    for (size_t i = 0; i < folders.len; i++) {
        int lock;
        if (!i || !str_equal(folders.items[i], folders.items[i - 1]))
            file_lock_folder(folders.items[i].ptr, &lock);
    }
}

bool save_files(struct arena *arena, struct diags *diags, const struct policy_file *files, size_t count)
{
    struct file_update *updates = ARENA_NEW(arena, struct file_update, count);
    const char *failed = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct source *source = files[i].source;
        struct str parts[] = {source->marked ? STR("\uFEFF") : STR(""), source->text};
        updates[i] = (struct file_update){source->path, str_join(arena, parts, COUNT_OF(parts)), false};
    }
    int error = file_replace(arena, updates, count, &failed);
    if (error)
        diag_report(diags, CHECK_IO, NOWHERE, "cannot write '%s': %s", failed, strerror(error));
    return !error;
}
