/* Front matter. The input is what stands between the two --- lines. */
#include "compiler/read/front_matter.h"
#include "tests/fuzz/fuzz.h"

static const cJSON *read_checked(struct str text)
{
    struct diags diags = {.arena = &test_arena};
    struct span body = {0};
    const cJSON *keys =
        front_matter_read(&test_arena, &diags, source_new(&test_arena, "SKILL.md", text), &body);
    struct map seen = {.arena = &test_arena};
    REQUIRE(!keys == (diags.errors > 0));
    fuzz_check_diagnostics(&diags);
    if (!keys)
        return NULL;
    REQUIRE(str_ends(span_text(body), "The body."));
    for (const cJSON *member = keys->child; member; member = member->next) {
        REQUIRE(map_add(&seen, node_key(member), 0) == MAP_NONE && reference_is_utf8(node_text(member)));
        REQUIRE(node_span(member).offset + node_span(member).len <= body.offset);
    }
    return keys;
}

void fuzz_one(struct str input)
{
    if (text_fault(input) < input.len || str_has(input, "\r"))
        return; /* The reader's caller sees to these. */
    read_checked(str_format(&test_arena, "---\n%.*s\n---\nThe body.\n", STR_ARG(input)));
    if (str_has(input, "---"))
        return;
    /* Whatever is wrong with the other keys, a skill that is switched off stays off or is refused. */
    const cJSON *keys = read_checked(
        str_format(&test_arena, "---\n%.*s\n" DISABLE_KEY ": true\n---\nThe body.\n", STR_ARG(input)));
    REQUIRE(!keys || str_is(node_text(node_member(keys, DISABLE_KEY)), "true"));
}
