/* Checking that every rule does something: above all, that no block quietly misses. */
#ifndef COMPILER_AUDIT_H
#define COMPILER_AUDIT_H

#include "compiler/policy/decide.h"

/* `complete` says that every input was read, so that a rule which matches nothing is worth a warning. */
void audit_rules(struct diags *diags, const struct capabilities *capabilities,
                 const struct decisions *decisions, bool complete);

#endif
