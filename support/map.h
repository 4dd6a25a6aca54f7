/* A hash map from borrowed strings to numbers, usually positions in a vector. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "support/str.h"

#define MAP_NONE UINT32_MAX

/* Starts as {.arena = arena}. `items` holds the entries in the order they were added. */
struct map {
    struct arena *arena;
    VEC(struct map_entry);
    struct map_slot *slots;
    size_t slot_count;
};

struct map_entry {
    struct str key;
    uint32_t value;
};

/* The value of `key`, or MAP_NONE. */
uint32_t map_get(const struct map *map, struct str key);

/* The entry for `key`, added with the value MAP_NONE if it was missing. Valid until the next call. */
struct map_entry *map_entry(struct map *map, struct str key);

/* Adds `key` unless it is there. Returns its earlier value, or MAP_NONE if it is new. */
uint32_t map_add(struct map *map, struct str key, size_t value);

#endif
