/* Comparing and hashing checked JSON by what it means, however it is written. */
#include "checker.h"

cdp_json cdp_checker_take(cdp_checker *checker, cdp_str *rest)
{
    size_t before = checker->steps < 0 ? 0 : rest->len;
    cdp_json value;
    rest->len = before;
    value = cdp_json_take(rest);
    checker->steps -= (int32_t)(before - rest->len);
    return value;
}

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

static CDP_NOINLINE bool same_characters(const char *a, const char *b)
{
    uint32_t character;
    do {
        character = cdp_next_character(&a);
        if (character != cdp_next_character(&b))
            return false;
    } while (character);
    return true;
}

bool cdp_same_name(const char *a, const char *b)
{
    for (; *a == *b && *a != '\\'; a++, b++)
        if (*a == '"')
            return true;
    return (*a == '\\' || *b == '\\') && same_characters(a, b);
}

cdp_json cdp_find_member(cdp_checker *checker, cdp_str members, const char *name)
{
    for (;;) {
        cdp_json key = cdp_checker_take(checker, &members), value;
        if (key.type != CDP_JSON_STRING) {
            key.type = CDP_JSON_ABSENT;
            return key;
        }
        value = cdp_checker_take(checker, &members);
        if (cdp_same_name(key.ptr + 1, name))
            return value;
    }
}

/* Opening brackets are the same whatever follows them. */
static bool same_token(const cdp_json *a, const cdp_json *b)
{
    cdp_decimal number;
    if (a->type != b->type)
        return false;
    if (a->type != CDP_JSON_NUMBER)
        return a->type != CDP_JSON_STRING || cdp_same_name(a->ptr + 1, b->ptr + 1);
    number = cdp_decimal_of(a->ptr, a->len);
    if (cdp_decimal_is_huge(number))
        return cdp_equal(cdp_slice(a->ptr, a->len), b->ptr, b->len);
    return !cdp_decimal_compare(number, cdp_decimal_of(b->ptr, b->len));
}

static cdp_str text_from(cdp_str text, size_t offset)
{
    return cdp_slice(text.ptr + offset, text.len - offset);
}

/* Whether all that is in `part` is at the same place in `whole`. Reads one and steers through the other. */
static bool is_part_of(cdp_checker *checker, cdp_str part, cdp_str whole)
{
    uint32_t *trail = checker->work->trail;
    cdp_str rest = whole;
    cdp_json_reader reader;
    cdp_json_start(&reader, part.ptr, part.len);
    for (cdp_json token = cdp_json_read(&reader); token.type; token = cdp_json_read(&reader)) {
        cdp_json other;
        checker->steps -= (int32_t)token.len;
        if (token.type == CDP_JSON_KEY) {
            other = cdp_find_member(checker, text_from(whole, trail[reader.depth - 1] + 1), token.ptr + 1);
            if (!other.type)
                return false;
            rest = text_from(whole, (size_t)(other.ptr - whole.ptr));
        } else if (token.type > CDP_JSON_OBJECT) {
            rest = text_from(whole, trail[reader.depth]);
            cdp_checker_take(checker, &rest);
        } else {
            other = cdp_checker_take(checker, &rest);
            if (!same_token(&token, &other))
                return false;
            if (token.type >= CDP_JSON_ARRAY)
                rest = text_from(whole, (trail[reader.depth - 1] = (uint32_t)(other.ptr - whole.ptr)) + 1);
        }
    }
    return true;
}

bool cdp_same_value(cdp_checker *checker, cdp_str a, cdp_str b)
{
    return is_part_of(checker, a, b) && is_part_of(checker, b, a);
}

static uint32_t stir_hash(uint32_t hash, uint32_t word)
{
    hash = (hash + word) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

static uint32_t hash_token(uint32_t hash, const cdp_json *token)
{
    hash = stir_hash(hash, token->type);
    if (token->type == CDP_JSON_NUMBER) {
        cdp_decimal number = cdp_decimal_of(token->ptr, token->len);
        hash = stir_hash(hash, (uint32_t)number.exponent * 2 + (number.sign < 0));
        while (number.count)
            hash = stir_hash(hash, cdp_decimal_take_digit(&number));
    } else if (*token->ptr == '"') {
        const char *name = token->ptr + 1;
        for (uint32_t character; (character = cdp_next_character(&name)) != 0;)
            hash = stir_hash(hash, character);
    }
    return hash;
}

uint32_t cdp_hash_value(cdp_str value)
{
    uint32_t sum = 0, chain = 0;
    cdp_json_reader reader;
    cdp_json_start(&reader, value.ptr, value.len);
    for (cdp_json token = cdp_json_read(&reader); token.type; token = cdp_json_read(&reader)) {
        /* What comes before these two depends on the order of members. */
        bool starts_anew = token.type == CDP_JSON_KEY || token.type == CDP_JSON_OBJECT_END;
        chain = hash_token(starts_anew ? 0 : chain, &token);
        sum += chain;
    }
    return sum;
}
