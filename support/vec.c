/* Growing and sorting vectors. */
#include "support/vec.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4, SMALL_BYTES = 1024 };

void *vec_grow(struct arena *arena, void *items, size_t *cap, size_t size)
{
    size_t old_bytes = *cap * size;
    *cap = *cap ? *cap * 2 : FIRST_CAPACITY;
    if (old_bytes > SMALL_BYTES)
        return arena_resize(arena, items, *cap, size);
    /* Most vectors stay small, and are not worth a malloc each. */
    void *grown =
        *cap * size > SMALL_BYTES ? arena_resize(arena, NULL, *cap, size) : arena_array(arena, *cap, size);
    return old_bytes ? memcpy(grown, items, old_bytes) : grown;
}

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
