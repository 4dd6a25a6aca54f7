/* Runs one file's tests under CUnit. */
#include "tests/unit/harness.h"

#include <CUnit/Basic.h>
#include <stdio.h>

struct arena test_arena;
static uint64_t random_state;

uint32_t test_random(size_t bound)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((random_state >> 32) * bound >> 32);
}

struct str test_quoted(struct str text)
{
    char *copy = (char *)str_copy(&test_arena, text).ptr;
    for (char *at = copy; (at = strchr(at, '`')) != NULL;)
        *at = '"';
    return (struct str){copy, text.len};
}

bool test_same_text(const char *actual, size_t len, const char *expected)
{
    struct str text = {actual, len};
    if (!str_is(text, expected))
        fprintf(stderr, "\nexpected: %s\n     got: %.*s\n", expected, STR_ARG(text));
    return str_is(text, expected);
}

static void clean_up(void)
{
    arena_free(&test_arena);
    random_state = 0;
}

int main(int argc, char **argv)
{
    CU_SuiteInfo suites[] = {{argc ? argv[0] : "tests", NULL, NULL, NULL, clean_up, tests},
                             CU_SUITE_INFO_NULL};
    if (CU_initialize_registry() || CU_register_suites(suites) || CU_basic_run_tests())
        return 1;
    bool failed = CU_get_number_of_failures() || !CU_get_number_of_asserts();
    CU_cleanup_registry();
    return failed;
}
