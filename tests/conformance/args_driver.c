/* Checks calls for a script: args_driver FILE [ROUNDS REPEATS]
 *
 * A line of FILE is "S " and a schema, or "A " and arguments for the schema above. It prints a line for each
 * call, which is "ok" or the refusal, or with ROUNDS only figures, as JSON. A round checks every call REPEATS
 * times in a row. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/file.h"
#include "tests/conformance/schema_session.h"

struct call {
    cdp_id id;
    struct str args;
};

struct calls {
    VEC(struct call);
};

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static struct calls read_calls(struct str text, struct catalogue *catalogue)
{
    struct calls calls = {0};
    for (cdp_id id = CDP_NONE; text.len;) {
        struct str line = str_split(&text, "\n");
        if (str_skip(&line, "S "))
            id = add_schema(catalogue, line);
        else
            VEC_PUSH(&test_arena, &calls, (struct call){id, str_drop(line, 2)});
    }
    return calls;
}

static void print_verdicts(cdp_session *session, const struct calls *calls)
{
    for (size_t i = 0; i < calls->len; i++) {
        const struct call *call = &calls->items[i];
        char why[4096];
        cdp_writer out = cdp_to_buffer(why, sizeof why);
        puts(cdp_check_args(session, call->id, call->args.ptr, call->args.len, &out) ? "ok" : why);
    }
}

static void print_best_round(cdp_session *session, const struct calls *calls, long rounds, long repeats)
{
    double best = 0;
    size_t accepted = 0;
    for (long round = 0; round < rounds; round++) {
        double start = now_ns();
        accepted = 0;
        for (size_t i = 0; i < calls->len; i++) {
            const struct call *call = &calls->items[i];
            for (long repeat = 0; repeat < repeats; repeat++)
                accepted += cdp_check_args(session, call->id, call->args.ptr, call->args.len, NULL);
        }
        double took = now_ns() - start;
        best = !round || took < best ? took : best;
    }
    printf("\"roundNs\":%.0f,\"accepted\":%zu", best, accepted);
}

int main(int argc, char **argv)
{
    struct str text;
    if ((argc != 2 && argc != 4) || file_read(&test_arena, argv[1], UINT32_MAX, &text)) {
        fputs("usage: args_driver FILE [ROUNDS REPEATS]\n", stderr);
        return 2;
    }
    struct catalogue *catalogue = fixture_catalogue();
    struct calls calls = read_calls(text, catalogue);
    double start = now_ns();
    struct programs programs = programs_build(&test_arena, catalogue);
    double compile_ns = now_ns() - start;
    cdp_session *session = start_session(catalogue, &programs);
    if (argc == 2) {
        print_verdicts(session, &calls);
        return 0;
    }
    size_t broken = 0;
    for (size_t i = 0; i < programs.notes.len; i++)
        broken += programs.notes.items[i].broken;
    printf("{\"compileNs\":%.0f,\"programBytes\":%zu,\"notes\":%zu,\"broken\":%zu,", compile_ns,
           programs.bytes.len, programs.notes.len, broken);
    print_best_round(session, &calls, strtol(argv[2], NULL, 10), strtol(argv[3], NULL, 10));
    puts("}");
    return 0;
}
