/* What the parts of an argument check share. */
#ifndef CDP_CHECKER_H
#define CDP_CHECKER_H

#include "program.h"

/* Whether a value fits a schema. CDP_OPEN is no answer: none yet, or none within the bounds. */
typedef enum { CDP_NO, CDP_YES, CDP_MAYBE, CDP_OPEN } cdp_outcome;

/* A value that is being checked against a node. */
typedef struct cdp_frame {
    uint32_t offset, len; /* The value, in the text. */
    uint32_t code;        /* The current instruction, in the programs. */
    uint32_t cursor;      /* How far that has come, in the value or in its own operands. */
    uint32_t count;       /* What it has counted. */
    uint8_t type;
    uint8_t condition; /* The outcome of CDP_OP_IF. */
    bool may_be_more;  /* Something that `count` leaves out may have fitted. */
    bool unsure;       /* The node can no longer come to CDP_YES. */
} cdp_frame;

/* An object whose keys are being read. Each key sets a bit in both filters. */
typedef struct cdp_level {
    uint32_t offset, filters[2];
    bool may_repeat;
} cdp_level;

enum {
    CDP_MAX_FRAMES = 144,
    CDP_SLOT_COUNT = CDP_WORK_SIZE / sizeof(uint32_t) - CDP_JSON_MAX_DEPTH,
    CDP_LONGEST_NEAR_NAME = 63
};

/* A session's `work`. */
typedef struct cdp_work {
    uint32_t trail[CDP_JSON_MAX_DEPTH]; /* The open brackets of a value that is being compared. */
    union {
        cdp_level levels[CDP_JSON_MAX_DEPTH];
        cdp_frame frames[CDP_MAX_FRAMES];
        uint32_t slots[CDP_SLOT_COUNT]; /* Those above the levels or frames in use serve as a hash table. */
        uint8_t distances[CDP_LONGEST_NEAR_NAME + 1];
    } as;
} cdp_work;

/* A value, or a key, and what it does not fit. */
typedef struct cdp_fault {
    cdp_json value;
    uint32_t rule; /* The offset of an instruction or, if `of_type`, a schema. */
    bool of_type;
    bool too_many; /* For an instruction that counts matches. */
} cdp_fault;

typedef struct cdp_checker {
    const uint8_t *programs;
    cdp_work *work;
    cdp_json root;
    cdp_fault fault;
    int32_t steps;    /* What is left. Below 0 all loops end, and their results mean nothing. */
    unsigned depth;   /* Frames in use. */
    unsigned trials;  /* How many of them are trying a schema that need not fit. */
    unsigned excused; /* Faults to pass over, so as to reach a later one. */
    bool too_deep;
} cdp_checker;

/* --- args_text.c --- */

/* Checks syntax and keys, and sets checker->root. Otherwise checker->fault.value is the scanner's fault or a
 * repeated key, or the steps have run out. */
bool cdp_check_text(cdp_checker *checker, const char *text, size_t len);

/* The first of an array's items or an object's keys found to equal an earlier one; or CDP_JSON_ABSENT. Leaves
 * the first `busy` bytes of work->as alone. */
cdp_json cdp_find_repeat(cdp_checker *checker, const cdp_json *container, size_t busy);

/* --- args_equal.c. A `name` is a checked JSON string, from just after its opening quote. --- */

/* cdp_json_take, paid for in steps. */
cdp_json cdp_checker_take(cdp_checker *checker, cdp_str *rest);

/* Advances over a character, however it is written, and returns a number for it. 0 at the closing quote. */
uint32_t cdp_next_character(const char **name);

bool cdp_same_name(const char *a, const char *b);

/* The value of a member, or CDP_JSON_ABSENT. `members` starts just inside an object. */
cdp_json cdp_find_member(cdp_checker *checker, cdp_str members, const char *name);

/* Equality as JSON Schema has it: 1 is 1.0, and the order of members does not count. */
bool cdp_same_value(cdp_checker *checker, cdp_str a, cdp_str b);

/* The same for equal values. */
uint32_t cdp_hash_value(cdp_str value);

/* --- args_run.c --- */

/* With CDP_NO, checker->fault says why. */
cdp_outcome cdp_run_schema(cdp_checker *checker, uint32_t schema, const cdp_json *value);

/* The position of `name` among the {name schema} operands of CDP_OP_MEMBERS, and its schema; or CDP_NONE. */
uint32_t cdp_find_property(cdp_checker *checker, const cdp_instruction *members, const char *name,
                           uint32_t *schema);

/* --- args_read.c --- */

/* The member `name` of the object in any text, or CDP_JSON_ABSENT. */
cdp_json cdp_arg_value(cdp_str args, const char *name);

/* --- args_refusal.c --- */

/* Says what is wrong with checker->root: `checker->fault` and, as there is room, further faults. */
void cdp_put_faults(cdp_checker *checker, uint32_t schema, cdp_writer *out);

/* Says that checker->fault.value is a key that its object repeats. */
void cdp_put_repeated_key(cdp_checker *checker, cdp_writer *out);

#endif
