/* cdp_search: filtering scored capabilities and picking a page of the best, in no memory but the caller's. */
#include "layout.h"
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
           (!query->server.len ||
            cdp_text_is(table->text + table->entries[id].server, query->server.ptr, query->server.len));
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

#ifdef CDP_SSE2
enum { SCORES_PER_BLOCK = CDP_BLOCK_BYTES / sizeof(uint16_t) };

CDP_INLINE size_t sum_of_bytes(__m128i block)
{
    return (size_t)cdp_sum_halves(_mm_sad_epu8(block, _mm_setzero_si128()));
}

/* Clears the scores of a group's members that are not of the wanted kinds. */
static void drop_other_kinds(const cdp_session *session, size_t group, unsigned kinds)
{
    const cdp_table *table = session->table;
    const uint32_t *list = table->words + table->words[table->groups + group];
    for (const uint32_t *id = list + 1; id <= list + *list; id++)
        if (session->scores[*id] && !(kinds & CDP_KIND_BIT(table->entries[*id].kind)))
            session->scores[*id] = 0;
}

/* keep_passing by tier alone, a block at a time. Returns the id after the last whole block. */
static cdp_id keep_open_blocks(const cdp_session *session, size_t *total)
{
    __m128i zero = _mm_setzero_si128(), counts = zero;
    cdp_id id = 0, count = session->table->count;
    uint16_t *scores = session->scores;
    const uint8_t *tiers = session->tiers;
    for (; id + SCORES_PER_BLOCK <= count; id += SCORES_PER_BLOCK) {
        __m128i wide_tiers = _mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i *)(tiers + id)), zero);
        __m128i kept = _mm_andnot_si128(_mm_cmpeq_epi16(wide_tiers, zero), cdp_load_block(scores + id));
        __m128i ones = _mm_andnot_si128(_mm_cmpeq_epi16(kept, zero), _mm_set1_epi16(1));
        counts = _mm_add_epi64(counts, _mm_sad_epu8(ones, zero));
        _mm_storeu_si128((__m128i *)(scores + id), kept);
    }
    *total = (size_t)cdp_sum_halves(counts);
    return id;
}
#endif

/* The first id from `id` on that scores `least` or more; else `count`. */
static inline cdp_id next_scoring(const uint16_t *scores, cdp_id id, cdp_id count, uint16_t least)
{
#ifdef CDP_SSE2
    for (; id + SCORES_PER_BLOCK <= count; id += SCORES_PER_BLOCK) {
        __m128i shortfall = _mm_subs_epu16(_mm_set1_epi16((short)least), cdp_load_block(scores + id));
        int reached = _mm_movemask_epi8(_mm_cmpeq_epi16(shortfall, _mm_setzero_si128()));
        if (reached)
            return id + (cdp_id)__builtin_ctz((unsigned)reached) / 2;
    }
#endif
    while (id < count && scores[id] < least)
        id++;
    return id;
}

/* Clears the scores of those that do not pass, and returns the number left. */
static size_t keep_passing(search_filter *filter)
{
    uint16_t *scores = filter->session->scores;
    cdp_id id = 0, count = filter->session->table->count;
    size_t total = 0;
#ifdef CDP_SSE2
    /* Most of a table is tools. A query that wants them need only look at the kinds of the rest. */
    unsigned kinds = filter->query->kinds ? filter->query->kinds : ~0U;
    if (kinds & CDP_KIND_BIT(CDP_TOOL) && !filter->query->server.len && !filter->query->tag.len) {
        if (!(kinds & CDP_KIND_BIT(CDP_SKILL)))
            drop_other_kinds(filter->session, CDP_AT_SKILLS_BY_NAME, kinds);
        if (!(kinds & CDP_KIND_BIT(CDP_DESCRIPTOR)))
            drop_other_kinds(filter->session, CDP_AT_DESCRIBED, kinds);
        id = keep_open_blocks(filter->session, &total);
    }
#endif
    for (; id < count; id++) {
        if (scores[id] && passes_filter(filter, id))
            total++;
        else
            scores[id] = 0;
    }
    return total;
}

/* Higher is better, and no two are equal: the score, then successes, fewer failures, and the table's order.
 */
CDP_SHARED uint64_t merit_of(const cdp_session *session, cdp_id id)
{
    cdp_usage usage = session->usage[id];
    uint32_t high = (uint32_t)session->scores[id] << 16 | (uint32_t)(usage.uses - usage.failures);
    uint32_t low = (uint32_t)(usage.failures < UINT8_MAX ? usage.failures : UINT8_MAX) << 24 | id;
    return (uint64_t)high << 32 | (uint32_t)~low;
}

static bool ranks_before(const cdp_session *session, cdp_id a, cdp_id b)
{
    return merit_of(session, a) > merit_of(session, b);
}

/* Clears the scores of the `skip` best, of at least as many. There is no room to sort them, so it lowers a
 * bar bit by bit, and clears all above the bar whenever they are not too many. */
static void drop_best(cdp_session *session, size_t skip)
{
    uint64_t bar = 0;
    for (uint64_t bit = (uint64_t)1 << 63; skip; bit >>= 1) {
        size_t above = 0;
        for (cdp_id id = 0; id < session->table->count; id++)
            above += merit_of(session, id) >= (bar | bit);
        if (above > skip) {
            bar |= bit;
            continue;
        }
        skip -= above;
        for (cdp_id id = 0; id < session->table->count; id++)
            if (merit_of(session, id) >= (bar | bit))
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

/* A score that `len` capabilities reach, of at least as many that have one. The higher it is, the fewer enter
 * the heap only to leave it again. */
static inline uint16_t safe_floor(const uint16_t *scores, cdp_id count, size_t len)
{
    unsigned least = 1;
#ifdef CDP_SSE2
    /* Ids are dealt into lanes, and the floor is found bit by bit among the best of each lane. */
    enum { BLOCKS = 8, LANES = BLOCKS * SCORES_PER_BLOCK };
    __m128i best[BLOCKS] = {0};
    for (cdp_id id = 0; id + LANES <= count; id += LANES)
        for (size_t i = 0; i < BLOCKS; i++) /* A named one's top bit reads as a sign, which errs low. */
            best[i] = _mm_max_epi16(best[i], cdp_load_block(scores + id + i * SCORES_PER_BLOCK));
    for (unsigned bit = count < LANES ? 0 : 1U << 14, above = 0; bit; bit >>= 1) {
        __m128i lanes = _mm_setzero_si128();
        for (size_t i = 0; i < BLOCKS; i++)
            lanes = _mm_sub_epi16(lanes, _mm_cmpgt_epi16(best[i], _mm_set1_epi16((short)(above | bit))));
        above |= sum_of_bytes(lanes) >= len ? bit : 0;
        least = above + 1;
    }
#else
    (void)scores, (void)count, (void)len;
#endif
    return (uint16_t)least;
}

/* Stores the `len` best, of at least as many, in order. */
static void pick_best(const cdp_session *session, cdp_id *heap, size_t len)
{
    const uint16_t *scores = session->scores;
    cdp_id id = 0, count = session->table->count;
    uint16_t least = safe_floor(scores, count, len);
    for (size_t hole = len; hole; id++) {
        id = next_scoring(scores, id, count, least);
        sift_down(session, heap, len, --hole, id);
    }
    for (; (id = next_scoring(scores, id, count, scores[*heap])) < count; id++)
        if (ranks_before(session, id, *heap))
            sift_down(session, heap, len, 0, id);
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
    if (len) {
        drop_best(session, skip);
        pick_best(session, results, len);
    }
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
