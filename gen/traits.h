/* What libcdp would otherwise work out from a capability's names and schema at each use. */
#ifndef GEN_TRAITS_H
#define GEN_TRAITS_H

#include "gen/catalogue.h"

/* The `traits` of its entry, as runtime/src/layout.h has them. */
uint8_t traits_of(const struct capability *capability);

/* Whether every YAML reader takes the name for that text without quotes. */
bool is_plain_yaml(struct str name);

#endif
