/* The lock file: what was reviewed, so that nothing else gets into a build. */
#ifndef COMPILER_LOCK_H
#define COMPILER_LOCK_H

#include "compiler/policy/decide.h"

/* `decisions` holds the base's and then each profile's. */
struct str lock_text(struct arena *arena, const struct capabilities *capabilities,
                     const struct decisions *decisions, size_t count);

/* Reports how `current`, from lock_text, differs from the stored lock: what is newly exposed, then what
 * changed its text, then the rest. */
void lock_compare(struct diags *diags, struct source *stored, struct str current,
                  const struct registry *registry);

#endif
