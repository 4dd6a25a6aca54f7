/* cdpc lock. */
#include "compiler/check/lock.h"

#include "compiler/commands/commands.h"
#include "compiler/diag/display.h"
#include "support/path.h"

const char *lock_path(const struct options *options)
{
    return options->lock_file.ptr ? options->lock_file.ptr : "cdpc.lock";
}

void command_lock(struct invocation *invocation)
{
    const struct build *build = &invocation->build;
    const char *path = lock_path(&invocation->options);
    if (!invocation_decide(invocation))
        return;
    struct file_update update = {
        path, lock_text(build->arena, &build->registry.capabilities, build->decisions, build->decision_count),
        false};
    if (files_was_read(&build->files, path))
        usage_error(invocation, "'%s' is an input, and cannot be the lock file", path);
    else if (invocation_write(invocation, path_folder(build->arena, path), &update, 1) &&
             invocation_chatty(invocation))
        display_line(&invocation->out, str_format(build->arena, "%s records %zu capabilities", path,
                                                  build->registry.capabilities.len));
}
