/* The records behind cdp_descriptor_of, the selections and the routes. */
#ifndef GEN_REGISTRY_H
#define GEN_REGISTRY_H

#include "gen/catalogue.h"
#include "gen/pool.h"

struct str descriptor_marker(struct arena *arena, const struct descriptor *descriptor);

/* Each stores its record and returns the offset in `words`. */
uint32_t registry_descriptor(struct pool *pool, const struct catalogue *catalogue,
                             const struct descriptor *descriptor);
uint32_t registry_groups(struct pool *pool, const struct catalogue *catalogue, const struct tiering *tiering);

#endif
