/* General hash tables over a table's ids. Each lookup compares the whole name, and gives an id or CDP_NONE.
 */
#ifndef TESTS_LOOKUP_PEERS_H
#define TESTS_LOOKUP_PEERS_H

#include "cdp/cdp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The names are borrowed from the table, where they lie side by side. */
void peers_fill(const cdp_table *table);

cdp_id khash_find(const char *name, size_t len);
cdp_id abseil_find(const char *name, size_t len);
cdp_id cmph_find(const char *name, size_t len);

#ifdef __cplusplus
}
#endif

#endif
