/* cdp_find beside its peers. lookup.py links this with an emitted table and gperf's output for the same ids.
 * With any argument, gperf is left out. */
#include "support/str.h"
#include "tests/bench/bench.h"
#include "tests/bench/lookup_peers.h"

extern const cdp_table caps;
const char *in_word_set(const char *name, size_t len);

/* The order is too long for a branch predictor to learn. */
enum { CALLS = 1 << 18, FEWEST_NAMES = 512 };

struct call {
    uint32_t offset, len;
};

struct calls {
    char *text;
    struct call order[CALLS];
};

/* Each loop calls its function directly, and in another file. */
#define DEFINE_RUN(run, is_found)                                                                            \
    static size_t run(void *context)                                                                         \
    {                                                                                                        \
        const struct calls *calls = context;                                                                 \
        const char *text = calls->text;                                                                      \
        size_t found = 0;                                                                                    \
        for (size_t i = 0; i < CALLS; i++) {                                                                 \
            const char *name = text + calls->order[i].offset;                                                \
            size_t len = calls->order[i].len;                                                                \
            found += is_found;                                                                               \
        }                                                                                                    \
        return found;                                                                                        \
    }

DEFINE_RUN(run_cdp, cdp_find(&caps, name, len) != CDP_NONE)
DEFINE_RUN(run_khash, khash_find(name, len) != CDP_NONE)
DEFINE_RUN(run_abseil, abseil_find(name, len) != CDP_NONE)
DEFINE_RUN(run_cmph, cmph_find(name, len) != CDP_NONE)
DEFINE_RUN(run_gperf, in_word_set(name, len) != NULL)

static void change_a_letter(char *name, size_t len)
{
    do
        name[bench_random(len)] = (char)('a' + bench_random(26));
    while (abseil_find(name, len) != CDP_NONE);
}

static struct calls *make_calls(struct arena *arena, bool hits)
{
    size_t count = cdp_count(&caps), used = 0, names = hits || count > FEWEST_NAMES ? count : FEWEST_NAMES;
    struct calls *calls = ARENA_NEW(arena, struct calls, 1);
    struct call *distinct = ARENA_NEW(arena, struct call, names);
    calls->text = ARENA_NEW(arena, char, names *UINT8_MAX);
    for (size_t i = 0; i < names; i++) {
        cdp_str id = cdp_id_of(&caps, (cdp_id)(i % count));
        char *name = memcpy(calls->text + used, id.ptr, id.len);
        if (!hits)
            change_a_letter(name, id.len);
        cdp_id expected = hits ? (cdp_id)i : CDP_NONE;
        bench_require(cdp_find(&caps, name, id.len) == expected && khash_find(name, id.len) == expected &&
                          abseil_find(name, id.len) == expected && cmph_find(name, id.len) == expected,
                      "the right id");
        distinct[i] = (struct call){(uint32_t)used, (uint32_t)id.len};
        used += id.len;
    }
    for (size_t i = 0; i < CALLS; i++)
        calls->order[i] = distinct[bench_random(names)];
    return calls;
}

int main(int argc, char **argv)
{
    struct runner runners[] = {{.name = "cdp_find", .run = run_cdp},
                               {.name = "khash", .run = run_khash},
                               {.name = "Abseil", .run = run_abseil},
                               {.name = "cmph", .run = run_cmph},
                               {.name = "gperf", .run = run_gperf}};
    size_t count = COUNT_OF(runners) - (argc > 1);
    struct arena arena = {0};
    (void)argv;
    peers_fill(&caps);
    for (int hits = 1; hits >= 0; hits--) {
        bench_race(runners, count, make_calls(&arena, hits));
        for (size_t i = 0; i < count; i++) {
            bench_require(runners[i].digest == (hits ? CALLS : 0), "every hit and no miss to be found");
            bench_print(hits ? "hits" : "misses", &runners[i], CALLS);
        }
    }
    arena_free(&arena);
    return 0;
}
