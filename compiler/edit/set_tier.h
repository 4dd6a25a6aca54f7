/* Giving capabilities a tier by editing the text of the policy. */
#ifndef COMPILER_SET_TIER_H
#define COMPILER_SET_TIER_H

#include "compiler/build.h"

/* `build` is past build_assign, without errors, and `ids` holds no repeats. Leaves in the build the edited
 * policy files, or a new cdpc.yaml if there were none, and what they decide. Returns false after reporting
 * why these capabilities cannot all get the tier while the others keep theirs. Nothing is written. */
bool set_tier(struct build *build, const struct request *request, const struct ids *ids, cdp_tier tier);

#endif
