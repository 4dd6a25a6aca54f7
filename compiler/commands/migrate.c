/* cdpc migrate. */
#include "compiler/edit/migrate.h"

#include "compiler/commands/commands.h"
#include "compiler/diag/display.h"
#include "compiler/edit/save.h"

void command_migrate(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    struct diags *diags = &invocation->diags;
    const struct strs *paths = &invocation->options.operands;
    struct files files = files_new(arena, diags);
    struct policy policy = {0};
    if (paths->len > 1) {
        usage_error(invocation, "'migrate' takes one FILE");
        return;
    }
    save_hold(arena, paths);
    migrate_relax(diags);
    policy_read(&files, paths, NULL, &policy);
    size_t count = diags->errors ? 0 : migrate(arena, diags, &policy);
    if (!diags->errors && save_files(arena, diags, policy.items, count > 0) && invocation_chatty(invocation))
        display_line(&invocation->out, str_format(arena, "%s: %zu old %s rewritten", paths->items[0].ptr,
                                                  count, count == 1 ? "key" : "keys"));
}
