/* Checking a tool's arguments against its compiled schema, and reading them. */
#ifndef CDP_ARGS_H
#define CDP_ARGS_H

/* Returns whether the `len` untrusted bytes at `args` are JSON that the tool's schema allows. If not, and
 * `why` is not NULL, it receives a sentence from which a model can repair the call. */
bool cdp_check_args(cdp_session *session, cdp_id id, const char *args, size_t len, cdp_writer *why);

#endif
