/* The arena: a list of malloc'ed chunks, the newest shared one cut up by a bump pointer. */
#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 64 * 1024, ALIGNMENT = alignof(uint64_t), EXIT_OUT_OF_MEMORY = 2 };

/* For fuzzing: ASan sees an overrun only if each block is an allocation of its own. */
#ifndef BLOCKS_APART
#define BLOCKS_APART 0
#endif

struct arena_chunk {
    struct arena_chunk *previous, *next;
    alignas(max_align_t) char bytes[];
};

void arena_out_of_memory(void)
{
    fputs("cdpc: error: out of memory\n", stderr);
    exit(EXIT_OUT_OF_MEMORY);
}

static size_t checked_bytes(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        arena_out_of_memory();
    return bytes;
}

static void unlink_chunk(struct arena *arena, struct arena_chunk *chunk)
{
    *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk->next;
    if (chunk->next)
        chunk->next->previous = chunk->previous;
}

static struct arena_chunk *chunk_of(char *bytes)
{
    return (void *)(bytes - offsetof(struct arena_chunk, bytes));
}

void *arena_resize(struct arena *arena, void *block, size_t count, size_t size)
{
    struct arena_chunk *chunk = block ? chunk_of(block) : NULL;
    if (chunk)
        unlink_chunk(arena, chunk);
    chunk = realloc(chunk, sizeof *chunk + checked_bytes(count, size));
    if (!chunk)
        arena_out_of_memory();
    chunk->previous = NULL;
    chunk->next = arena->chunks;
    if (chunk->next)
        chunk->next->previous = chunk;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    size_t exact = checked_bytes(count, size), bytes = (exact + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > CHUNK_BYTES / 4 || BLOCKS_APART)
        return memset(arena_resize(arena, NULL, exact, 1), 0, exact);
    if (!arena->next || bytes > arena->left) {
        arena->next = arena_resize(arena, NULL, CHUNK_BYTES, 1);
        arena->left = CHUNK_BYTES;
    }
    char *block = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return memset(block, 0, bytes);
}

void arena_free(struct arena *arena)
{
    for (struct arena_chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *arena = (struct arena){0};
}

void arena_reset(struct arena *arena)
{
    struct arena_chunk *kept = arena->next ? chunk_of(arena->next + arena->left - CHUNK_BYTES) : NULL;
    if (kept)
        unlink_chunk(arena, kept);
    arena_free(arena);
    if (kept) {
        kept->previous = kept->next = NULL;
        *arena = (struct arena){kept, kept->bytes, CHUNK_BYTES};
    }
}
