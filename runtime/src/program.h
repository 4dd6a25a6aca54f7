/* The format of compiled schemas, which gen/programs*.c write and args*.c run.
 *
 *   schema      = number        below CDP_FIRST_NODE, the types that it excludes and no more;
 *                               otherwise CDP_FIRST_NODE plus the offset of a node
 *   node        = excluded-types instruction {instruction}
 *   instruction = op size operands          CDP_LAST_OP is added to a node's last op
 *   number      = seven bits a byte, lowest first; the top bit says that more follow
 *   name        = number        the offset of a JSON string that lacks its opening quote
 *   value       = size JSON-text
 */
#ifndef CDP_PROGRAM_H
#define CDP_PROGRAM_H

#include "decimal.h"

enum {
    CDP_TYPE_NULL = 1,
    CDP_TYPE_BOOLEAN = 2,
    CDP_TYPE_INTEGER = 4,
    CDP_TYPE_FRACTION = 8,
    CDP_TYPE_NUMBER = CDP_TYPE_INTEGER | CDP_TYPE_FRACTION,
    CDP_TYPE_STRING = 16,
    CDP_TYPE_ARRAY = 32,
    CDP_TYPE_OBJECT = 64,
    CDP_ALL_TYPES = 127
};

enum { CDP_ANYTHING = 0, CDP_NOTHING = CDP_ALL_TYPES, CDP_FIRST_NODE = 128, CDP_LAST_OP = 128 };

/* Grouped by the type that they look at; values of other types pass. The comments give the operands. */
typedef enum {
    CDP_OP_MINIMUM, /* JSON-text, as for the next four. */
    CDP_OP_MAXIMUM,
    CDP_OP_ABOVE,
    CDP_OP_BELOW,
    CDP_OP_MULTIPLE,

    CDP_OP_MIN_LENGTH, /* number, as for the other counts. */
    CDP_OP_MAX_LENGTH,

    CDP_OP_MIN_ITEMS,
    CDP_OP_MAX_ITEMS,
    CDP_OP_UNIQUE,
    CDP_OP_CONTAINS, /* schema, least, most */
    CDP_OP_ITEMS,    /* schema of the later items, {schema of a first item} */

    CDP_OP_MIN_KEYS,
    CDP_OP_MAX_KEYS,
    CDP_OP_MEMBERS,   /* how many are required, schema of other members, {name schema}, the required first */
    CDP_OP_KEYS,      /* schema */
    CDP_OP_DEPENDENT, /* name, schema of an object that has it */

    CDP_OP_ALSO,      /* schema */
    CDP_OP_ANY_OF,    /* {schema} */
    CDP_OP_ONE_OF,    /* {schema} */
    CDP_OP_THEN_ELSE, /* schema, schema; it follows CDP_OP_IF */
    CDP_OP_IF,        /* schema */
    CDP_OP_NOT,       /* schema */
    CDP_OP_ENUM,      /* {value} */
    CDP_OP_UNKNOWN,   /* the types of which nothing is known */
    CDP_OP_NULLABLE   /* Null skips the rest of the node, and is unknown. */
} cdp_op;

typedef struct cdp_instruction {
    const uint8_t *at, *end; /* The operands that are still to be read. */
    cdp_op op;
    bool last;
} cdp_instruction;

uint32_t cdp_long_operand(const uint8_t **at);

/* Reads a number and advances. */
static inline uint32_t cdp_operand(const uint8_t **at)
{
#ifndef __OPTIMIZE_SIZE__
    if (**at < 128)
        return *(*at)++;
#endif
    return cdp_long_operand(at);
}

cdp_instruction cdp_instruction_at(const uint8_t *code);

/* Reads a value and advances. */
cdp_str cdp_value_operand(const uint8_t **at);

/* A number has both of its bits. */
CDP_INLINE unsigned cdp_type_bits(cdp_json_type type)
{
    return type == CDP_JSON_NUMBER ? CDP_TYPE_NUMBER
           : type == CDP_JSON_TRUE ? CDP_TYPE_BOOLEAN
                                   : 1U << type >> 1;
}

/* Whether a value has a type that is not excluded. */
static inline bool cdp_type_fits(const cdp_json *value, unsigned excluded)
{
    unsigned left = cdp_type_bits(value->type) & ~excluded;
    return left == CDP_TYPE_INTEGER ? cdp_decimal_is_whole(cdp_decimal_of(value->ptr, value->len))
                                    : left != 0;
}

#endif
