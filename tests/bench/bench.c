/* Timing by interleaved rounds of CPU time. */
#include "tests/bench/bench.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FEWEST_TURNS = 3, MOST_TURNS = 9, ENOUGH_NS = 1500000000, SHORTEST_TURN_NS = 1000000 };

static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Repeats a short round, so that every runner is also timed with its data back in the cache. */
static void take_turn(struct runner *runner, void *context)
{
    double start = cpu_ns(), before = start;
    while (before - start < SHORTEST_TURN_NS) {
        size_t digest = runner->run(context);
        double after = cpu_ns();
        bench_require(runner->ns == 0 || digest == runner->digest, "the same answers in every round");
        runner->digest = digest;
        if (runner->ns == 0 || after - before < runner->ns)
            runner->ns = after - before;
        before = after;
    }
}

void bench_race(struct runner *runners, size_t count, void *context)
{
    double start = cpu_ns();
    for (size_t i = 0; i < count; i++)
        runners[i].ns = 0;
    for (int turn = 0; turn < FEWEST_TURNS || (turn < MOST_TURNS && cpu_ns() - start < ENOUGH_NS); turn++)
        for (size_t i = 0; i < count; i++)
            take_turn(&runners[i], context);
}

void bench_print(const char *work, const struct runner *runner, size_t calls)
{
    printf("%s\t%s\t%.3f\n", work, runner->name, runner->ns / (double)calls);
}

void bench_require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "benchmark: expected %s\n", what);
    exit(EXIT_FAILURE);
}

size_t bench_random(size_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}
