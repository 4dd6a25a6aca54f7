/* Firmware that looks up each name once with cdp_find and once with gperf, for lookup.py to trace. Its own
 * functions start with "harness_", and their instructions are not counted. */
#include "cdp/cdp.h"

extern const cdp_table caps;
const char *in_word_set(const char *name, size_t len);

/* Each name follows its length, and a length of 0 ends the list. */
extern const char hits[], misses[];

enum { SEMIHOSTING_EXIT = 0x18, EXIT_NORMALLY = 0x20026, EXIT_WITH_ERROR = 0x20023, STACK_TOP = 0x20004000 };

/* Marks the start of a count in the trace. */
__attribute__((noinline)) static void harness_mark(void)
{
    __asm__ volatile("");
}

static bool harness_answers(const char *names, bool with_gperf, bool expected)
{
    bool right = true;
    harness_mark();
    for (size_t len; (len = (uint8_t)*names++); names += len)
        right &=
            expected == (with_gperf ? !!in_word_set(names, len) : cdp_find(&caps, names, len) != CDP_NONE);
    return right;
}

void harness_start(void)
{
    bool right = harness_answers(hits, false, true) && harness_answers(hits, true, true) &&
                 harness_answers(misses, false, false) && harness_answers(misses, true, false);
    __asm__ volatile("mov r1, %1; movs r0, %0; bkpt 0xAB"
                     :
                     : "i"(SEMIHOSTING_EXIT), "r"(right ? EXIT_NORMALLY : EXIT_WITH_ERROR));
}

__attribute__((section(".vectors"))) const struct {
    uintptr_t stack;
    void (*reset)(void);
} harness_vectors = {STACK_TOP, harness_start};
