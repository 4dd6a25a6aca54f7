/* Walking, comparing and hashing checked JSON by what it means, however it is written. */
#include "checker.h"

extern const char *cdp_next_child(cdp_checker *checker, const char **at);
extern bool cdp_same_name(const char *a, const char *b);

uint32_t cdp_next_character(const char **name)
{
    uint32_t packed = 0;
    if (**name == '"')
        return 0;
    do {
        char bytes[4];
        size_t count = cdp_json_unescape(name, bytes);
        for (size_t i = 0; i < count; i++)
            packed = packed << 8 | (uint8_t)bytes[i];
    } while ((**name & 0xC0) == 0x80);
    return packed + 1;
}

bool cdp_same_characters(const char *a, const char *b)
{
    uint32_t character;
    do {
        character = cdp_next_character(&a);
        if (character != cdp_next_character(&b))
            return false;
    } while (character);
    return true;
}

const char *cdp_find_member(cdp_checker *checker, const char *object, const char *name)
{
    for (const char *at = object + 1, *key; (key = cdp_next_child(checker, &at)) != NULL;) {
        const char *value = cdp_next_child(checker, &at);
        if (cdp_same_name(key + 1, name))
            return value;
    }
    return NULL;
}

/* Opening brackets are the same whatever follows them. Huge numbers may differ, so they count as different.
 */
static CDP_NOINLINE bool same_token(const cdp_checker *checker, const cdp_json *token, const char *value)
{
    cdp_decimal a, b;
    if (token->type != CDP_JSON_NUMBER || cdp_type_bits(*value) != CDP_TYPE_NUMBER)
        return *token->ptr == *value && (*value != '"' || cdp_same_name(token->ptr + 1, value + 1));
    cdp_decimal_read(&a, token->ptr, token->ptr + token->len);
    cdp_decimal_read(&b, value, checker->end);
    return !cdp_decimal_is_huge(&a) && !cdp_decimal_compare(&a, &b);
}

/* Reads `other` and steers through `value`. They are equal if each token has its like in the same place, and
 * the brackets of `value` hold no more children than that. */
bool cdp_same_value(cdp_checker *checker, const char *other, size_t len, const char *value)
{
    int32_t unmatched = 1;
    cdp_json_reader reader;
    cdp_json_start(&reader, other, len);
    do {
        cdp_json token = cdp_json_read(&reader);
        const char *like;
        checker->steps -= (int32_t)token.len;
        if (token.type == CDP_JSON_ARRAY_END || token.type == CDP_JSON_OBJECT_END) {
            for (value = checker->root + checker->trail[reader.depth] + 1; cdp_next_child(checker, &value);)
                unmatched++;
            continue;
        }
        unmatched--;
        if (token.type == CDP_JSON_KEY) {
            value = cdp_find_member(checker, checker->root + checker->trail[reader.depth - 1], token.ptr + 1);
            if (!value)
                return false;
            continue;
        }
        like = cdp_next_child(checker, &value);
        if (!like || !same_token(checker, &token, like))
            return false;
        if (token.type >= CDP_JSON_ARRAY) {
            checker->trail[reader.depth - 1] = (uint32_t)(like - checker->root);
            value = like + 1;
        }
    } while (reader.depth);
    return !unmatched;
}

static uint32_t stir_hash(uint32_t hash, uint32_t word)
{
    hash = (hash + word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

uint32_t cdp_hash_value(const char *value, size_t len)
{
    uint32_t sum = 0, chain = 0;
    cdp_json_reader reader;
    cdp_json_start(&reader, value, len);
    do {
        cdp_json token = cdp_json_read(&reader);
        const char *name = token.ptr + 1;
        /* What comes before these two depends on the order of members. */
        bool starts_anew = token.type == CDP_JSON_KEY || token.type == CDP_JSON_OBJECT_END;
        chain = stir_hash(starts_anew ? 0 : chain, token.type);
        for (uint32_t character; *token.ptr == '"' && (character = cdp_next_character(&name)) != 0;)
            chain = stir_hash(chain, character);
        if (token.type == CDP_JSON_NUMBER) {
            cdp_decimal number;
            cdp_decimal_read(&number, token.ptr, reader.at);
            chain = stir_hash(chain, (uint32_t)number.exponent * 2 + (number.sign < 0));
            chain = stir_hash(chain, (uint32_t)cdp_decimal_take(&number, number.count));
        }
        sum += chain;
    } while (reader.depth);
    return sum;
}
