/* What the fuzz targets share. Each defines fuzz_one, and states its properties with REQUIRE. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "compiler/build.h"
#include "tests/unit/fixture.h"

/* `test_arena` is released after each input. */
void fuzz_one(struct str input);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* A copy with nothing readable after it, not even a NUL, so that ASan sees any read past its end. */
struct str fuzz_fenced(struct str text);

/* The home sample with the awkward inputs in inputs/ added, compiled once. Its replies are paged. */
const struct build *fuzz_world(void);

/* The world's capabilities under the policy in `text`, as after build_read. NULL if that is not YAML. */
struct build *fuzz_build(struct str text);

/* Requires that the diagnostics point inside their sources, and print as valid JSON and as harmless text. */
void fuzz_check_diagnostics(const struct diags *diags);

/* Whether this is RFC 8259 JSON in UTF-8, at most 128 levels deep. It shares no code with libcdp. */
bool reference_is_json(struct str text);
bool reference_is_utf8(struct str text);

#endif
