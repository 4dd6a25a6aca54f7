/* A session holds what changes at run time, in the caller's memory. It belongs to one table and to one
 * thread at a time; any number of sessions may share a table. */
#ifndef CDP_SESSION_H
#define CDP_SESSION_H

typedef struct cdp_usage {
    uint16_t uses, failures; /* Both stop at UINT16_MAX. */
} cdp_usage;

/* All members are private. */
typedef struct cdp_session {
    const cdp_table *table;
    void *work; /* CDP_WORK_SIZE aligned bytes, for one call at a time. */
    cdp_usage *usage;
    uint16_t *scores;
    uint8_t *tiers;
    uint8_t *loaded;
    char *text; /* For arguments that arrive inside a JSON string. */
    size_t text_size;
    bool checks_arguments;
} cdp_session;

#define CDP_WORK_SIZE 4096

/* The memory for `count` capabilities, with room to decode `text` bytes of arguments. caps.h gives
 * CAPS_SESSION_SIZE, which leaves CDP_TEXT_SIZE for those; any memory beyond it is added to them. */
#define CDP_SESSION_SIZE(count, text)                                                                        \
    (2 * sizeof(cdp_session) + CDP_WORK_SIZE + ((size_t)(count) + 2) * (sizeof(cdp_usage) + 4) + (text))
#define CDP_TEXT_SIZE 4096

/* Starts a session in `memory`, which needs no alignment. NULL if it is under CDP_SESSION_SIZE(count, 0). */
cdp_session *cdp_session_start(const cdp_table *table, void *memory, size_t size);

/* The tier as it stands. */
cdp_tier cdp_session_tier(const cdp_session *session, cdp_id id);

/* Changes a tier for the next payload, search and call; CDP_BLOCKED hides a tool whose hardware is missing.
 * Returns false, changing nothing, for a meta tool and for reviving what the table blocks. */
bool cdp_session_set_tier(cdp_session *session, cdp_id id, cdp_tier tier);

/* Counts a use. Between equal search scores, more successes win. cdp_mcp_answer calls this. */
void cdp_session_count(cdp_session *session, cdp_id id, bool failed);
cdp_usage cdp_session_usage(const cdp_session *session, cdp_id id);

/* A skill's instructions are sent once per session. Call this when the model's context has lost them. */
void cdp_session_forget_skills(cdp_session *session);

/* Calls are checked against their tools' schemas unless this turns it off. */
void cdp_session_check_arguments(cdp_session *session, bool enabled);

#endif
