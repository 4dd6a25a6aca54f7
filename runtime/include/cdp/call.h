/* The gate through which every call from a model passes. Resolving a call and replying to it are separate
 * steps, so a host can ask for approval in between, or answer later. */
#ifndef CDP_CALL_H
#define CDP_CALL_H

typedef enum {
    CDP_RUN,    /* A tool may run: the host runs it and gives the model its result. */
    CDP_ANSWER, /* A search or a skill: cdp_write_answer has the result. */
    CDP_REFUSE  /* Nothing may run: cdp_write_answer tells the model why, and how to correct the call. */
} cdp_verdict;

typedef struct cdp_call {
    cdp_verdict verdict;
    cdp_id id; /* What was called, behind any meta_invoke or alias. CDP_NONE if it is unknown or blocked. */
    /* Unless it is refused: a JSON object, byte for byte as the model wrote it; "{}" if it gave none. It
     * points into the caller's text or, if it came inside a JSON string, into the session until its next
     * cdp_resolve. No NUL follows.
     */
    cdp_str args;
    /* Private. */
    unsigned char problem, loading;
    cdp_str subject;
} cdp_call;

/* Decides what a call of the tool `name` with the JSON text `args` means. Both are untrusted. `name` may be
 * an id, an alias, meta_search, meta_invoke, or "skill" with {"name": ...} for a host's own skill tool. Keep
 * both in place until the call has been run or answered. */
cdp_call cdp_resolve(cdp_session *session, const char *name, size_t name_len, const char *args,
                     size_t args_len);

/* Writes the text for the model when the verdict is CDP_ANSWER or CDP_REFUSE, in at most `pageBytes`. */
void cdp_write_answer(cdp_session *session, const cdp_call *call, cdp_writer *out);

#endif
