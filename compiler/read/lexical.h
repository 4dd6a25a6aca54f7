/* The small languages of names and latencies. */
#ifndef COMPILER_LEXICAL_H
#define COMPILER_LEXICAL_H

#include "support/str.h"

enum { MAX_NAME_BYTES = 1024 };

bool is_descriptor_id(struct str text);
bool is_server_name(struct str text);
bool is_conventional_skill_name(struct str text);
bool is_c_identifier(struct str text);

/* Why `text` cannot name a tool or skill ("is empty"), or NULL if it can. */
const char *name_fault(struct str text);

/* Reads "<1.5s" and the like, rounding up to a millisecond and stopping at UINT32_MAX. */
bool parse_latency(struct str text, uint32_t *ms);

#endif
