/* Typed arrays that grow in an arena. */
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include "support/arena.h"

/* The members of a vector: `struct ints { VEC(int); };`. It starts as {0}. */
#define VEC(type)                                                                                            \
    type *items;                                                                                             \
    size_t len, cap

/* Appends a value. Pointers into the vector may go stale. `vec` is evaluated more than once. */
#define VEC_PUSH(arena, vec, ...)                                                                            \
    do {                                                                                                     \
        if ((vec)->len == (vec)->cap)                                                                        \
            (vec)->items = vec_grow(arena, (vec)->items, &(vec)->cap, sizeof *(vec)->items);                 \
        (vec)->items[(vec)->len] = __VA_ARGS__;                                                              \
        (vec)->len++;                                                                                        \
    } while (0)

#define VEC_SORT(vec, compare) vec_sort((vec)->items, (vec)->len, sizeof *(vec)->items, compare)

/* Returns room for more than *cap items, holding the old ones, and updates *cap. */
void *vec_grow(struct arena *arena, void *items, size_t *cap, size_t size);

/* qsort that accepts an empty vector's null pointer. */
void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
