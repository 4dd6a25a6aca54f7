/* Aho and Corasick's automaton: a trie of the needles, with links from each state to its longest proper
 * suffix. */
#include "compiler/check/automaton.h"

/* State 0 is the root, so 0 also means "none". */
struct state {
    uint32_t child, sibling;
    uint32_t suffix;
    uint32_t shorter_match; /* The longest proper suffix that is a needle. */
    uint32_t needle;        /* Its position plus one, if a needle ends here. */
    char byte;
};

struct automaton {
    const struct strs *needles;
    struct state *states;
    uint32_t count;
};

static uint32_t child_for(const struct state *states, uint32_t state, char byte)
{
    uint32_t child = states[state].child;
    while (child && states[child].byte != byte)
        child = states[child].sibling;
    return child;
}

static uint32_t step(const struct state *states, uint32_t state, char byte)
{
    uint32_t child;
    while (!(child = child_for(states, state, byte)) && state)
        state = states[state].suffix;
    return child;
}

static void insert(struct automaton *automaton, size_t needle)
{
    struct str text = automaton->needles->items[needle];
    struct state *states = automaton->states;
    uint32_t state = 0;
    for (size_t i = 0; i < text.len; i++) {
        uint32_t child = child_for(states, state, text.ptr[i]);
        if (!child) {
            child = automaton->count++;
            states[child] = (struct state){.sibling = states[state].child, .byte = text.ptr[i]};
            states[state].child = child;
        }
        state = child;
    }
    if (!states[state].needle)
        states[state].needle = (uint32_t)needle + 1;
}

static void link_suffixes(struct arena *arena, struct automaton *automaton)
{
    struct state *states = automaton->states;
    uint32_t *queue = ARENA_NEW(arena, uint32_t, automaton->count);
    for (size_t next = 0, end = 1; next < end; next++) {
        uint32_t parent = queue[next];
        for (uint32_t child = states[parent].child; child; child = states[child].sibling) {
            uint32_t suffix = parent ? step(states, states[parent].suffix, states[child].byte) : 0;
            states[child].suffix = suffix;
            states[child].shorter_match = states[suffix].needle ? suffix : states[suffix].shorter_match;
            queue[end++] = child;
        }
    }
}

struct automaton *automaton_new(struct arena *arena, const struct strs *needles)
{
    struct automaton *automaton = ARENA_NEW(arena, struct automaton, 1);
    size_t bytes = 0;
    for (size_t i = 0; i < needles->len; i++)
        bytes += needles->items[i].len;
    *automaton = (struct automaton){needles, ARENA_NEW(arena, struct state, bytes + 1), 1};
    for (size_t i = 0; i < needles->len; i++)
        insert(automaton, i);
    link_suffixes(arena, automaton);
    return automaton;
}

size_t automaton_find(const struct automaton *automaton, struct str text, bool prefixes)
{
    const struct state *states = automaton->states;
    uint32_t state = 0;
    for (size_t i = 0; i < text.len; i++) {
        state = step(states, state, text.ptr[i]);
        for (uint32_t match = states[state].needle ? state : states[state].shorter_match; match;
             match = states[match].shorter_match) {
            struct str needle = automaton->needles->items[states[match].needle - 1];
            if (prefixes || !str_equal(str_take(text, needle.len), needle))
                return states[match].needle - 1;
        }
    }
    return SIZE_MAX;
}
