/* Whether a descriptor agrees with itself and with its tool. */
#include "compiler/check/semantics.h"

#include "compiler/check/boundaries.h"
#include "compiler/diag/fuzzy.h"
#include "support/map.h"

static void check_hint_tags(struct arena *scratch, struct diags *diags, const struct descriptor *descriptor)
{

    struct map tags = {.arena = scratch};
    for (size_t i = 0; descriptor->hints.len && i < descriptor->tags.len; i++)
        map_add(&tags, descriptor->tags.items[i].text, i);
    for (size_t i = 0; i < descriptor->hints.len; i++) {
        struct phrase tag = descriptor->hints.items[i].if_tag;
        struct nearest nearest;
        if (map_get(&tags, tag.text) != MAP_NONE)
            continue;
        diag_report(diags, CHECK_UNKNOWN_TAG, tag.span,
                    "'%.*s' is not among semantic_tags, so this hint never applies", STR_ARG(tag.text));
        nearest_start(&nearest, tag.text);
        for (size_t t = 0; t < tags.len && diag_may_suggest(diags); t++)
            nearest_offer(&nearest, tags.items[t].key);
        diag_suggest(diags, nearest.best);
        if (tags.len)
            diag_note(diags, descriptor->tags.items[0].span, "the tags are here");
    }
}

static void check_scope(struct diags *diags, const struct descriptor *descriptor)
{
    if (descriptor->effect.value != CDP_NO_EFFECT || !descriptor->scope.len)
        return;
    diag_report(diags, CHECK_SCOPE_WITHOUT_EFFECT, descriptor->scope.items[0].span,
                "there is a scope, though the side-effect level is 'none'");
    diag_note(diags, descriptor->effect.span, "the level is here");
}

static void check_archetypes(struct diags *diags, const struct descriptor *descriptor)
{
    if (descriptor->archetype.value == descriptor->style_archetype.value)
        return;
    diag_report(diags, CHECK_ARCHETYPE_MISMATCH, descriptor->style_archetype.span,
                "the archetype is '%s' here, but '%s' under identity",
                cdp_spell(CDP_ARCHETYPES, descriptor->style_archetype.value),
                cdp_spell(CDP_ARCHETYPES, descriptor->archetype.value));
    diag_note(diags, descriptor->archetype.span, "the other is here");
}

static void check_annotations(struct diags *diags, const struct capability *tool)
{
    struct choice level = tool->descriptor->effect;
    if (!tool->annotations.source ||
        (level.value >= tool->mildest_effect && level.value <= tool->annotated_effect))
        return;
    diag_report(diags, CHECK_EFFECT_MISMATCH, level.span,
                "the level is '%s', but the annotations of '%.*s' make it '%s'; '%s' counts",
                cdp_spell(CDP_EFFECTS, level.value), STR_ARG(tool->id),
                cdp_spell(CDP_EFFECTS, tool->annotated_effect), cdp_spell(CDP_EFFECTS, tool->effect));
    diag_note(diags, tool->annotations, "the annotation is here");
}

void semantics_check(struct diags *diags, const struct capabilities *capabilities)
{
    struct arena scratch = {0};
    for (size_t id = 0; id < capabilities->len; id++) {
        const struct descriptor *descriptor = capabilities->items[id].descriptor;
        if (!descriptor)
            continue;
        boundaries_check(&scratch, diags, descriptor);
        check_archetypes(diags, descriptor);
        check_hint_tags(&scratch, diags, descriptor);
        check_scope(diags, descriptor);
        check_annotations(diags, &capabilities->items[id]);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}
