/* The grammar of JSON, as a state machine over the scanner's tokens.
 *
 *   value  = scalar | "[" [value {"," value}] "]" | "{" [member {"," member}] "}"
 *   member = string ":" value
 */
#include "json.h"

void cdp_json_start(cdp_json_reader *reader, const char *text, size_t len)
{
    reader->at = len ? text : "";
    reader->end = reader->at + len;
    reader->depth = 0;
    reader->wants = CDP_JSON_WANTS_VALUE;
    reader->may_close = false;
    reader->closers[0] = CDP_JSON_ABSENT;
}

/* Most tokens are plain strings and punctuation, which are not worth a call of the scanner. */
CDP_INLINE cdp_json_type next_token(cdp_json_reader *reader)
{
    const char *at = reader->at, *end = reader->end, *last = at;
    if (!CDP_SHORTCUTS || at == end)
        return cdp_json_scan(reader);
    if (*at == '"') {
        last += 1 + cdp_json_plain(at + 1, (size_t)(end - at) - 1, true);
        if (last == end || *last != '"')
            return cdp_json_scan(reader);
    } else if (*at != ':' && *at != ',' && !CDP_JSON_OPENS(*at) && !CDP_JSON_CLOSES(*at)) {
        return cdp_json_scan(reader);
    }
    reader->token = at;
    reader->at = last + 1;
    return (cdp_json_type)*at;
}

CDP_INLINE cdp_json_wants wanted_first(const cdp_json_reader *reader)
{
    return reader->closers[reader->depth] == CDP_JSON_OBJECT_END ? CDP_JSON_WANTS_KEY : CDP_JSON_WANTS_VALUE;
}

CDP_INLINE bool accept_separator(cdp_json_reader *reader, int type)
{
    if (type == CDP_JSON_COLON && reader->wants == CDP_JSON_WANTS_COLON)
        reader->wants = CDP_JSON_WANTS_VALUE;
    else if (type == CDP_JSON_COMMA && reader->wants == CDP_JSON_WANTS_MORE && reader->depth)
        reader->wants = wanted_first(reader);
    else
        return false;
    reader->may_close = false;
    return true;
}

/* Returns what a token of this type is in the reader's state, and moves to the next state. */
CDP_INLINE cdp_json_type accept_token(cdp_json_reader *reader, cdp_json_type type)
{
    cdp_json_wants wants = CDP_JSON_WANTS_MORE;
    if (type == CDP_JSON_STRING && reader->wants == CDP_JSON_WANTS_KEY) {
        wants = CDP_JSON_WANTS_COLON;
        type = CDP_JSON_KEY;
    } else if (reader->may_close && type == reader->closers[reader->depth]) {
        reader->depth -= type != CDP_JSON_ABSENT;
    } else if (reader->wants != CDP_JSON_WANTS_VALUE || !type || type == CDP_JSON_COLON ||
               type == CDP_JSON_COMMA || CDP_JSON_CLOSES(type)) {
        return CDP_JSON_UNEXPECTED;
    } else if (CDP_JSON_OPENS(type)) {
        if (reader->depth == CDP_JSON_MAX_DEPTH)
            return CDP_JSON_TOO_DEEP;
        reader->closers[++reader->depth] = (uint8_t)(type + ('}' - '{'));
        wants = wanted_first(reader);
    }
    reader->wants = wants;
    reader->may_close = wants != CDP_JSON_WANTS_COLON;
    return type;
}

CDP_SHARED cdp_json_type read_token(cdp_json_reader *reader)
{
    cdp_json_type type;
    /* A separator nearly always follows at once. */
    if (CDP_SHORTCUTS && reader->at < reader->end && accept_separator(reader, *reader->at))
        reader->at++;
    do
        type = next_token(reader);
    while (accept_separator(reader, (int)type));
    return cdp_json_is_fault(type) ? type : accept_token(reader, type);
}

cdp_json_type cdp_json_read(cdp_json_reader *reader)
{
    return read_token(reader);
}

void cdp_json_check(cdp_json *value, const char *text, size_t len)
{
    cdp_json_reader reader;
    cdp_json_type type;
    cdp_json_start(&reader, text, len);
    type = cdp_json_read(&reader);
    value->type = type;
    value->ptr = reader.token;
    if (type == CDP_JSON_UNEXPECTED && reader.token == reader.end)
        type = value->type = CDP_JSON_ABSENT;
    for (value->len = 0; type && !cdp_json_is_fault(type); type = read_token(&reader))
        value->len = (size_t)(reader.at - value->ptr);
    if (type)
        *value = cdp_json_token(type, text, text + len);
}
