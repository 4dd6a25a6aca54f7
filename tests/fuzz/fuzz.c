/* libFuzzer's entry point, and the catalogue that the targets work on. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "compiler/check/budgets.h"
#include "compiler/read/yaml_tree.h"

struct arena test_arena;

static struct {
    VEC(char *);
} fenced;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len)
{
    fuzz_one((struct str){(const char *)bytes, len});
    while (fenced.len)
        free(fenced.items[--fenced.len]);
    memset(&fenced, 0, sizeof fenced);
    arena_free(&test_arena);
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

struct str fuzz_fenced(struct str text)
{
    char *block = malloc(text.len + 1); /* The spare byte comes first. */
    REQUIRE(block);
    VEC_PUSH(&test_arena, &fenced, block);
    return (struct str){memcpy(block + 1, text.len ? text.ptr : "", text.len), text.len};
}

const struct build *fuzz_world(void)
{
    static struct arena arena;
    static struct diags diags = {.arena = &arena};
    static struct build world = {.arena = &arena, .diags = &diags};
    struct request request = {0};
    if (world.tables.len)
        return &world;
    VEC_PUSH(&arena, &request.policies, STR(PROJECT_DIR "/samples/home/cdpc.yaml"));
    VEC_PUSH(&arena, &request.policies, STR(PROJECT_DIR "/tests/fuzz/inputs/paged.yaml"));
    VEC_PUSH(&arena, &request.tools, STR(PROJECT_DIR "/tests/fuzz/inputs/tools.json"));
    VEC_PUSH(&arena, &request.skills, STR(PROJECT_DIR "/tests/fuzz/inputs/skills"));
    REQUIRE(build_decide(&world, &request));
    build_compile(&world, ALL_PARTS);
    budgets_check(&diags, &world.policy.settings.budget, &world.catalogue, &world.tables);
    REQUIRE(!diags.errors);
    /* A source's line table is made on first use, and must outlive the input that would have asked for it. */
    for (size_t id = 0; id < world.registry.capabilities.len; id++) {
        const struct capability *capability = &world.registry.capabilities.items[id];
        span_position(&arena, capability->span);
        if (capability->descriptor)
            span_position(&arena, capability->descriptor->definition);
    }
    return &world;
}

struct build *fuzz_build(struct str text)
{
    struct source *source = source_new(&test_arena, "cdpc.yaml", str_copy(&test_arena, text));
    if (text_fault(text) < text.len || str_starts(text, "\uFEFF"))
        return NULL;
    const cJSON *root = yaml_tree_parse(&test_arena, span_of(source, source->text), &(struct tree_faults){0});
    if (!root)
        return NULL;
    struct build *build = ARENA_NEW(&test_arena, struct build, 1);
    *build = (struct build){&test_arena, ARENA_NEW(&test_arena, struct diags, 1),
                            .registry = fuzz_world()->registry, .complete = true};
    build->diags->arena = build->registry.ids.arena = &test_arena;
    VEC_PUSH(&test_arena, &build->policy, (struct policy_file){source, root});
    policy_decode(&test_arena, build->diags, NULL, &build->policy);
    return build;
}

static void check_span(struct span span)
{
    REQUIRE(!span.source || (size_t)span.offset + span.len <= span.source->text.len);
}

void fuzz_check_diagnostics(const struct diags *diags)
{
    struct buf json = {.arena = &test_arena}, text = {.arena = &test_arena};
    for (size_t i = 0; i < diags->len; i++) {
        check_span(diags->items[i].span);
        for (size_t n = 0; n < diags->items[i].notes.len; n++)
            check_span(diags->items[i].notes.items[n].span);
    }
    diag_print_json(diags, &json);
    diag_print_text(diags, false, &text);
    REQUIRE(reference_is_json(buf_str(&json)) && reference_is_utf8(buf_str(&text)));
    for (size_t i = 0; i < text.len; i++)
        REQUIRE((unsigned char)text.bytes[i] >= ' ' || text.bytes[i] == '\n' || text.bytes[i] == '\t');
}
