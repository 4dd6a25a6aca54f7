/* Memory that is handed out piece by piece and released all at once. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Starts as {0}. */
struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t left;
};

/* Zeroed, aligned and overflow-checked. Ends the run with a message if memory runs out. */
void *arena_array(struct arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

/* Resizes `block`, which is NULL or came from this function, keeping its contents. New bytes are not
 * zeroed. The old block is given back at once, so growing arrays leave no garbage. */
void *arena_resize(struct arena *arena, void *block, size_t count, size_t size);

_Noreturn void arena_out_of_memory(void);

/* Releases everything. The arena can be used again. */
void arena_free(struct arena *arena);

/* The same, but keeps a chunk for the next round of a loop. */
void arena_reset(struct arena *arena);

#endif
