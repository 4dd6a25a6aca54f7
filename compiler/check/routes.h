/* Where descriptors' hints lead. */
#ifndef COMPILER_ROUTES_H
#define COMPILER_ROUTES_H

#include "compiler/policy/decide.h"

/* Fills in what each hint names. */
void routes_resolve(struct registry *registry);

/* The L2 checks across descriptors: hints to nothing, to something blocked, and in a circle. */
void routes_check(struct diags *diags, const struct registry *registry, const struct decisions *decisions);

#endif
