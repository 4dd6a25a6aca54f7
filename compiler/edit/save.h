/* Putting edited policy files back. */
#ifndef COMPILER_SAVE_H
#define COMPILER_SAVE_H

#include "compiler/policy/policy_files.h"

/* Waits until no other run is editing these files, or with none, the default policy. Call it before reading
 * them. They are held until the process ends. */
void save_hold(struct arena *arena, const struct strs *paths);

/* Replaces the files, keeping their byte order marks, permissions and links. Reports failure. */
bool save_files(struct arena *arena, struct diags *diags, const struct policy_file *files, size_t count);

#endif
