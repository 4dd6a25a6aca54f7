/* cdpc set. */
#include "compiler/cli/progress.h"
#include "compiler/commands/commands.h"
#include "compiler/diag/display.h"
#include "compiler/edit/save.h"
#include "compiler/edit/set_tier.h"

static bool parse_tier(struct invocation *invocation, cdp_tier *tier)
{
    struct str word = invocation->options.operands.items[0];
    const struct field *field = section_field(word);
    if (!field || field->type != FIELD_LIST)
        return usage_error(invocation, "TIER is resident, on-demand or blocked, not '%s'", word.ptr);
    *tier = (cdp_tier)field->offset;
    return true;
}

static bool find_ids(struct invocation *invocation, struct ids *ids)
{
    const struct registry *registry = &invocation->build.registry;
    const struct strs *operands = &invocation->options.operands;
    bool *seen = ARENA_NEW(invocation->arena, bool, registry->capabilities.len);
    for (size_t i = 1; i < operands->len; i++) {
        cdp_id id = registry_require(registry, &invocation->diags, operands->items[i]);
        if (id != CDP_NONE && !seen[id]) {
            seen[id] = true;
            VEC_PUSH(invocation->arena, ids, id);
        }
    }
    return !invocation->diags.errors;
}

/* Checks every profile. Only the new policy has to pass, so that `set` can mend one that fails. */
static bool passes_check(struct invocation *invocation)
{
    struct build *build = &invocation->build;
    build->chosen = build->decisions;
    if (build_audit(build))
        return true;
    diag_report(build->diags, CHECK_CANNOT_EDIT, NOWHERE,
                "nothing was changed, as the policy would fail 'cdpc check' afterwards");
    return false;
}

/* Saves the files whose text is no longer that in `before`, and names them. */
static void save_changed(struct invocation *invocation, const struct policy *before, size_t moved,
                         cdp_tier tier)
{
    struct arena *arena = invocation->arena;
    const struct policy *policy = &invocation->build.policy;
    struct policy changed = {0};
    struct buf line = {.arena = arena};
    for (size_t i = 0; i < policy->len; i++) {
        if (i < before->len && before->items[i].source == policy->items[i].source)
            continue;
        buf_printf(&line, "%s%s", changed.len ? ", " : "", policy->items[i].source->path);
        VEC_PUSH(arena, &changed, policy->items[i]);
    }
    if (moved)
        buf_printf(&line, ": %zu moved to %s", moved, cdp_spell(CDP_TIERS, tier));
    else
        buf_printf(&line, "already %s; nothing was changed", cdp_spell(CDP_TIERS, tier));
    if (save_files(arena, &invocation->diags, changed.items, changed.len) && invocation_chatty(invocation))
        display_line(&invocation->out, buf_str(&line));
}

void command_set(struct invocation *invocation)
{
    struct build *build = &invocation->build;
    const struct request *request = &invocation->options.request;
    struct policy before = {0};
    struct ids ids = {0};
    cdp_tier tier = CDP_BLOCKED;
    size_t moved = 0;
    if (!parse_tier(invocation, &tier))
        return;
    save_hold(build->arena, &request->policies);
    progress_start(&build->stage);
    /* An empty policy is about to get its first rule. */
    invocation->diags.switches[CHECK_EMPTY_POLICY].off = true;
    if (!build_read(build, request) || !invocation_has_inputs(invocation) ||
        !build_assign(build, request->profile) || !find_ids(invocation, &ids))
        return;
    for (size_t i = 0; i < ids.len; i++)
        moved += decided_tier(build->chosen, ids.items[i]) != tier;
    for (size_t i = 0; i < build->policy.len; i++)
        VEC_PUSH(build->arena, &before, build->policy.items[i]);
    if (set_tier(build, request, &ids, tier) && passes_check(invocation))
        save_changed(invocation, &before, moved, tier);
}
