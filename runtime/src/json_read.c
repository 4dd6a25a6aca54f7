/* The grammar of JSON, as a state machine over the scanner's tokens.
 *
 *   value  = scalar | "[" [value {"," value}] "]" | "{" [member {"," member}] "}"
 *   member = string ":" value
 */
#include "json.h"

void cdp_json_start(cdp_json_reader *reader, const char *text, size_t len)
{
    cdp_memset(reader, 0, sizeof *reader);
    reader->at = len ? text : "";
    reader->end = reader->at + len;
}

static cdp_json_type enter_level(cdp_json_reader *reader, cdp_json_type type)
{
    unsigned level = reader->depth, bit = 1U << level % 8;
    if (level == CDP_JSON_MAX_DEPTH)
        return CDP_JSON_TOO_DEEP;
    reader->objects[level / 8] =
        (uint8_t)((reader->objects[level / 8] & ~bit) | (reader->in_object ? bit : 0));
    reader->depth++;
    reader->in_object = type == CDP_JSON_OBJECT;
    reader->wants = CDP_JSON_WANTS_FIRST;
    return type;
}

static cdp_json_type leave_level(cdp_json_reader *reader, cdp_json_type type)
{
    if (!reader->depth || type != (reader->in_object ? CDP_JSON_OBJECT_END : CDP_JSON_ARRAY_END))
        return CDP_JSON_UNEXPECTED;
    reader->depth--;
    reader->in_object = reader->objects[reader->depth / 8] >> reader->depth % 8 & 1;
    reader->wants = CDP_JSON_WANTS_MORE;
    return type;
}

/* Returns what a token of this type is in the reader's state, and moves to the next state. */
CDP_INLINE cdp_json_type accept_token(cdp_json_reader *reader, cdp_json_type type)
{
    bool first = reader->wants == CDP_JSON_WANTS_FIRST;
    if (reader->wants == CDP_JSON_WANTS_MORE)
        return type == CDP_JSON_ABSENT && !reader->depth ? type : leave_level(reader, type);
    if (first && (type == CDP_JSON_ARRAY_END || type == CDP_JSON_OBJECT_END))
        return leave_level(reader, type);
    if (reader->wants == CDP_JSON_WANTS_KEY || (first && reader->in_object)) {
        reader->wants = type == CDP_JSON_STRING ? CDP_JSON_WANTS_COLON : CDP_JSON_WANTS_KEY;
        return type == CDP_JSON_STRING ? CDP_JSON_KEY : CDP_JSON_UNEXPECTED;
    }
    if (reader->wants == CDP_JSON_WANTS_COLON || type == CDP_JSON_ABSENT || type > CDP_JSON_OBJECT)
        return CDP_JSON_UNEXPECTED;
    if (type >= CDP_JSON_ARRAY)
        return enter_level(reader, type);
    reader->wants = CDP_JSON_WANTS_MORE;
    return type;
}

CDP_INLINE bool accept_separator(cdp_json_reader *reader, bool colon, bool comma)
{
    if (colon && reader->wants == CDP_JSON_WANTS_COLON)
        reader->wants = CDP_JSON_WANTS_VALUE;
    else if (comma && reader->wants == CDP_JSON_WANTS_MORE && reader->depth)
        reader->wants = reader->in_object ? CDP_JSON_WANTS_KEY : CDP_JSON_WANTS_VALUE;
    else
        return false;
    return true;
}

/* Most tokens are plain strings and braces, which are not worth a call of the scanner. */
CDP_INLINE cdp_json next_token(const char *at, const char *end)
{
#if CDP_SHORTCUTS
    if (at < end && (*at == '{' || *at == '}'))
        return cdp_json_token(*at == '{' ? CDP_JSON_OBJECT : CDP_JSON_OBJECT_END, at, at + 1);
    if (at < end && *at == '"') {
        const char *stop = at + 1 + cdp_json_plain(at + 1, (size_t)(end - at) - 1, true);
        if (stop < end && *stop == '"')
            return cdp_json_token(CDP_JSON_STRING, at, stop + 1);
    }
#endif
    return cdp_json_scan(at, end);
}

cdp_json cdp_json_read(cdp_json_reader *reader)
{
    cdp_json token;
    /* A separator nearly always follows at once, and is not worth a call either. */
    if (CDP_SHORTCUTS && reader->at < reader->end &&
        accept_separator(reader, *reader->at == ':', *reader->at == ','))
        reader->at++;
    do {
        token = next_token(reader->at, reader->end);
        reader->at = token.ptr + token.len;
    } while (accept_separator(reader, token.type == CDP_JSON_COLON, token.type == CDP_JSON_COMMA));
    return cdp_json_token(cdp_json_is_fault(token) ? token.type : accept_token(reader, token.type), token.ptr,
                          reader->at);
}

cdp_json cdp_json_check(const char *text, size_t len)
{
    cdp_json_reader reader;
    cdp_json value, token;
    cdp_json_start(&reader, text, len);
    for (value = token = cdp_json_read(&reader); token.type != CDP_JSON_ABSENT;
         token = cdp_json_read(&reader)) {
        if (cdp_json_is_fault(token))
            return token;
        value.len = (size_t)(reader.at - value.ptr);
    }
    return value;
}
