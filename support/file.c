/* File input and atomic output on POSIX. */
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/buf.h"
#include "support/path.h"

static int read_all(struct arena *arena, int fd, size_t limit, struct str *contents)
{
    enum { PIPE_BYTES = 64 * 1024 };
    struct stat status;
    if (fstat(fd, &status))
        return errno;
    if ((uintmax_t)status.st_size > limit && S_ISREG(status.st_mode))
        return EFBIG;
    struct buf text = {.arena = arena};
    buf_room(&text, S_ISREG(status.st_mode) ? (size_t)status.st_size : PIPE_BYTES);
    for (;;) {
        char *room = buf_room(&text, 1);
        ssize_t got = read(fd, room, text.cap - text.len - 1);
        if (got <= 0) {
            *contents = buf_str(&text);
            return got ? errno : 0;
        }
        text.len += (size_t)got;
        if (text.len > limit)
            return EFBIG;
    }
}

int file_read(struct arena *arena, const char *path, size_t limit, struct str *contents)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = read_all(arena, fd, limit, contents);
    close(fd);
    return error;
}

struct str file_head(const char *path, char *buffer, size_t size)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return (struct str){buffer, 0};
    ssize_t got = pread(fd, buffer, size, 0);
    close(fd);
    return (struct str){buffer, got > 0 ? (size_t)got : 0};
}

struct str file_real_path(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return str_copy(arena, str_from(realpath(path, real) ? real : path));
}

int file_make_folder(struct arena *arena, const char *path)
{
    struct str whole = str_from(path);
    for (size_t len = 1; len <= whole.len; len++)
        if ((len == whole.len || path[len] == '/') &&
            mkdir(str_copy(arena, str_take(whole, len)).ptr, 0777) && errno != EEXIST)
            return errno;
    return 0;
}

int file_lock_folder(const char *folder, int *lock)
{
    *lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock < 0)
        return errno;
    /* Some network file systems have no locks on folders. Each file is still replaced whole there. */
    (void)flock(*lock, LOCK_EX);
    return 0;
}

static int write_all(int fd, struct str contents)
{
    while (contents.len) {
        ssize_t written = write(fd, contents.ptr, contents.len);
        if (written < 0)
            return errno;
        contents = str_drop(contents, (size_t)written);
    }
    return 0;
}

/* Writes the future contents of `target` to `draft`, in place of any draft that a killed run left. */
static int write_draft(const char *draft, const char *target, struct str contents)
{
    struct stat old;
    bool exists = !stat(target, &old);
    if (exists && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
    unlink(draft);
    int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno;
    int error = exists && fchmod(fd, old.st_mode & 0777) ? errno : write_all(fd, contents);
    return close(fd) && !error ? errno : error;
}

bool file_is_current(const struct file_update *update)
{
    struct arena scratch = {0};
    struct stat status;
    struct str old = {0};
    bool same = !stat(update->path, &status) && S_ISREG(status.st_mode) &&
                !file_read(&scratch, update->path, update->contents.len, &old) &&
                str_equal(old, update->contents);
    arena_free(&scratch);
    return same;
}

struct draft {
    const char *path, *target;
};

static struct draft draft_for(struct arena *arena, const char *path)
{
    struct str target = file_real_path(arena, path);
    struct str name = str_format(arena, ".%.*s.new", STR_ARG(path_base(target)));
    return (struct draft){path_join(arena, path_folder(arena, target.ptr), name), target.ptr};
}

int file_replace(struct arena *arena, const struct file_update *updates, size_t count, const char **failed)
{
    struct draft *drafts = ARENA_NEW(arena, struct draft, count);
    int error = 0;
    for (size_t i = 0; i < count && !error; i++) {
        if (!updates[i].touch && file_is_current(&updates[i]))
            continue;
        *failed = updates[i].path;
        drafts[i] = draft_for(arena, updates[i].path);
        error = write_draft(drafts[i].path, drafts[i].target, updates[i].contents);
    }
    for (size_t i = 0; i < count; i++) {
        if (!drafts[i].path)
            continue;
        if (!error && rename(drafts[i].path, drafts[i].target)) {
            *failed = updates[i].path;
            error = errno;
        }
        /* The renames changed the folder, which a build may compare the file with. */
        if (!error && updates[i].touch)
            utimensat(AT_FDCWD, drafts[i].target, NULL, 0);
        if (error)
            unlink(drafts[i].path);
    }
    return error;
}
