/* Open addressing over small slots that point into the vector of entries. */
#include "support/map.h"

struct map_slot {
    uint32_t hash;
    uint32_t entry; /* Its position plus one; 0 in a free slot. */
};

static struct map_slot *probe(const struct map *map, struct str key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        struct map_slot *slot = &map->slots[at & (map->slot_count - 1)];
        if (!slot->entry || (slot->hash == hash && str_equal(map->items[slot->entry - 1].key, key)))
            return slot;
    }
}

static void grow(struct map *map)
{
    enum { FIRST_SLOT_COUNT = 16 };
    size_t count = map->slot_count ? map->slot_count * 2 : FIRST_SLOT_COUNT;
    struct map_slot *slots = ARENA_NEW(map->arena, struct map_slot, count);
    for (size_t i = 0; i < map->slot_count; i++) {
        if (!map->slots[i].entry)
            continue;
        size_t at = map->slots[i].hash;
        while (slots[at & (count - 1)].entry)
            at++;
        slots[at & (count - 1)] = map->slots[i];
    }
    map->slots = slots;
    map->slot_count = count;
}

uint32_t map_get(const struct map *map, struct str key)
{
    uint32_t entry = map->len ? probe(map, key, (uint32_t)str_hash(key))->entry : 0;
    return entry ? map->items[entry - 1].value : MAP_NONE;
}

struct map_entry *map_entry(struct map *map, struct str key)
{
    if (map->len * 3 >= map->slot_count * 2)
        grow(map);
    uint32_t hash = (uint32_t)str_hash(key);
    struct map_slot *slot = probe(map, key, hash);
    if (!slot->entry) {
        VEC_PUSH(map->arena, map, (struct map_entry){key, MAP_NONE});
        *slot = (struct map_slot){hash, (uint32_t)map->len};
    }
    return &map->items[slot->entry - 1];
}

uint32_t map_add(struct map *map, struct str key, size_t value)
{
    struct map_entry *entry = map_entry(map, key);
    uint32_t earlier = entry->value;
    if (earlier == MAP_NONE)
        entry->value = (uint32_t)value;
    return earlier;
}
