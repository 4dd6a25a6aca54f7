/* From words to terms: a small suffix stemmer in the manner of Porter's, and the hash. */
#include "words.h"

/* A rule is the syllables that must remain, a suffix, and after '>' what replaces it. Of each line, the first
 * rule whose suffix fits decides. */
static const char suffix_rules[] =
    "0sses>ss 1ies>y 0ss>ss 0us>us 1sis>s 0is>is 1s>\n"
    "1eed>eed 1ied>y 1ing> 1ed>\n"
    "2ly>\n"
    "2ization> 1ication>y 1ation>ate 1ator>ate 2ment> 1ssion>ss 1tion>t 2ness> "
    "2ity> 2ive> 2able> 2ance> 2ence> 2ant> 2ent> 2ical> 2al> 2ic> 2ful> 2er> 2or>\n"
    "2ate> 2ize> 2ise> 1yze>ys\n";

static bool is_vowel(const cdp_word *word, size_t at)
{
    uint32_t place = (uint32_t)word->letters[at] - 'a';
    uint32_t vowels = 1U | 1U << ('e' - 'a') | 1U << ('i' - 'a') | 1U << ('o' - 'a') | 1U << ('u' - 'a');
    return place < 26 && (vowels >> place & 1 || (at && place == 'y' - 'a'));
}

/* The vowels among the first `len` letters that a consonant follows. */
static unsigned syllables_in(const cdp_word *word, size_t len)
{
    unsigned count = 0;
    for (size_t i = 1; i < len; i++)
        count += is_vowel(word, i - 1) && !is_vowel(word, i);
    return count;
}

/* Whether the first `len` letters are like "us" or "writ", which a final e turns into another word. */
static bool is_short_stem(const cdp_word *word, size_t len)
{
    return syllables_in(word, len) == 1 && is_vowel(word, len - 2) && !is_vowel(word, len - 1) &&
           (len == 2 || !is_vowel(word, len - 3)) && word->letters[len - 1] < 'w';
}

/* "stopp" becomes "stop" and "writ" becomes "write", but "add" and "call" stay. */
static void mend_stem(cdp_word *word)
{
    uint16_t last = word->letters[word->len - 1];
    if (word->len > 3 && last == word->letters[word->len - 2] && last != 'l' && last != 's' && last != 'f')
        word->len--;
    else if (is_short_stem(word, word->len) || syllables_in(word, word->len) > 1)
        word->letters[word->len++] = 'e';
}

/* Applies the rule at `rule` if its suffix fits, and says whether it did fit. */
static bool try_suffix(cdp_word *word, const char *rule, const char *arrow)
{
    size_t len = word->len;
    for (const char *at = arrow - 1; at > rule; at--)
        if (len <= 2 || word->letters[--len] != (uint8_t)*at)
            return false;
    if (syllables_in(word, len) < (unsigned)(*rule - '0'))
        return true;
    for (word->len = len; *++arrow > ' ';)
        word->letters[word->len++] = (uint8_t)*arrow;
    if (word->len == len && (rule[1] == 'i' || rule[1] == 'e') && *rule == '1')
        mend_stem(word);
    return true;
}

static void stem_english(cdp_word *word)
{
    bool decided = false;
    for (const char *at = suffix_rules, *rule = at; *at; at++) {
        if (*at == '>' && !decided)
            decided = try_suffix(word, rule, at);
        if (*at <= ' ')
            rule = at + 1;
        if (*at == '\n')
            decided = false;
    }
    if (word->len > 3 && word->letters[word->len - 1] == 'e' && !is_short_stem(word, word->len - 1))
        word->len--;
    if (word->len > 3 && word->letters[word->len - 1] == 'y')
        word->len--;
}

/* Russian words inflect at the end, mostly with vowels. */
static void stem_cyrillic(cdp_word *word)
{
    enum { FIRST = 0x430, SHORTEST = 3, LONGEST = 6 };
    const uint32_t endings = 0xF8084321; /* A bit for each of а е и й о у ы ь э ю я. */
    if (word->len > LONGEST)
        word->len = LONGEST;
    for (; word->len > SHORTEST; word->len--) {
        uint32_t place = (uint32_t)word->letters[word->len - 1] - FIRST;
        if (place >= 32 || !(endings >> place & 1))
            break;
    }
}

static uint32_t mix_letter(uint32_t hash, uint32_t code)
{
    hash = (hash + code + 1) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

uint32_t cdp_word_term(const cdp_word *word)
{
    cdp_word stem = *word;
    uint32_t hash = 0;
    if (stem.letters[0] < 0x80)
        stem_english(&stem);
    else if (stem.letters[0] >> 8 == 4)
        stem_cyrillic(&stem);
    for (size_t i = 0; i < stem.len; i++)
        hash = mix_letter(hash, stem.letters[i]);
    return hash & ~1U;
}

uint32_t cdp_name_term(cdp_str name)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < name.len; i++)
        hash = mix_letter(hash, (uint8_t)name.ptr[i]);
    return hash | 1;
}
