/* cdp_search: filtering scored capabilities and picking a page of the best, in no memory but the caller's. */
#include "score.h"

typedef struct search_filter {
    const cdp_session *session;
    const cdp_query *query;
    cdp_selection tagged;
    cdp_id next_tagged;
} search_filter;

/* Ids must come in rising order, as the tag's list does. */
static inline bool passes_filter(search_filter *filter, cdp_id id)
{
    const cdp_table *table = filter->session->table;
    const cdp_query *query = filter->query;
    while (filter->next_tagged < id)
        filter->next_tagged = cdp_next(&filter->tagged);
    return filter->session->tiers[id] != CDP_BLOCKED && (!query->tag.len || filter->next_tagged == id) &&
           (!query->kinds || query->kinds & CDP_KIND_BIT(table->entries[id].kind)) &&
           (!query->server.len || cdp_equal(cdp_server_of(table, id), query->server.ptr, query->server.len));
}

/* Returns the number that pass, having stored the page's. */
static size_t browse_in_order(search_filter *filter, cdp_id *results, size_t max)
{
    size_t total = 0, skip = filter->query->skip;
    for (cdp_id id = 0; id < filter->session->table->count; id++) {
        if (!passes_filter(filter, id))
            continue;
        if (total >= skip && total - skip < max)
            results[total - skip] = id;
        total++;
    }
    return total;
}

/* Clears the scores of those that do not pass, and returns the number left. */
static size_t keep_passing(search_filter *filter)
{
    uint16_t *scores = filter->session->scores;
    size_t total = 0;
    for (cdp_id id = 0, count = filter->session->table->count; id < count; id++) {
        if (!scores[id])
            continue;
        if (passes_filter(filter, id))
            total++;
        else
            scores[id] = 0;
    }
    return total;
}

/* Higher is better: the score, then successes, then fewer failures. */
static uint64_t merit_of(const cdp_session *session, cdp_id id)
{
    cdp_usage usage = session->usage[id];
    uint32_t record = (uint32_t)(usage.uses - usage.failures) << 16 | (uint16_t)~usage.failures;
    return (uint64_t)session->scores[id] << 32 | record;
}

static bool ranks_before(const cdp_session *session, cdp_id a, cdp_id b)
{
    uint64_t merit_a = merit_of(session, a), merit_b = merit_of(session, b);
    return merit_a != merit_b ? merit_a > merit_b : a < b;
}

static size_t count_with_merit(const cdp_session *session, uint64_t least)
{
    size_t count = 0;
    for (cdp_id id = 0; id < session->table->count; id++)
        count += merit_of(session, id) >= least;
    return count;
}

/* Clears the scores of the `skip` best, of at least as many. There is no room to sort them, so the merit of
 * the last is found bit by bit. */
static void drop_best(cdp_session *session, size_t skip)
{
    uint64_t last = 0;
    size_t equals;
    for (uint64_t bit = (uint64_t)1 << 47; bit; bit >>= 1)
        if (count_with_merit(session, last | bit) >= skip)
            last |= bit;
    equals = skip - count_with_merit(session, last + 1);
    for (cdp_id id = 0; id < session->table->count; id++) {
        uint64_t merit = merit_of(session, id);
        if (merit == last && equals)
            equals--;
        else if (merit <= last)
            continue;
        session->scores[id] = 0;
    }
}

/* Puts `id` in the hole at `at` of a heap that has its worst member on top. */
static void sift_down(const cdp_session *session, cdp_id *heap, size_t len, size_t at, cdp_id id)
{
    for (size_t child; (child = 2 * at + 1) < len; at = child) {
        child += child + 1 < len && ranks_before(session, heap[child], heap[child + 1]);
        if (ranks_before(session, heap[child], id))
            break;
        heap[at] = heap[child];
    }
    heap[at] = id;
}

/* Stores the `len` best, of at least as many, in order. */
static void pick_best(const cdp_session *session, cdp_id *heap, size_t len)
{
    const uint16_t *scores = session->scores;
    cdp_id id = 0, count = session->table->count;
    for (size_t hole = len; hole; id++)
        if (scores[id])
            sift_down(session, heap, len, --hole, id);
    for (uint16_t least = scores[*heap]; id < count; id++) {
        if (scores[id] >= least && ranks_before(session, id, *heap)) {
            sift_down(session, heap, len, 0, id);
            least = scores[*heap];
        }
    }
    while (--len) {
        id = heap[len];
        heap[len] = *heap;
        sift_down(session, heap, len, 0, id);
    }
}

static size_t page_length(size_t total, size_t skip, size_t max)
{
    size_t left = total > skip ? total - skip : 0;
    return left < max ? left : max;
}

/* Returns the number that match and pass, having stored the page's. */
static size_t rank_matches(cdp_session *session, search_filter *filter, cdp_id *results, size_t max)
{
    size_t total = keep_passing(filter), skip = filter->query->skip, len = page_length(total, skip, max);
    if (len && skip)
        drop_best(session, skip);
    if (len)
        pick_best(session, results, len);
    cdp_memset(session->scores, 0, session->table->count * sizeof *session->scores);
    return total;
}

static cdp_str without_blanks(cdp_str text)
{
    while (text.len && cdp_is_blank(text.ptr[text.len - 1]))
        text.len--;
    while (text.len && cdp_is_blank(*text.ptr))
        text = cdp_slice(text.ptr + 1, text.len - 1);
    return text;
}

size_t cdp_search(cdp_session *session, const cdp_query *query, cdp_id *results, size_t max, size_t *total)
{
    cdp_str text = without_blanks(query->text);
    search_filter filter;
    size_t matches;
    filter.session = session;
    filter.query = query;
    filter.tagged = cdp_with_tag(session->table, query->tag.ptr, query->tag.len);
    filter.next_tagged = cdp_next(&filter.tagged);
    if (text.len)
        cdp_score(session, text);
    matches =
        text.len ? rank_matches(session, &filter, results, max) : browse_in_order(&filter, results, max);
    if (total)
        *total = matches;
    return page_length(matches, query->skip, max);
}
