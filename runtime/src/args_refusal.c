/* Telling a model what is wrong with its arguments.
 *
 *   sentence = path [" is " value | " has the key " key] ": expected " wish {", or " wish} "." [suggestion]
 */
#include "checker.h"
#include "put.h"

/* Bytes. A refusal starts no sentence after the first bound and no item of a list after the second. */
enum { LAST_SENTENCE_AT = 300, LAST_ITEM_AT = 440, REFUSAL_BYTES = 584, ECHO_BYTES = 48 };
enum { MOST_FAULTS = 8, MOST_PATH_PARTS = 6 };

typedef struct refusal {
    cdp_checker *checker;
    cdp_writer *out;
    size_t start;
    /* The closest pair so far of a name that the model wrote and one that the schema has. */
    cdp_str written, meant;
    unsigned distance;
} refusal;

/* In the order of cdp_op, then of the type bits. '#' stands for the operand. */
static const char wishes[] = "at least #\0at most #\0more than #\0less than #\0a multiple of #\0"
                             "# or more characters\0# or fewer characters\0"
                             "# or more items\0# or fewer items\0no repeat of an earlier item\0"
                             "# or more items that fit \"contains\"\0# or fewer items that fit \"contains\"\0"
                             "# or more keys\0# or fewer keys\0"
                             "a value that fits one of the alternatives\0"
                             "a value that fits only one of the alternatives\0"
                             "a value that does not fit \"not\"\0"
                             "null\0a boolean\0an integer\0a number\0a string\0an array\0an object";
enum { WISH_ALTERNATIVE = CDP_OP_MAX_KEYS + 1, WISH_NOT = WISH_ALTERNATIVE + 2, WISH_FIRST_TYPE };

static size_t bytes_said(const refusal *r)
{
    return r->out->len - r->start;
}

/* `text` is checked JSON or our own, so it is printable UTF-8. */
static void say_at_most(const refusal *r, const char *text, size_t len, size_t most)
{
    size_t room = REFUSAL_BYTES - bytes_said(r);
    cdp_str part;
    if (bytes_said(r) > REFUSAL_BYTES)
        return;
    part = cdp_fitting(r->out, cdp_slice(text, len), most < room ? most : room);
    cdp_put(r->out, part);
    if (part.len < len)
        CDP_PUT(r->out, "...");
}

static void say_json(const refusal *r, cdp_str text)
{
    say_at_most(r, text.ptr, text.len, 2 * (size_t)ECHO_BYTES);
}

/* Says `text` up to its end or a '#', and returns that place. */
static const char *say(const refusal *r, const char *text)
{
    size_t len = 0;
    while (text[len] && text[len] != '#')
        len++;
    say_at_most(r, text, len, len + REFUSAL_BYTES);
    return text + len;
}

static void say_number(const refusal *r, size_t number)
{
    if (bytes_said(r) <= REFUSAL_BYTES)
        cdp_put_number(r->out, number);
}

static const char *wish_text(unsigned wish)
{
    const char *text = wishes;
    while (wish)
        wish -= !*text++;
    return text;
}

static cdp_str name_text(const char *name)
{
    const char *end = name;
    while (cdp_next_character(&end))
        continue;
    return cdp_slice(name, (size_t)(end - name));
}

static void say_name(const refusal *r, cdp_str name)
{
    say(r, "\"");
    say_json(r, name);
    say(r, "\"");
}

/* Says what comes before an item of a list, and whether there is room for the item. */
static bool say_separator(const refusal *r, const char *separator, bool *cut)
{
    if (!*cut)
        say(r, separator);
    if (!*cut && *separator && bytes_said(r) > LAST_ITEM_AT) {
        say(r, "...");
        *cut = true;
    }
    return !*cut;
}

/* --- Near names --- */

