/* cdp_search beside SQLite FTS5: the ten best tools for English queries.
 *
 * FTS5 is tuned as far as it goes: in memory, contentless, merged into one segment, with a prepared
 * statement, Porter stemming, weighted columns and no stop words. Its queries are split and quoted before the
 * clock starts, while cdp_search gets the raw text and also counts its matches. */
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "gen/index.h"
#include "gen/index_terms.h"
#include "gen/query.h"
#include "gen/tables.h"
#include "tests/bench/bench.h"

enum { RESULTS = 10, QUERIES = 100, SHORT_WORDS = 3, LONG_WORDS = 16 };

struct contest {
    struct arena *arena;
    const struct capabilities *tools;
    struct terms stop_words;
    cdp_session *session;
    sqlite3 *db;
    sqlite3_stmt *select;
    struct strs queries, matches; /* The same queries, for cdp_search and for FTS5. */
};

static void must(const struct contest *contest, int status)
{
    if (status == SQLITE_OK || status == SQLITE_DONE)
        return;
    fprintf(stderr, "SQLite: %s\n", sqlite3_errmsg(contest->db));
    exit(EXIT_FAILURE);
}

/* Appends the ASCII words of `text` that are not stop words, quoted, with `separator` between them. */
static void add_words(struct contest *contest, struct buf *out, struct str text, const char *separator)
{
    cdp_splitter splitter;
    cdp_split_start(&splitter, to_cdp(text));
    for (const cdp_word *word; (word = cdp_split_next(&splitter));) {
        uint32_t position = terms_word(&contest->stop_words, word);
        const struct term *term = &contest->stop_words.items[position];
        if (word->is_pair || word->letters[0] > 'z' || term->is_stop_word || term->only_in_names)
            continue;
        buf_printf(out, "%s\"", out->len ? separator : "");
        for (size_t i = 0; i < word->len; i++)
            buf_byte(out, word->letters[i] > 'z' ? 'x' : word->letters[i]);
        buf_byte(out, '"');
    }
}

static void insert_tool(struct contest *contest, sqlite3_stmt *insert, const struct capability *tool)
{
    static const int column_of[TEXT_FIELDS] = {
        [TEXT_SERVER] = 1, [TEXT_PROSE] = 1, [TEXT_EXAMPLE] = 1, [TEXT_PARAMETER] = 2, [TEXT_CHOICE] = 2};
    struct arena scratch = {0};
    struct buf columns[] = {{.arena = &scratch}, {.arena = &scratch}, {.arena = &scratch}};
    struct passages passages = {0};
    passages_of_capability(&scratch, tool, &passages);
    passages_of_schema(&scratch, tool->schema.text, &passages);
    for (size_t i = 0; i < passages.len; i++)
        add_words(contest, &columns[column_of[passages.items[i].field]], passages.items[i].text, " ");
    for (int i = 0; i < (int)COUNT_OF(columns); i++)
        must(contest, sqlite3_bind_text(insert, i + 1, buf_str(&columns[i]).ptr, -1, SQLITE_STATIC));
    must(contest, sqlite3_step(insert));
    must(contest, sqlite3_reset(insert));
    arena_free(&scratch);
}

static void fill_fts5(struct contest *contest)
{
    sqlite3_stmt *insert;
    must(contest, sqlite3_open(":memory:", &contest->db));
    must(contest, sqlite3_exec(contest->db,
                               "CREATE VIRTUAL TABLE t USING fts5(name, description, parameters, content='',"
                               " tokenize='porter unicode61'); BEGIN",
                               NULL, NULL, NULL));
    must(contest, sqlite3_prepare_v2(contest->db, "INSERT INTO t VALUES (?, ?, ?)", -1, &insert, NULL));
    for (size_t i = 0; i < contest->tools->len; i++)
        insert_tool(contest, insert, &contest->tools->items[i]);
    must(contest, sqlite3_finalize(insert));
    must(contest,
         sqlite3_exec(contest->db, "COMMIT; INSERT INTO t(t) VALUES ('optimize')", NULL, NULL, NULL));
    must(contest, sqlite3_prepare_v2(
                      contest->db, "SELECT rowid FROM t WHERE t MATCH ? ORDER BY bm25(t, 2, 1, 0.5) LIMIT 10",
                      -1, &contest->select, NULL));
}

