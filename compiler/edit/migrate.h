/* Rewriting the old tier keys, `exposed` and `progressive`. */
#ifndef COMPILER_MIGRATE_H
#define COMPILER_MIGRATE_H

#include "compiler/policy/policy_files.h"

/* Turns off the checks that do not matter to a migration, such as those that need the other layers. */
void migrate_relax(struct diags *diags);

/* `policy` is one file, decoded without errors. Leaves the new text in it, and returns how many words were
 * old. Reports an error if the new text would not mean the same. Nothing is written. */
size_t migrate(struct arena *arena, struct diags *diags, struct policy *policy);

#endif
