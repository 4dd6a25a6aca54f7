/* Phrases are folded and spelled as " word word ", with a space around every word. One then holds another
 * as whole words exactly when it holds it as bytes. */
#include "compiler/check/boundaries.h"

#include <ctype.h>
#include <utf8proc.h>

#include "compiler/check/automaton.h"
#include "compiler/diag/fuzzy.h"
#include "support/map.h"

/* Spelled as phrases are. */
static const char *const negations[] = {
    " 不 ",    " 不 能 ",  " 不 可 以 ", " 不 该 ",  " 不 应 ",    " 无 ",     " 无 法 ",
    " 禁 止 ", " 别 ",     " 勿 ",       " 没 ",     " 没 有 ",    " non - ",  " not ",
    " never ", " cannot ", " can't ",    " do not ", " disallow ", " forbid ",
};

enum letter_class { SPACE, LETTER, ALONE };

static enum letter_class class_of(int32_t code)
{
    if (code < 0x80)
        return isalnum(code) || code == '_' || code == '\'' ? LETTER : isgraph(code) ? ALONE : SPACE;
    const utf8proc_property_t *property = utf8proc_get_property(code);
    if (property->category >= UTF8PROC_CATEGORY_ZS && property->category <= UTF8PROC_CATEGORY_CC)
        return SPACE;
    /* Chinese characters are the wide letters. */
    bool wordlike = property->category >= UTF8PROC_CATEGORY_LU && property->category <= UTF8PROC_CATEGORY_NO;
    return wordlike && property->charwidth < 2 ? LETTER : ALONE;
}

static struct str spell(struct arena *arena, struct str text)
{

    text = unicode_fold(arena, text);
    char *out = ARENA_NEW(arena, char, 2 * text.len + 2);
    size_t len = 0;
    out[len++] = ' ';
    while (text.len) {
        int32_t code;
        text = str_drop(
            text, (size_t)utf8proc_iterate((const uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &code));
        code = code < 0x80 ? tolower(code) : code;
        enum letter_class class = class_of(code);
        if (class != LETTER && out[len - 1] != ' ')
            out[len++] = ' ';
        if (class != SPACE)
            len += (size_t)utf8proc_encode_char(code, (uint8_t *)out + len);
        if (class == ALONE || (!text.len && class == LETTER))
            out[len++] = ' ';
    }
    struct str spelled = {out, len};
    if (len > 3 && (str_ends(spelled, " . ") || str_ends(spelled, " 。 ")))
        spelled.len -= str_ends(spelled, " . ") ? strlen(". ") : strlen("。 ");
    return spelled;
}

static struct str without_negation(struct str phrase)
{
    size_t longest = 1;
    for (size_t i = 0; i < COUNT_OF(negations); i++)
        if (strlen(negations[i]) > longest && strlen(negations[i]) < phrase.len &&
            str_starts(phrase, negations[i]))
            longest = strlen(negations[i]);
    return str_drop(phrase, longest - 1);
}

struct comparison {
    struct diags *diags;
    const struct descriptor *descriptor;
    struct strs can, cannot; /* The second without negations. */
    bool *can_reported, *cannot_reported;
};

static void report(const struct comparison *comparison, enum check check, size_t can, size_t cannot)
{
    struct phrase yes = comparison->descriptor->can.items[can],
                  no = comparison->descriptor->cannot.items[cannot];
    comparison->can_reported[can] = comparison->cannot_reported[cannot] = true;
    diag_report(comparison->diags, check, no.span, "'%.*s' under cannot %s '%.*s' under can",
                STR_ARG(no.text), check == CHECK_CONTRADICTION ? "contradicts" : "overlaps",
                STR_ARG(yes.text));
    diag_note(comparison->diags, yes.span, "the other phrase is here");
}

static void find_overlaps(struct arena *scratch, const struct comparison *comparison)
{
    const struct automaton *cannots = automaton_new(scratch, &comparison->cannot),
                           *cans = automaton_new(scratch, &comparison->can);
    for (size_t i = 0; i < comparison->can.len; i++) {
        size_t held =
            comparison->can_reported[i] ? SIZE_MAX : automaton_find(cannots, comparison->can.items[i], true);
        if (held != SIZE_MAX)
            report(comparison, CHECK_OVERLAP, i, held);
    }
    /* A `cannot` that starts with a `can` only qualifies it. */
    for (size_t i = 0; i < comparison->cannot.len; i++) {
        size_t held = comparison->cannot_reported[i]
                          ? SIZE_MAX
                          : automaton_find(cans, comparison->cannot.items[i], false);
        if (held != SIZE_MAX)
            report(comparison, CHECK_OVERLAP, held, i);
    }
}

void boundaries_check(struct arena *scratch, struct diags *diags, const struct descriptor *descriptor)
{
    struct comparison comparison = {diags, descriptor,
                                    .can_reported = ARENA_NEW(scratch, bool, descriptor->can.len),
                                    .cannot_reported = ARENA_NEW(scratch, bool, descriptor->cannot.len)};
    struct map claimed = {.arena = scratch};
    for (size_t i = 0; i < descriptor->can.len; i++) {
        VEC_PUSH(scratch, &comparison.can, spell(scratch, descriptor->can.items[i].text));
        map_add(&claimed, comparison.can.items[i], i);
    }
    for (size_t i = 0; i < descriptor->cannot.len; i++) {
        struct str whole = spell(scratch, descriptor->cannot.items[i].text), bare = without_negation(whole);
        uint32_t same =
            map_get(&claimed, whole) != MAP_NONE ? map_get(&claimed, whole) : map_get(&claimed, bare);
        VEC_PUSH(scratch, &comparison.cannot, bare);
        if (same != MAP_NONE)
            report(&comparison, CHECK_CONTRADICTION, same, i);
    }
    find_overlaps(scratch, &comparison);
}
