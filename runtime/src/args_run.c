/* Running a compiled schema over checked JSON, in three-valued logic, on a stack of frames. */
#include "checker.h"

enum { STEPS_PER_SCHEMA = 4 };

/* An instruction at work on a frame's value. */
typedef struct check_step {
    cdp_checker *checker;
    cdp_frame *frame;
    cdp_json value;
    cdp_instruction code;
} check_step;

static cdp_outcome record_fault(cdp_checker *checker, const cdp_json *value, uint32_t rule, bool of_type)
{
    if (checker->excused && !checker->trials) {
        checker->excused--;
        return CDP_YES;
    }
    checker->fault.value = *value;
    checker->fault.rule = rule;
    checker->fault.of_type = of_type;
    return CDP_NO;
}

static cdp_outcome blame(const check_step *step, const cdp_json *value)
{
    return record_fault(step->checker, value, step->frame->code, false);
}

static cdp_outcome demand(const check_step *step, bool holds)
{
    return holds ? CDP_YES : blame(step, &step->value);
}

/* Answers at once if the type decides. Otherwise it pushes a frame and returns CDP_OPEN. */
static inline cdp_outcome enter_schema(cdp_checker *checker, uint32_t schema, const cdp_json *value)
{
    cdp_frame frame = {0, 0, 0, 0, 0, 0, 0, false, false};
    bool is_node = schema >= CDP_FIRST_NODE;
    checker->steps -= STEPS_PER_SCHEMA + (value->type == CDP_JSON_NUMBER ? (int32_t)value->len : 0);
    if (!cdp_type_fits(value, is_node ? checker->programs[schema - CDP_FIRST_NODE] : schema))
        return record_fault(checker, value, schema, true);
    if (!is_node)
        return CDP_YES;
    if (checker->depth == CDP_MAX_FRAMES) {
        checker->too_deep = true;
        checker->steps = -1;
        return CDP_OPEN;
    }
    frame.offset = (uint32_t)(value->ptr - checker->root.ptr);
    frame.len = (uint32_t)value->len;
    frame.type = (uint8_t)value->type;
    frame.code = schema - CDP_FIRST_NODE + 1;
    checker->work->as.frames[checker->depth++] = frame;
    return CDP_OPEN;
}

/* The next item, key or member's value. */
static cdp_json take_child(const check_step *step)
{
    cdp_frame *frame = step->frame;
    cdp_str rest = cdp_slice(step->value.ptr + 1 + frame->cursor, frame->len - 2 - frame->cursor);
    cdp_json child = cdp_checker_take(step->checker, &rest);
    frame->cursor = frame->len - 2 - (uint32_t)rest.len;
    return child;
}

/* --- Instructions that need no other schema --- */

static bool number_fits(const check_step *step)
{
    cdp_decimal number = cdp_decimal_of(step->value.ptr, step->value.len);
    cdp_decimal bound = cdp_decimal_of((const char *)step->code.at, (size_t)(step->code.end - step->code.at));
    cdp_op op = step->code.op;
    int order = cdp_decimal_compare(number, bound);
    if (op == CDP_OP_MULTIPLE)
        return cdp_decimal_is_multiple(number, bound);
    if (!order)
        return op == CDP_OP_MINIMUM || op == CDP_OP_MAXIMUM;
    return (order > 0) == (op == CDP_OP_MINIMUM || op == CDP_OP_ABOVE);
}

/* Whether the value has at least `count` characters, items or members. */
static bool has_at_least(const check_step *step, uint32_t count)
{
    const char *name = step->value.ptr + 1;
    if (count > step->value.len - 2)
        return false;
    for (; count; count--, step->checker->steps--) {
        if (step->value.type == CDP_JSON_OBJECT)
            take_child(step);
        if (step->value.type == CDP_JSON_STRING ? !cdp_next_character(&name) : !take_child(step).type)
            return false;
    }
    return true;
}

static bool is_listed(check_step *step)
{
    cdp_str value = cdp_slice(step->value.ptr, step->value.len);
    while (step->code.at < step->code.end && step->checker->steps-- >= 0) {
        cdp_str listed = cdp_value_operand(&step->code.at);
        if (*listed.ptr == '"' ? *value.ptr == '"' && cdp_same_name(listed.ptr + 1, value.ptr + 1)
                               : cdp_same_value(step->checker, listed, value))
            return true;
    }
    return false;
}

static cdp_outcome check_unique(const check_step *step)
{
    cdp_json repeat = cdp_find_repeat(step->checker, &step->value, step->checker->depth * sizeof(cdp_frame));
    return repeat.type ? blame(step, &repeat) : CDP_YES;
}