/* Levenshtein's distance, blind to case. */
static unsigned edit_distance(uint8_t *row, cdp_str a, cdp_str b)
{
    for (size_t j = 0; j <= b.len; j++)
        row[j] = (uint8_t)j;
    for (size_t i = 0; i < a.len; i++) {
        unsigned diagonal = row[0]++;
        for (size_t j = 0; j < b.len; j++) {
            unsigned replaced = diagonal + ((a.ptr[i] | ' ') != (b.ptr[j] | ' '));
            unsigned skipped = 1U + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = (uint8_t)(replaced < skipped ? replaced : skipped);
        }
    }
    return row[b.len];
}

static void consider_meant(refusal *r, const cdp_json *string, cdp_str meant)
{
    cdp_str written = cdp_slice(string->ptr + 1, string->len - 2);
    size_t longer = written.len > meant.len ? written.len : meant.len;
    unsigned distance;
    if (string->type != CDP_JSON_STRING || longer > CDP_LONGEST_NEAR_NAME || r->checker->steps < 0)
        return;
    r->checker->steps -= (int32_t)(written.len * meant.len);
    distance = edit_distance(r->checker->work->as.distances, written, meant);
    if (distance < r->distance && distance < longer && distance <= (longer + 1) / 2) {
        r->distance = distance;
        r->written = written;
        r->meant = meant;
    }
}

/* --- What was expected --- */

static void say_values(refusal *r, cdp_instruction *code, const cdp_json *written)
{
    bool cut = false;
    for (const char *separator = ""; code->at < code->end; separator = ", ") {
        cdp_str value = cdp_value_operand(&code->at);
        if (say_separator(r, *separator && code->at == code->end ? " or " : separator, &cut))
            say_json(r, value);
        if (*value.ptr == '"')
            consider_meant(r, written, cdp_slice(value.ptr + 1, value.len - 2));
    }
}

/* The values of a schema if it lists them, or else its types. */
static void say_schema(refusal *r, uint32_t schema, const cdp_json *written)
{
    const char *separator = "";
    if (schema >= CDP_FIRST_NODE) {
        const uint8_t *node = r->checker->programs + (schema - CDP_FIRST_NODE);
        cdp_instruction first = cdp_instruction_at(node + 1);
        if (first.op == CDP_OP_ENUM) {
            say_values(r, &first, written);
            return;
        }
        schema = *node;
    }
    if (schema == CDP_ANYTHING || schema == CDP_NOTHING) {
        say(r, schema ? "nothing here" : "a value");
        return;
    }
    schema |= schema & CDP_TYPE_FRACTION ? 0 : CDP_TYPE_INTEGER;
    for (unsigned bit = 7; bit--;) {
        if (schema >> bit & 1)
            continue;
        say(r, separator);
        say(r, wish_text(WISH_FIRST_TYPE + bit));
        separator = " or ";
    }
}

/* Looks for `meant` among the keys of `object` that the schema does not have. */
static void consider_keys(refusal *r, const cdp_instruction *members, const cdp_json *object, cdp_str meant)
{
    cdp_str rest = cdp_json_inside(*object);
    uint32_t schema;
    for (cdp_json key; (key = cdp_checker_take(r->checker, &rest)).type; cdp_checker_take(r->checker, &rest))
        if (cdp_find_property(r->checker, members, key.ptr + 1, &schema) == CDP_NONE)
            consider_meant(r, &key, meant);
}

/* For an object, the required keys that it lacks. For a key, those that are allowed. */
static void say_keys(refusal *r, cdp_instruction *code, const cdp_json *value)
{
    uint32_t required = cdp_operand(&code->at);
    bool of_object = value->type == CDP_JSON_OBJECT, cut = false;
    const char *separator = "";
    cdp_operand(&code->at);
    say(r, of_object ? "the key " : code->at < code->end ? "only " : "no keys");
    for (const uint8_t *at = code->at; at < code->end && (!of_object || required--);) {
        cdp_str name = name_text((const char *)r->checker->programs + cdp_operand(&at));
        uint32_t schema = cdp_operand(&at);
        if (of_object &&
            (cdp_find_member(r->checker, cdp_json_inside(*value), name.ptr).type || r->checker->steps < 0))
            continue;
        consider_meant(r, value, name);
        if (!say_separator(r, separator, &cut))
            continue;
        say_name(r, name);
        separator = of_object ? " and " : ", ";
        if (of_object) {
            consider_keys(r, code, value, name);
            say(r, " with ");
            say_schema(r, schema, value);
        }
    }
}

