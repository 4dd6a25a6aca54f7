/* The files that one run of emit writes into a folder, which other tables may share. */
#ifndef COMPILER_OUTPUTS_H
#define COMPILER_OUTPUTS_H

#include "compiler/commands/commands.h"

/* Starts as {.arena = arena, .folder = folder}. */
struct outputs {
    struct arena *arena;
    const char *folder;
    VEC(struct file_update);
    struct strs companions; /* The names of those that not every run writes. The table's source lists them. */
};

/* `name` is relative to the folder. A file whose contents are unchanged keeps its time stamp. */
void outputs_add(struct outputs *outputs, struct str name, struct str contents);
void outputs_add_companion(struct outputs *outputs, struct str name, struct str contents);

/* Adds the table's source, which is always renewed, and writes everything. Then removes the companions that
 * the earlier source listed and no table in the folder has now. Reports failure. */
bool outputs_write(struct outputs *outputs, struct invocation *invocation, struct str source_name,
                   struct str source);

#endif
