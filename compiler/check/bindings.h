/* Entering descriptors into the registry: bound to tools, or as capabilities of their own. */
#ifndef COMPILER_BINDINGS_H
#define COMPILER_BINDINGS_H

#include "compiler/check/names.h"
#include "compiler/policy/settings.h"
#include "compiler/read/descriptors.h"

void bindings_apply(struct arena *arena, struct diags *diags, const struct settings *settings,
                    const struct descriptors *descriptors, struct registry *registry);

/* The line of YAML that binds a descriptor to a tool. */
struct str binding_line(struct arena *arena, struct str descriptor_id, const struct capability *tool);

#endif