static void say_bound(const refusal *r, cdp_instruction *code, bool too_many)
{
    unsigned wish = code->op == CDP_OP_NOT ? WISH_NOT : code->op > CDP_OP_ALSO ? WISH_ALTERNATIVE : code->op;
    const char *rest =
        say(r, wish_text(wish + (too_many && (wish == WISH_ALTERNATIVE || wish == CDP_OP_CONTAINS))));
    if (!*rest)
        return;
    for (int skip = code->op == CDP_OP_CONTAINS ? 1 + too_many : 0; skip; skip--)
        cdp_operand(&code->at);
    if (code->op <= CDP_OP_MULTIPLE)
        say_json(r, cdp_slice((const char *)code->at, (size_t)(code->end - code->at)));
    else
        say_number(r, cdp_operand(&code->at));
    say(r, rest + 1);
}

static void say_wish(refusal *r, const cdp_fault *fault)
{
    cdp_instruction code;
    if (fault->of_type) {
        say_schema(r, fault->rule, &fault->value);
        return;
    }
    code = cdp_instruction_at(r->checker->programs + fault->rule);
    if (code.op == CDP_OP_ENUM)
        say_values(r, &code, &fault->value);
    else if (code.op == CDP_OP_MEMBERS)
        say_keys(r, &code, &fault->value);
    else
        say_bound(r, &code, fault->too_many);
}

/* --- Where --- */

/* Steps from *value into the child that holds `place`. *key is a member's key, and *index an item's. */
static void step_towards(const char *place, cdp_json *value, cdp_json *key, size_t *index)
{
    cdp_str rest = cdp_json_inside(*value);
    bool in_object = value->type == CDP_JSON_OBJECT;
    key->type = CDP_JSON_ABSENT;
    for (*index = 0;; ++*index) {
        if (in_object)
            *key = cdp_json_take(&rest);
        *value = cdp_json_take(&rest);
        if (rest.ptr > place)
            return;
    }
}

/* Says the parts of the path from the `first` on, and returns how many parts there are. */
static unsigned say_path(const refusal *r, const char *place, unsigned first)
{
    cdp_json value = r->checker->root, key;
    unsigned parts = 0;
    for (size_t index; value.ptr < place;) {
        step_towards(place, &value, &key, &index);
        if (value.ptr > place || parts++ < first)
            continue;
        say(r, key.type ? "." : "[");
        if (key.type) {
            say_at_most(r, key.ptr + 1, key.len - 2, ECHO_BYTES);
        } else {
            say_number(r, index);
            say(r, "]");
        }
    }
    if (parts >= first && *place != '[' && *place != '{')
        say(r, value.ptr == place ? " is " : " has the key ");
    return parts;
}

static void say_place(const refusal *r, const cdp_json *value)
{
    unsigned parts = say_path(r, value->ptr, CDP_JSON_MAX_DEPTH + 1);
    say(r, parts > MOST_PATH_PARTS ? "arguments.." : "arguments");
    say_path(r, value->ptr, parts > MOST_PATH_PARTS ? parts - MOST_PATH_PARTS : 0);
    if (value->type < CDP_JSON_ARRAY)
        say_at_most(r, value->ptr, value->len, ECHO_BYTES);
    say(r, ": expected ");
}

/* --- Alternatives --- */

/* The operands of the instruction at fault if none of its alternatives fitted; otherwise no operands. */
static cdp_instruction alternatives_of(const cdp_checker *checker, const cdp_fault *fault)
{
    cdp_instruction code = {NULL, NULL, CDP_OP_ALSO, false};
    if (!fault->of_type)
        code = cdp_instruction_at(checker->programs + fault->rule);
    if (code.op < CDP_OP_ANY_OF || code.op > CDP_OP_THEN_ELSE || fault->too_many)
        code.at = code.end;
    return code;
}

