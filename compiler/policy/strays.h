/* Rules in a Cordis patch file that no row of ours ever receives. */
#ifndef COMPILER_STRAYS_H
#define COMPILER_STRAYS_H

#include "compiler/policy/layers.h"

/* Reports each `config` beneath `patches` that was plainly meant for the policy row but is not among
 * `layers`. */
void strays_check(struct diags *diags, const cJSON *patches, const struct layers *layers);

#endif
