/* Wildcards, and the forms that a tool's name takes. */
#include "rule.h"

bool cdp_glob(cdp_str pattern, cdp_str text)
{
    size_t p = 0, t = 0, after_star = 0, retry = 0;
    while (t < text.len) {
        if (p < pattern.len && pattern.ptr[p] == '*') {
            after_star = ++p;
            retry = t;
        } else if (p < pattern.len && pattern.ptr[p] == text.ptr[t]) {
            p++, t++;
        } else if (after_star) {
            /* Only the latest star ever needs to take more. */
            p = after_star;
            t = ++retry;
        } else {
            return false;
        }
    }
    while (p < pattern.len && pattern.ptr[p] == '*')
        p++;
    return p == pattern.len;
}

bool cdp_pattern_matches(const cdp_pattern *pattern, const cdp_subject *subject)
{
    if (pattern->server.len)
        return subject->server.len && cdp_glob(pattern->server, subject->server) &&
               cdp_glob(pattern->name, subject->name);
    for (size_t i = 0; i < subject->name_count; i++)
        if (cdp_glob(pattern->name, subject->names[i]))
            return true;
    return false;
}

bool cdp_split_mcp_id(cdp_str id, cdp_str *server, cdp_str *name)
{
    enum { PREFIX = sizeof "mcp__" - 1 };
    if (id.len <= PREFIX || cdp_memcmp(id.ptr, "mcp__", PREFIX) != 0)
        return false;
    for (size_t at = PREFIX + 1; at + 2 < id.len; at++) {
        if (id.ptr[at] == '_' && id.ptr[at + 1] == '_') {
            *server = cdp_slice(id.ptr + PREFIX, at - PREFIX);
            *name = cdp_slice(id.ptr + at + 2, id.len - at - 2);
            return true;
        }
    }
    return false;
}

static bool is_initial(uint8_t byte)
{
    return (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_';
}

size_t cdp_safe_stem(cdp_str id, char stem[CDP_MAX_SAFE_ID])
{
    size_t len = 0;
    bool changed = id.len > CDP_MAX_SAFE_ID;
    if (id.len && ((uint8_t)(id.ptr[0] - '0') < 10 || id.ptr[0] == '-')) { /* Gemini refuses these first. */
        stem[len++] = '_';
        changed = true;
    }
    for (size_t i = 0; i < id.len; i++) {
        uint8_t byte = (uint8_t)id.ptr[i];
        bool safe = is_initial(byte) || (uint8_t)(byte - '0') < 10 || byte == '-';
        /* The harness replaces UTF-16 units, and a 4-byte character is two of them. */
        unsigned units = (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1;
        changed |= !safe;
        while (units-- && len < CDP_SAFE_STEM)
            stem[len++] = (char)(safe ? byte : '_');
    }
    stem[len++] = '_';
    return changed ? len : 0;
}
