/* The names of enum values, for libcdp's replies, for hosts and for the compiler's readers. */
#include "base.h"

/* In the order of cdp_enum. An empty name ends each group. */
static const char spellings[] = "blocked\0on-demand\0resident\0\0"
                                "tool\0skill\0descriptor\0meta\0\0"
                                "none\0read-only\0state-changing\0irreversible\0\0"
                                "analyzer\0executor\0advisor\0orchestrator\0validator\0\0"
                                "deductive\0inductive\0abductive\0\0"
                                "explicit\0implicit\0\0"
                                "fail_loud\0fail_silent\0\0"
                                "low\0mid\0high\0\0"
                                "free\0per_call\0metered\0";

const char *cdp_spell(cdp_enum which, unsigned value)
{
    unsigned group = 0, position = 0;
    for (const char *at = spellings; at < spellings + sizeof spellings; at++) {
        if (group == (unsigned)which && position == value)
            return at;
        position = *at ? position + 1 : 0;
        group += !*at;
        while (*at)
            at++;
    }
    return "";
}