/* --- Instructions that apply other schemas. Each returns CDP_OPEN when it has pushed a frame, and is called
 * again with that frame's outcome as `last`. On the first call `last` is CDP_OPEN. --- */

/* Takes in the outcome for something that has to fit, and says whether to go on. */
static bool goes_on(const check_step *step, cdp_outcome outcome)
{
    step->frame->unsure |= outcome == CDP_MAYBE;
    return outcome == CDP_YES || outcome == CDP_MAYBE;
}

/* `count` is how far the schemas of the first items have been read. */
static cdp_outcome check_items(check_step *step, cdp_outcome last)
{
    uint32_t later = cdp_operand(&step->code.at);
    for (last = last == CDP_OPEN ? CDP_YES : last; goes_on(step, last);) {
        const uint8_t *at = step->code.at + step->frame->count;
        uint32_t schema = at < step->code.end ? cdp_operand(&at) : later;
        cdp_json child = take_child(step);
        if (!child.type)
            return CDP_YES;
        if (step->code.op == CDP_OP_KEYS)
            take_child(step);
        step->frame->count = (uint32_t)(at - step->code.at);
        last = enter_schema(step->checker, schema, &child);
    }
    return last;
}

/* No key is repeated, so it is enough to `count` the required ones. */
static cdp_outcome check_members(check_step *step, cdp_outcome last)
{
    uint32_t required = cdp_operand(&step->code.at), others = cdp_operand(&step->code.at);
    for (last = last == CDP_OPEN ? CDP_YES : last; goes_on(step, last);) {
        cdp_json key = take_child(step), value;
        uint32_t schema = others, position;
        if (!key.type)
            return demand(step, step->frame->count == required);
        value = take_child(step);
        position = cdp_find_property(step->checker, &step->code, key.ptr + 1, &schema);
        step->frame->count += position < required;
        last = position == CDP_NONE && others == CDP_NOTHING ? blame(step, &key)
                                                             : enter_schema(step->checker, schema, &value);
    }
    return last;
}

uint32_t cdp_find_property(cdp_checker *checker, const cdp_instruction *members, const char *name,
                           uint32_t *schema)
{
    uint32_t position = 0;
    for (const uint8_t *at = members->at; at < members->end; position++, checker->steps--) {
        const char *listed = (const char *)checker->programs + cdp_long_operand(&at);
        uint32_t its_schema = cdp_operand(&at);
        if (cdp_same_name(listed, name)) {
            *schema = its_schema;
            return position;
        }
    }
    return CDP_NONE;
}

/* Tries the next schema on the value or, for CDP_OP_CONTAINS, `schema` on the next item. */
static bool try_next(const check_step *step, uint32_t schema, cdp_outcome *outcome)
{
    cdp_json value = step->value;
    if (step->code.op == CDP_OP_CONTAINS) {
        value = take_child(step);
    } else {
        const uint8_t *at = step->code.at + step->frame->cursor;
        if (at == step->code.end)
            return false;
        schema = cdp_operand(&at);
        step->frame->cursor = (uint32_t)(at - step->code.at);
    }
    if (!value.type || step->checker->steps < 0)
        return false;
    step->checker->trials++;
    *outcome = enter_schema(step->checker, schema, &value);
    return true;
}

/* The `count` of matches has to lie between two bounds. */
static cdp_outcome count_matches(check_step *step, uint32_t least, uint32_t most, cdp_outcome last)
{
    cdp_frame *frame = step->frame;
    uint32_t schema = 0;
    if (step->code.op == CDP_OP_CONTAINS) {
        schema = cdp_operand(&step->code.at);
        least = cdp_operand(&step->code.at);
        most = cdp_operand(&step->code.at);
    }
    for (;;) {
        step->checker->trials -= last != CDP_OPEN;
        frame->count += last == CDP_YES;
        frame->may_be_more |= last == CDP_MAYBE;
        if (frame->count >= least && most == UINT32_MAX)
            return CDP_YES;
        if (frame->count > most || !try_next(step, schema, &last))
            break;
        if (last == CDP_OPEN)
            return CDP_OPEN;
    }
    if (step->code.op == CDP_OP_IF) {
        frame->condition = (uint8_t)last;
        return last == CDP_MAYBE ? CDP_MAYBE : CDP_YES;
    }
    step->checker->fault.too_many = frame->count > most;
    if (frame->may_be_more && frame->count <= most)
        return CDP_MAYBE;
    return demand(step, frame->count >= least && frame->count <= most);
}

/* Applies the next operand to the same value. */
static cdp_outcome check_also(check_step *step, cdp_outcome last)
{
    return last == CDP_OPEN ? enter_schema(step->checker, cdp_operand(&step->code.at), &step->value) : last;
}

