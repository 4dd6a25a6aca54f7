/* The man page and bash completion, which are made from the tables of commands and options when cdpc is
 * built. */
#ifndef COMPILER_MANUAL_H
#define COMPILER_MANUAL_H

#include "compiler/cli/options.h"

void manual_page(struct buf *out);
void manual_completion(struct buf *out);

#endif
