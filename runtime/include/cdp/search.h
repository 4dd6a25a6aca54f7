/* Ranked search over the capabilities that a session does not block. */
#ifndef CDP_SEARCH_H
#define CDP_SEARCH_H

#define CDP_KIND_BIT(kind) (1U << (kind))

/* Members left as zero do not filter. */
typedef struct cdp_query {
    cdp_str text;   /* Untrusted bytes. Empty or blank text browses in the table's order. */
    unsigned kinds; /* CDP_KIND_BIT of each kind wanted. */
    cdp_str server, tag;
    size_t skip; /* Results to pass over, for later pages. */
} cdp_query;

/* Stores up to `max` ids, best first, and returns how many. *total, unless it is NULL, receives the number
 * of matches. Capabilities that the query names exactly come first; docs/search.md gives the rest of the
 * order. Only the first 4,096 bytes of the text are read. */
size_t cdp_search(cdp_session *session, const cdp_query *query, cdp_id *results, size_t max, size_t *total);

#endif