static cdp_outcome check_dependent(check_step *step, cdp_outcome last)
{
    const char *name = (const char *)step->checker->programs + cdp_operand(&step->code.at);
    if (last == CDP_OPEN && !cdp_find_member(step->checker, cdp_json_inside(step->value), name).type)
        return CDP_YES;
    return check_also(step, last);
}

static cdp_outcome execute_step(check_step *step, cdp_outcome last)
{
    switch (step->code.op) {
    case CDP_OP_MIN_LENGTH:
    case CDP_OP_MIN_ITEMS:
    case CDP_OP_MIN_KEYS:
        return demand(step, has_at_least(step, cdp_operand(&step->code.at)));
    case CDP_OP_MAX_LENGTH:
    case CDP_OP_MAX_ITEMS:
    case CDP_OP_MAX_KEYS:
        return demand(step, !has_at_least(step, cdp_operand(&step->code.at) + 1));
    case CDP_OP_UNIQUE:
        return check_unique(step);
    case CDP_OP_ITEMS:
    case CDP_OP_KEYS:
        return check_items(step, last);
    case CDP_OP_MEMBERS:
        return check_members(step, last);
    case CDP_OP_DEPENDENT:
        return check_dependent(step, last);
    case CDP_OP_THEN_ELSE:
        /* With an unknown condition, one of the two has to fit. */
        if (step->frame->condition == CDP_MAYBE)
            return count_matches(step, 1, UINT32_MAX, last);
        if (step->frame->condition == CDP_NO)
            cdp_operand(&step->code.at);
        return check_also(step, last);
    case CDP_OP_ALSO:
        return check_also(step, last);
    case CDP_OP_CONTAINS:
    case CDP_OP_ANY_OF:
        return count_matches(step, 1, UINT32_MAX, last);
    case CDP_OP_ONE_OF:
        return count_matches(step, 1, 1, last);
    case CDP_OP_IF:
    case CDP_OP_NOT:
        return count_matches(step, 0, 0, last);
    case CDP_OP_ENUM:
        return demand(step, is_listed(step));
    case CDP_OP_UNKNOWN:
        return cdp_type_bits(step->value.type) & *step->code.at ? CDP_MAYBE : CDP_YES;
    case CDP_OP_NULLABLE:
        step->code.last |= step->value.type == CDP_JSON_NULL;
        return step->value.type == CDP_JSON_NULL ? CDP_MAYBE : CDP_YES;
    default:
        return demand(step, number_fits(step));
    }
}

static bool op_concerns(cdp_op op, cdp_json_type type)
{
    return op >= CDP_OP_ALSO || type == (op >= CDP_OP_MIN_KEYS     ? CDP_JSON_OBJECT
                                         : op >= CDP_OP_MIN_ITEMS  ? CDP_JSON_ARRAY
                                         : op >= CDP_OP_MIN_LENGTH ? CDP_JSON_STRING
                                                                   : CDP_JSON_NUMBER);
}

/* Works on the top frame. Returns its outcome if that ends it, and otherwise CDP_OPEN. */
static cdp_outcome advance_frame(cdp_checker *checker, cdp_outcome last)
{
    cdp_frame *frame = &checker->work->as.frames[checker->depth - 1];
    check_step step;
    step.checker = checker;
    step.frame = frame;
    step.value.ptr = checker->root.ptr + frame->offset;
    step.value.len = frame->len;
    step.value.type = (cdp_json_type)frame->type;
    step.code = cdp_instruction_at(checker->programs + frame->code);
    checker->steps--;
    if (step.code.op == CDP_OP_ALSO && step.code.last && !frame->unsure && last == CDP_OPEN) {
        checker->depth--; /* A tail call, so that references cost no depth. */
        return check_also(&step, last);
    }
    last = op_concerns(step.code.op, step.value.type) ? execute_step(&step, last) : CDP_YES;
    if (last == CDP_OPEN)
        return last;
    if (!goes_on(&step, last) || step.code.last) {
        checker->depth--;
        return last != CDP_NO && frame->unsure ? CDP_MAYBE : last;
    }
    frame->code = (uint32_t)(step.code.end - checker->programs);
    frame->cursor = frame->count = 0;
    frame->may_be_more = false;
    return CDP_OPEN;
}

cdp_outcome cdp_run_schema(cdp_checker *checker, uint32_t schema, const cdp_json *value)
{
    cdp_outcome outcome;
    checker->depth = checker->trials = 0;
    outcome = enter_schema(checker, schema, value);
    while (checker->depth && checker->steps >= 0)
        outcome = advance_frame(checker, outcome);
    return checker->steps < 0 ? CDP_OPEN : outcome;
}
