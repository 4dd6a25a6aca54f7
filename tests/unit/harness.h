/* What every unit test file shares. A file defines `tests`; the harness supplies main. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <CUnit/CUnit.h>

#include "support/str.h"

/* Ends with CU_TEST_INFO_NULL. */
extern CU_TestInfo tests[];
/* clang-format off */
#define TEST(function) {#function, function}
/* clang-format on */

/* Emptied after each test. */
extern struct arena test_arena;

/* A number below `bound`, from a sequence that starts afresh for each test. */
uint32_t test_random(size_t bound);

/* A copy with each ` as a double quote, so that JSON can be written without escapes. */
struct str test_quoted(struct str text);

/* Takes anything with `ptr` and `len`, and prints both texts if they differ. */
#define ASSERT_TEXT(actual, expected)                                                                        \
    do {                                                                                                     \
        __typeof__(actual) text_ = actual;                                                                   \
        CU_ASSERT(test_same_text(text_.ptr, text_.len, expected));                                           \
    } while (0)
bool test_same_text(const char *actual, size_t len, const char *expected);

#endif
