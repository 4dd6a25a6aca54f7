/* The first pass over arguments: syntax and repeated keys. Also finds the repeats for uniqueItems. */
#include "checker.h"

/* A slot holds a child's offset in its container, under the top bits of its hash. 0 is free. */
#define CDP_SLOT_OFFSET (CDP_MAX_ARGS - 1)

typedef struct repeat_table {
    cdp_checker *checker;
    const cdp_json *container;
    uint32_t *slots, mask;
} repeat_table;

/* The slot of an earlier child that equals `child`, or else a free one. Sets *entry to what it would hold. */
static uint32_t *probe_for_twin(const repeat_table *table, cdp_str child, uint32_t *entry)
{
    uint32_t hash = cdp_hash_value(child);
    *entry = (hash & ~CDP_SLOT_OFFSET) | (uint32_t)(child.ptr - table->container->ptr);
    for (;; hash++, table->checker->steps--) {
        uint32_t *slot = &table->slots[hash & table->mask], offset = *slot & CDP_SLOT_OFFSET;
        cdp_str rest = cdp_slice(table->container->ptr + offset, table->container->len - offset);
        if (!*slot)
            return slot;
        if ((*slot ^ *entry) > CDP_SLOT_OFFSET)
            continue;
        rest.len = cdp_checker_take(table->checker, &rest).len;
        if (cdp_same_value(table->checker, child, cdp_slice(table->container->ptr + offset, rest.len)))
            return slot;
    }
}

/* Puts as many of *children into the table as fit and takes them off; then looks up all the others. */
static cdp_json find_repeat_of_first(const repeat_table *table, cdp_str *children)
{
    uint32_t room = table->mask - table->mask / 4, entry;
    cdp_str rest = *children;
    cdp_memset(table->slots, 0, (table->mask + 1) * sizeof *table->slots);
    for (;;) {
        cdp_json child = cdp_checker_take(table->checker, &rest);
        uint32_t *slot = child.type ? probe_for_twin(table, cdp_slice(child.ptr, child.len), &entry) : NULL;
        if (slot && !*slot && table->container->type == CDP_JSON_OBJECT)
            cdp_checker_take(table->checker, &rest);
        if (room)
            *children = rest;
        if (!slot || *slot)
            return child;
        if (room) {
            *slot = entry;
            room--;
        }
    }
}

cdp_json cdp_find_repeat(cdp_checker *checker, const cdp_json *container, size_t busy)
{
    size_t free_slots = CDP_SLOT_COUNT - busy / sizeof(uint32_t), size = 16;
    cdp_str children = cdp_json_inside(*container);
    repeat_table table;
    cdp_json repeat;
    while (2 * size <= free_slots && size < container->len / 2)
        size *= 2;
    table.checker = checker;
    table.container = container;
    table.slots = checker->work->as.slots + CDP_SLOT_COUNT - size;
    table.mask = (uint32_t)size - 1;
    do
        repeat = find_repeat_of_first(&table, &children);
    while (!repeat.type && children.len && checker->steps >= 0);
    return repeat;
}

/* Most objects have a few plain keys, which the filters show to differ without a second look. */
CDP_INLINE void filter_key(cdp_level *level, cdp_json key, const char *end)
{
    const uint8_t *bytes = (const uint8_t *)key.ptr;
    uint32_t sample = (uint32_t)bytes[1] << 24 | (uint32_t)bytes[key.len / 2] << 16 |
                      (uint32_t)bytes[key.len - 2] << 8 | (uint8_t)key.len;
    uint32_t hash = (sample ^ sample >> 15) * 0x9E3779B1U;
    uint32_t first = (uint32_t)1 << (hash >> 27), second = (uint32_t)1 << (hash >> 22 & 31);
    bool escaped = cdp_json_plain(key.ptr + 1, (size_t)(end - key.ptr) - 1, false) != key.len - 2;
    level->may_repeat |= escaped | ((level->filters[0] & first) && (level->filters[1] & second));
    level->filters[0] |= first;
    level->filters[1] |= second;
}

/* Looks into the object that the reader has just left. */
static void check_keys(cdp_checker *checker, const cdp_json_reader *reader, const char *text)
{
    cdp_json object;
    object.ptr = text + checker->work->as.levels[reader->depth].offset;
    object.len = (size_t)(reader->at - object.ptr);
    object.type = CDP_JSON_OBJECT;
    checker->fault.value = cdp_find_repeat(checker, &object, reader->depth * sizeof(cdp_level));
}

bool cdp_check_text(cdp_checker *checker, const char *text, size_t len)
{
    cdp_level *levels = checker->work->as.levels;
    cdp_json_reader reader;
    cdp_json token;
    cdp_json_start(&reader, text, len);
    checker->root = token = cdp_json_read(&reader);
    /* It reads on after a repeat, since the path to that can be told only in valid JSON. */
    for (; token.type && !cdp_json_is_fault(token); token = cdp_json_read(&reader)) {
        checker->root.len = (size_t)(reader.at - checker->root.ptr);
        if (token.type == CDP_JSON_KEY) {
            filter_key(&levels[reader.depth - 1], token, reader.end);
        } else if (token.type == CDP_JSON_OBJECT) {
            cdp_level level = {0, {0, 0}, false};
            level.offset = (uint32_t)(token.ptr - text);
            levels[reader.depth - 1] = level;
        } else if (token.type == CDP_JSON_OBJECT_END && levels[reader.depth].may_repeat &&
                   !checker->fault.value.type) {
            check_keys(checker, &reader, text);
        }
    }
    if (token.type)
        checker->fault.value = token;
    checker->too_deep = token.type == CDP_JSON_TOO_DEEP;
    return !checker->fault.value.type;
}
