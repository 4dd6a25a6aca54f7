/* Comparing, searching, hashing and copying string slices. */
#include "support/str.h"

#include <ctype.h>
#include <stdio.h>

int str_compare(struct str a, struct str b)
{
    size_t common = a.len < b.len ? a.len : b.len;
    int order = common ? memcmp(a.ptr, b.ptr, common) : 0;
    return order ? order : COMPARE(a.len, b.len);
}

int str_order(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

bool str_starts(struct str s, const char *prefix)
{
    return str_is(str_take(s, strlen(prefix)), prefix);
}

bool str_ends(struct str s, const char *suffix)
{
    size_t len = strlen(suffix);
    return s.len >= len && str_is(str_drop(s, s.len - len), suffix);
}

bool str_skip(struct str *s, const char *prefix)
{
    if (!str_starts(*s, prefix))
        return false;
    *s = str_drop(*s, strlen(prefix));
    return true;
}

size_t str_find(struct str s, struct str needle)
{
    const char *found = s.len ? memmem(s.ptr, s.len, needle.ptr, needle.len) : NULL;
    return found ? (size_t)(found - s.ptr) : s.len;
}

bool str_has(struct str s, const char *needle)
{
    return str_find(s, str_from(needle)) < s.len;
}

struct str str_split(struct str *rest, const char *separator)
{
    struct str first = str_take(*rest, str_find(*rest, str_from(separator)));
    *rest = str_drop(*rest, first.len + strlen(separator));
    return first;
}

struct str str_trim(struct str s)
{
    while (s.len && isspace((unsigned char)s.ptr[0]))
        s = str_drop(s, 1);
    while (s.len && isspace((unsigned char)s.ptr[s.len - 1]))
        s.len--;
    return s;
}

static uint64_t mix(uint64_t hash, const unsigned char b[8])
{
    hash ^= (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
            (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
    hash *= 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

uint64_t str_hash(struct str s)
{
    uint64_t hash = (uint64_t)s.len << 56;
    unsigned char tail[8] = {0};
    size_t at = 0;
    for (; at + sizeof tail <= s.len; at += sizeof tail)
        hash = mix(hash, (const unsigned char *)s.ptr + at);
    if (at < s.len)
        memcpy(tail, s.ptr + at, s.len - at);
    return mix(mix(hash, tail), tail);
}

struct str str_copy(struct arena *arena, struct str s)
{
    char *copy = ARENA_NEW(arena, char, s.len + 1);
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    return (struct str){copy, s.len};
}

struct str str_vformat(struct arena *arena, const char *format, va_list args)
{
    char small[256];
    va_list again;
    va_copy(again, args);
    size_t len = (size_t)vsnprintf(small, sizeof small, format, args);
    char *text = ARENA_NEW(arena, char, len + 1);
    if (len < sizeof small)
        memcpy(text, small, len);
    else
        vsnprintf(text, len + 1, format, again);
    va_end(again);
    return (struct str){text, len};
}

struct str str_format(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(arena, format, args);
    va_end(args);
    return text;
}

struct str str_join(struct arena *arena, const struct str *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += parts[i].len;
    char *text = ARENA_NEW(arena, char, len + 1), *end = text;
    for (size_t i = 0; i < count; end += parts[i++].len)
        if (parts[i].len)
            memcpy(end, parts[i].ptr, parts[i].len);
    return (struct str){text, len};
}