/* How likely it is that the model meant the alternative that has just failed on `value`. The further it got
 * the better, but a wrong type says that another was meant, and so does a wrong constant inside. */
static uint32_t likelihood(const cdp_checker *checker, const cdp_json *value)
{
    const cdp_fault *fault = &checker->fault;
    uint32_t progress = (uint32_t)(fault->value.ptr - value->ptr);
    cdp_instruction code = alternatives_of(checker, fault);
    if (fault->of_type && !progress)
        return 1;
    if (code.op == CDP_OP_ENUM) {
        code = cdp_instruction_at(checker->programs + fault->rule);
        cdp_value_operand(&code.at);
        if (code.at == code.end)
            return progress ? 2 : 1;
    }
    if (code.op == CDP_OP_MEMBERS && fault->value.type == CDP_JSON_OBJECT)
        progress += (uint32_t)fault->value.len;
    return 3 + progress;
}

/* Replaces a fault of alternatives by that of the likeliest. False for any other fault. */
static bool narrow_fault(cdp_checker *checker, cdp_fault *fault)
{
    cdp_instruction code = alternatives_of(checker, fault);
    cdp_json value = fault->value;
    uint32_t best = 0;
    while (code.at != code.end && cdp_run_schema(checker, cdp_operand(&code.at), &value) == CDP_NO) {
        uint32_t score = likelihood(checker, &value);
        if (score > best) {
            best = score;
            *fault = checker->fault;
        }
    }
    return best != 0;
}

/* Adds what the other alternatives of `choice` want at the place of the fault that was `told`. */
static void say_other_wishes(refusal *r, const cdp_fault *choice, const cdp_fault *told)
{
    cdp_checker *checker = r->checker;
    cdp_instruction code = alternatives_of(checker, choice);
    uint32_t previous = told->rule;
    bool cut = false;
    while (code.at != code.end && cdp_run_schema(checker, cdp_operand(&code.at), &choice->value) == CDP_NO) {
        const cdp_fault *fault = &checker->fault;
        if (fault->value.ptr != told->value.ptr || fault->rule == told->rule || fault->rule == previous)
            continue;
        previous = fault->rule;
        if (say_separator(r, ", or ", &cut))
            say_wish(r, fault);
    }
}

static void say_sentence(refusal *r)
{
    cdp_fault fault = r->checker->fault, choice = fault;
    for (cdp_fault wider = fault; narrow_fault(r->checker, &fault); wider = fault)
        choice = wider;
    r->distance = CDP_LONGEST_NEAR_NAME;
    say_place(r, &fault.value);
    say_wish(r, &fault);
    say_other_wishes(r, &choice, &fault);
    say(r, ".");
    if (r->distance == CDP_LONGEST_NEAR_NAME)
        return;
    say(r, " Did you mean ");
    say_name(r, r->meant);
    say(r, " for ");
    say_name(r, r->written);
    say(r, "?");
}

static refusal start_refusal(cdp_checker *checker, cdp_writer *out)
{
    refusal r;
    r.checker = checker;
    r.out = out;
    r.start = out->len;
    return r;
}

void cdp_put_faults(cdp_checker *checker, uint32_t schema, cdp_writer *out)
{
    refusal r = start_refusal(checker, out);
    const char *places[MOST_FAULTS];
    unsigned count = 0;
    do {
        unsigned earlier = 0;
        places[count] = checker->fault.value.ptr;
        while (places[earlier] != places[count])
            earlier++;
        if (earlier == count) {
            say(&r, count ? " " : "");
            say_sentence(&r);
        }
        checker->excused = ++count;
    } while (count < MOST_FAULTS && bytes_said(&r) < LAST_SENTENCE_AT &&
             cdp_run_schema(checker, schema, &checker->root) == CDP_NO);
}

void cdp_put_repeated_key(cdp_checker *checker, cdp_writer *out)
{
    refusal r = start_refusal(checker, out);
    say_place(&r, &checker->fault.value);
    say(&r, "each key only once.");
}
