/* Scores: the sum of the index's postings for a query's words, and above any sum, a bit for being named. */
#include "score.h"

#include "index.h"
#include "words.h"

enum {
    SCORE_MAX_SUM = 0x3FFF,
    SCORE_NAMED = 0x4000,       /* By a word of the query. */
    SCORE_WHOLE_QUERY = 0x8000, /* By all of it. */
    SCORE_QUERY_BYTES = 4096    /* What is read of a longer query. */
};

/* What the index holds for a term: any links, then a weight and postings. Empty if it is not there. */
typedef struct term_record {
    const uint8_t *at, *end;
} term_record;

static inline uint32_t take_index_number(const uint8_t **at)
{
    uint32_t number = 0;
    for (unsigned shift = 0;; shift += CDP_NUMBER_BITS) {
        uint32_t byte = *(*at)++;
        number |= byte % CDP_NUMBER_MORE << shift;
        if (byte < CDP_NUMBER_MORE)
            return number;
    }
}

static term_record find_term(const uint8_t *index, uint32_t term)
{
    term_record record = {index, index};
    if (index) {
        const uint8_t *bucket = index + CDP_INDEX_DIRECTORY + sizeof term * cdp_term_bucket(term, *index);
        const uint8_t *end = index + cdp_load32(bucket + sizeof term);
        for (const uint8_t *at = index + cdp_load32(bucket); at < end; at = record.end) {
            uint32_t size;
            record.at = at + CDP_TERM_BYTES;
            size = take_index_number(&record.at);
            record.end = record.at + size;
            if (cdp_load32(at) == term)
                return record;
        }
    }
    record.at = record.end;
    return record;
}

/* Adds the postings after the weight at `record.at`, each as its level times `weight`, scaled down. */
static void add_postings(uint16_t *scores, term_record record, uint32_t weight, unsigned shift)
{
    for (record.at++; record.at < record.end;) {
        uint32_t posting = take_index_number(&record.at), sum;
        scores += posting >> CDP_LEVEL_BITS;
        sum = *scores + ((posting % CDP_LEVELS + 1) * weight >> shift) + 1;
        *scores++ = (uint16_t)(sum < SCORE_MAX_SUM ? sum : SCORE_MAX_SUM);
    }
}

static void add_term(cdp_session *session, uint32_t term, unsigned shift)
{
    const uint8_t *index = session->table->index;
    term_record record = find_term(index, term);
    if (record.at == record.end)
        return;
    for (; *record.at & CDP_LINK_FLAG; record.at += 1 + CDP_TERM_BYTES) {
        term_record linked = find_term(index, cdp_load32(record.at + 1));
        while (*linked.at & CDP_LINK_FLAG)
            linked.at += 1 + CDP_TERM_BYTES;
        add_postings(session->scores, linked, *record.at & CDP_MAX_WEIGHT, shift);
    }
    add_postings(session->scores, record, *record.at, shift);
}

static void add_words(cdp_session *session, cdp_str text)
{
    enum { UNSCALED_BYTES = 32 };
    cdp_splitter splitter;
    unsigned shift = 0;
    /* Longer queries count in coarser units, so that their sums stay under the ceiling. */
    while (text.len >> shift > UNSCALED_BYTES)
        shift++;
    cdp_split_start(&splitter, text);
    for (const cdp_word *word; (word = cdp_split_next(&splitter));)
        add_term(session, cdp_word_term(word), shift);
}

/* Marks what has `name` as an id, an alias or its own name. */
static void mark_named(cdp_session *session, cdp_str name, uint16_t mark)
{
    const cdp_table *table = session->table;
    term_record record = find_term(table->index, cdp_name_term(name));
    cdp_id id = cdp_find(table, name.ptr, name.len);
    if (record.at != record.end && *record.at++ == CDP_COMMON_NAME && mark == SCORE_NAMED)
        return;
    if (id < table->count)
        session->scores[id] |= mark | SCORE_NAMED;
    for (id = 0; record.at != record.end; id++) {
        id += take_index_number(&record.at) >> CDP_LEVEL_BITS;
        if (cdp_equal(cdp_name_of(table, id), name.ptr, name.len))
            session->scores[id] |= mark;
    }
}

/* With `strict`, only the bytes that ids are usually made of. */
static bool is_name_byte(char byte, bool strict)
{
    if (!strict)
        return !cdp_is_blank(byte);
    return (unsigned)(byte | ' ') - 'a' < 26 || (byte >= '-' && byte <= ':' && byte != '/') || byte == '_' ||
           byte == '@';
}

/* Tries each run of name bytes, without a full stop or colon at its end. */
static void mark_runs(cdp_session *session, cdp_str text, bool strict)
{
    for (size_t start = 0, end = 0; start < text.len; start = ++end) {
        size_t last = start;
        for (; end < text.len && is_name_byte(text.ptr[end], strict); end++)
            if (text.ptr[end] != '.' && text.ptr[end] != ':')
                last = end + 1;
        if (last > start)
            mark_named(session, cdp_slice(text.ptr + start, last - start), SCORE_NAMED);
    }
}

void cdp_score(cdp_session *session, cdp_str text)
{
    if (text.len > SCORE_QUERY_BYTES)
        text.len = SCORE_QUERY_BYTES;
    add_words(session, text);
    mark_runs(session, text, false); /* For names such as "nasa/apod" and "查天气". */
    mark_runs(session, text, true);  /* For "(git_log)," and "用git_log。". */
    mark_named(session, text, SCORE_WHOLE_QUERY);
}
