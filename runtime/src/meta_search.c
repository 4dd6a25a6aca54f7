/* meta_search: a list of summaries, or one capability in detail. */
#include "gate.h"

enum { MOST_RESULTS = 50, FILTER_BYTES = 256 };

struct search_request {
    cdp_query query;
    size_t max;
    cdp_id id; /* CDP_NONE unless one was asked for. */
    bool detail;
};

static bool is_optional_string(cdp_json value)
{
    return value.type == CDP_JSON_ABSENT || value.type == CDP_JSON_STRING;
}

/* A string's text: in place, or if it has escapes, decoded into a part of the work area. */
static cdp_str search_text(cdp_session *session, const cdp_json *value, size_t offset, size_t size)
{
    cdp_str text = cdp_json_spelling(value);
    return cdp_json_plain(text.ptr, text.len, false) == text.len
               ? text
               : cdp_decode_to_work(session, value, offset, size);
}

CDP_NOINLINE static bool read_search_request(cdp_session *session, cdp_call *call,
                                             struct search_request *request)
{
    enum { QUERY, ID, SERVER, TAG, KIND, DETAIL, MAX, OFFSET, OTHER };
    cdp_json found[OTHER + 1];
    bool good =
        cdp_find_args(call, "query\0id\0server\0tag\0kind\0detail\0max_results\0offset", found, OTHER);
    request->max = session->table->max_results;
    request->query.skip = 0;
    request->query.kinds = cdp_read_kinds(&found[KIND]);
    request->detail = found[DETAIL].type == CDP_JSON_TRUE || cdp_json_is(&found[DETAIL], CDP_LITERAL("true"));
    request->id = CDP_NONE;
    for (int key = QUERY; key <= TAG; key++)
        good = good && is_optional_string(found[key]);
    if (!good || found[OTHER].ptr || !request->query.kinds || !cdp_read_count(&found[MAX], &request->max) ||
        !cdp_read_count(&found[OFFSET], &request->query.skip))
        return cdp_refuse(call, CDP_BAD_SEARCH);
    request->max = request->max > MOST_RESULTS ? MOST_RESULTS : request->max ? request->max : 1;
    if (cdp_json_spelling(&found[ID]).len) {
        request->id = cdp_identify(session, &found[ID], request->query.kinds);
        return request->id < session->table->count || cdp_refuse_string(call, CDP_NO_SUCH_ID, &found[ID]);
    }
    request->query.server = search_text(session, &found[SERVER], 0, FILTER_BYTES);
    request->query.tag = search_text(session, &found[TAG], FILTER_BYTES, FILTER_BYTES);
    request->query.text =
        search_text(session, &found[QUERY], (size_t)2 * FILTER_BYTES, CDP_WORK_SIZE - 2 * FILTER_BYTES);
    return true;
}

bool cdp_accept_search(cdp_session *session, cdp_call *call)
{
    struct search_request request;
    return read_search_request(session, call, &request);
}

static void put_text_member(cdp_writer *out, const char *key, cdp_str value)
{
    if (value.len) {
        cdp_put_c_string(out, key);
        cdp_put_string(out, value);
    }
}

static void put_identity(const cdp_table *table, cdp_id id, cdp_writer *out)
{
    put_text_member(out, "{\"id\":", cdp_id_of(table, id));
    cdp_put_c_string(out, cdp_kind_of(table, id) == CDP_SKILL ? ",\"kind\":\"skill\"" : ",\"kind\":\"tool\"");
    put_text_member(out, ",\"name\":", cdp_name_of(table, id));
}

static void put_list_member(cdp_writer *out, const char *key, const cdp_strings *strings)
{
    cdp_put_c_string(out, key);
    for (size_t i = 0; i < strings->count; i++)
        put_text_member(out, i ? "," : "", cdp_string_at(*strings, i));
    CDP_PUT(out, "]");
}

