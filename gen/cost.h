/* What capabilities cost in a model's request. */
#ifndef GEN_COST_H
#define GEN_COST_H

#include "gen/catalogue.h"

/* The bytes that a capability adds when it is resident: a tool's MCP definition and a comma, or a skill's
 * line. It needs no table, so it serves for blocked capabilities too. */
size_t capability_cost(const struct capability *capability);

/* The bytes of a table's MCP tool list and its block of skills. */
size_t resident_cost(const cdp_table *table);

#endif
