/* The clock that the benchmarks share. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include <stdbool.h>
#include <stddef.h>

struct runner {
    const char *name;
    size_t (*run)(void *context); /* One round. It returns a digest of its answers, the same every time. */
    size_t digest;
    double ns; /* The CPU time of its fastest round. */
};

/* Gives the runners turns, so that a busy moment slows them all, and fills in `digest` and `ns`. */
void bench_race(struct runner *runners, size_t count, void *context);

/* Prints a line for run.py: the runner's name and the ns for each of the `calls` in a round. */
void bench_print(const char *work, const struct runner *runner, size_t calls);

/* Ends the run unless `holds`. */
void bench_require(bool holds, const char *what);

/* A seeded number below `limit`. */
size_t bench_random(size_t limit);

#endif