CDP_NOINLINE static void put_semantics(const cdp_table *table, cdp_id id, cdp_writer *out)
{
    cdp_descriptor descriptor;
    if (!cdp_descriptor_of(table, id, &descriptor))
        return;
    put_text_member(out, ",\"cdp\":{\"id\":", descriptor.id);
    put_text_member(out, ",\"marker\":", cdp_marker_of(table, id));
    cdp_put_member(out, ",\"archetype\":", cdp_spell(CDP_ARCHETYPES, descriptor.archetype));
    put_list_member(out, ",\"can\":[", &descriptor.can);
    put_list_member(out, ",\"cannot\":[", &descriptor.cannot);
    put_list_member(out, ",\"requires\":[", &descriptor.requirements);
    put_list_member(out, ",\"tags\":[", &descriptor.tags);
    put_list_member(out, ",\"scope\":[", &descriptor.scope);
    cdp_put_member(out, ",\"compute\":", cdp_spell(CDP_COMPUTES, descriptor.compute));
    put_text_member(out, ",\"latency\":", descriptor.latency);
    CDP_PUT(out, "}");
}

static void put_detail(const cdp_table *table, cdp_id id, cdp_writer *out)
{
    CDP_PUT(out, "{\"mode\":\"detail\",\"result\":");
    put_identity(table, id, out);
    put_text_member(out, ",\"server\":", cdp_server_of(table, id));
    CDP_PUT(out, ",\"description\":");
    cdp_put_string(out, cdp_description_of(table, id));
    put_text_member(out, ",\"whenToUse\":", cdp_when_to_use(table, id));
    if (cdp_kind_of(table, id) == CDP_TOOL) {
        CDP_PUT(out, ",\"parameters\":");
        cdp_put(out, cdp_schema_of(table, id));
    }
    put_semantics(table, id, out);
    CDP_PUT(out, "}}");
}

static void put_result(const cdp_table *table, cdp_id id, bool first, cdp_writer *out)
{
    if (!first)
        CDP_PUT(out, ",");
    put_identity(table, id, out);
    CDP_PUT(out, ",\"summary\":");
    cdp_open_string(out);
    cdp_put_summary(out, cdp_description_of(table, id), table->summary_chars, false);
    cdp_close_string(out);
    put_text_member(out, ",\"server\":", cdp_server_of(table, id));
    CDP_PUT(out, "}");
}

/* `next` is the offset of the following page, or 0. */
static void put_list_end(size_t total, size_t next, cdp_writer *out)
{
    CDP_PUT(out, "],\"hint\":\"");
    cdp_put_c_string(out, total ? "Give meta_search an id for its parameters, then use meta_invoke."
                                : "Nothing matches. Try other words or fewer filters.");
    if (next) {
        CDP_PUT(out, " For more, repeat with offset set to next.\",\"next\":");
        cdp_put_number(out, next);
    }
    cdp_put_c_string(out, next ? "}" : "\"}");
}

static void put_list_start(size_t total, cdp_writer *out)
{
    CDP_PUT(out, "{\"mode\":\"list\",\"total\":");
    cdp_put_number(out, total);
    CDP_PUT(out, ",\"results\":[");
}

/* The most room that one more result and the end of the list take. */
static size_t last_result_size(const cdp_table *table, cdp_id id, const cdp_writer *out)
{
    cdp_writer counter = cdp_counter_like(out);
    put_result(table, id, false, &counter);
    put_list_end(table->count, table->count, &counter);
    return counter.len;
}

size_t cdp_search_answer_size(const cdp_table *table, cdp_id id, const cdp_writer *out)
{
    cdp_writer detail = cdp_counter_like(out), list = detail;
    put_detail(table, id, &detail);
    put_list_start(table->count, &list);
    list.len += last_result_size(table, id, out);
    return detail.len > list.len ? detail.len : list.len;
}

void cdp_put_search(cdp_session *session, const cdp_call *call, size_t room, cdp_writer *out)
{
    const cdp_table *table = session->table;
    cdp_call accepted = *call;
    struct search_request request;
    cdp_id results[MOST_RESULTS];
    size_t total = 0, count = 0, shown = 0, start = out->len;
    bool open = read_search_request(session, &accepted, &request);
    if (open && request.id == CDP_NONE)
        count = cdp_search(session, &request.query, results, request.max, &total);
    if (request.id != CDP_NONE || (count && request.detail)) {
        put_detail(table, count ? results[0] : request.id, out);
        return;
    }
    put_list_start(total, out);
    for (; shown < count; shown++) {
        if (shown && room != CDP_NO_BOUND &&
            out->len - start + last_result_size(table, results[shown], out) > room)
            break;
        put_result(table, results[shown], !shown, out);
    }
    put_list_end(total, request.query.skip + shown < total ? request.query.skip + shown : 0, out);
}