/* Each query is the first words of an English description. */
static void make_queries(struct contest *contest, size_t words)
{
    contest->queries.len = contest->matches.len = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        struct str text = contest->tools->items[i * contest->tools->len / QUERIES].description.text,
                   rest = text;
        for (size_t word = 0; word < words; word++)
            str_split(&rest, " ");
        struct str query = str_take(text, text.len - rest.len);
        struct buf match = {.arena = contest->arena};
        add_words(contest, &match, query, " OR ");
        size_t ascii = 0;
        while (ascii < query.len && (uint8_t)query.ptr[ascii] < 0x80)
            ascii++;
        if (!match.len || ascii < query.len)
            continue;
        VEC_PUSH(contest->arena, &contest->queries, query);
        VEC_PUSH(contest->arena, &contest->matches, buf_str(&match));
    }
}

/* Both run every query and return the number of results. */
static size_t run_cdp(void *context)
{
    const struct contest *contest = context;
    size_t found = 0, total;
    cdp_id ids[RESULTS];
    for (size_t i = 0; i < contest->queries.len; i++)
        found += cdp_search(contest->session, &(cdp_query){.text = to_cdp(contest->queries.items[i])}, ids,
                            RESULTS, &total);
    return found;
}

static size_t run_fts5(void *context)
{
    const struct contest *contest = context;
    size_t found = 0;
    for (size_t i = 0; i < contest->matches.len; i++) {
        must(contest,
             sqlite3_bind_text(contest->select, 1, contest->matches.items[i].ptr, -1, SQLITE_STATIC));
        while (sqlite3_step(contest->select) == SQLITE_ROW)
            found++;
        must(contest, sqlite3_reset(contest->select));
    }
    return found;
}

static void print_row(struct contest *contest, size_t words)
{
    make_queries(contest, words);
    double count = (double)contest->queries.len;
    double ours = bench_ns(run_cdp, contest) / count / 1000,
           theirs = bench_ns(run_fts5, contest) / count / 1000;
    printf("| %zu | %zu | %.2f | %.1f | %.0fx | %.1f | %.1f |\n", contest->tools->len, words, ours, theirs,
           theirs / ours, (double)run_cdp(contest) / count, (double)run_fts5(contest) / count);
}

static void compare_on(struct arena *arena, const struct catalogue *catalogue)
{
    struct table_parts parts = {.index = index_build(arena, catalogue)};
    struct contest contest = {
        .arena = arena,
        .tools = &catalogue->capabilities,
        .stop_words = terms_new(arena),
        .session = query_session(arena, tables_build(arena, catalogue, &parts).items, 0),
    };
    terms_mark_stop_words(&contest.stop_words);
    fill_fts5(&contest);
    print_row(&contest, SHORT_WORDS);
    print_row(&contest, LONG_WORDS);
    must(&contest, sqlite3_finalize(contest.select));
    must(&contest, sqlite3_close(contest.db));
}

int main(int argc, char **argv)
{
    static const size_t sizes[] = {30, 300, SIZE_MAX};
    puts("| Tools | Words in a query | cdp_search, µs | FTS5, µs | Speed-up | Results, cdp_search | Results, "
         "FTS5 |");
    puts("| --: | --: | --: | --: | --: | --: | --: |");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct arena arena = {0};
        compare_on(&arena, bench_catalogue(&arena, argc > 1 ? argv[1] : NULL, sizes[i]));
        arena_free(&arena);
    }
    return 0;
}
