/* Reading whole files, and replacing files so that no one sees half of one. Functions return 0 or an errno.
 */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/str.h"

/* Reads a file or a pipe, and adds a NUL. EFBIG once more than `limit` bytes have arrived. */
int file_read(struct arena *arena, const char *path, size_t limit, struct str *contents);

/* Reads up to `size` bytes from the start of a file. Empty if it cannot be read, or is a pipe. */
struct str file_head(const char *path, char *buffer, size_t size);

/* The path without links and dots; as it is, if it leads nowhere. */
struct str file_real_path(struct arena *arena, const char *path);

/* Creates a folder and its missing parents. */
int file_make_folder(struct arena *arena, const char *path);

/* Waits until no other process holds `folder`. It is held until *lock is closed or the process ends. */
int file_lock_folder(const char *folder, int *lock);

struct file_update {
    const char *path;
    struct str contents;
    bool touch; /* Renew the time stamp even if the contents are the same. */
};

/* Whether the file already has these contents. */
bool file_is_current(const struct file_update *update);

/* Writes every changed file beside its target, and only then renames them, in order. A link is written
 * through and permissions are kept. On failure *failed is the path at fault. The caller holds the folder. */
int file_replace(struct arena *arena, const struct file_update *updates, size_t count, const char **failed);

#endif
