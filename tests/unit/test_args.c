/* Argument checks: every keyword, the refusals' words, the compiler's notes and the bounds.
 * JSON is written here with ` for the double quote. */
#include <stdio.h>
#include <stdlib.h>

#include "gen/programs.h"
#include "runtime/src/json.h"
#include "support/buf.h"
#include "tests/unit/fixture.h"

static cdp_session *session_of(const struct catalogue *catalogue, struct programs *programs)
{
    *programs = programs_build(&test_arena, catalogue);
    struct table_parts parts = {
        .without_schemas = true, .programs = programs->bytes, .program_offsets = programs->offsets};
    size_t size = CDP_SESSION_SIZE(catalogue->capabilities.len, 0);
    return cdp_session_start(fixture_table(catalogue, &parts), ARENA_NEW(&test_arena, char, size), size);
}

static cdp_session *compile(const char *schema, struct programs *programs)
{
    struct catalogue *catalogue = fixture_catalogue();
    fixture_tool(catalogue, CDP_RESIDENT, "tool", "", test_quoted(str_from(schema)).ptr);
    return session_of(catalogue, programs ? programs : &(struct programs){0});
}

static bool is_printable_utf8(struct str text)
{
    for (const char *at = text.ptr, *end = at + text.len; at < end;)
        if ((uint8_t)*at < ' ' || cdp_take_utf8(&at, end) == CDP_NOT_UTF8)
            return false;
    return true;
}

/* The refusal, which is empty for a valid call. The text is in a block of its own size, for ASan's sake. */
static struct str refusal(cdp_session *session, struct str args)
{
    enum { MOST_BYTES = 600 };
    char *why = ARENA_NEW(&test_arena, char, (size_t)2 * MOST_BYTES);
    char *text = memcpy(malloc(args.len + !args.len), test_quoted(args).ptr, args.len);
    cdp_writer out = cdp_to_buffer(why, (size_t)2 * MOST_BYTES), nested = cdp_to_buffer(NULL, 0);
    bool valid = cdp_check_args(session, 0, text, args.len, NULL);
    CU_ASSERT_EQUAL(cdp_check_args(session, 0, text, args.len, &out), valid);
    nested.string_depth = 2;
    CU_ASSERT_EQUAL(cdp_check_args(session, 0, text, args.len, &nested), valid);
    free(text);
    CU_ASSERT(valid == !out.len && out.len <= MOST_BYTES && nested.len <= MOST_BYTES);
    CU_ASSERT(is_printable_utf8(str_from(why)));
    return str_from(why);
}

/* `valid` and `invalid` are texts between bars. */
struct verdicts {
    const char *schema, *valid, *invalid;
};

static void expect_verdicts(const struct verdicts *rows, size_t count)
{
    for (const struct verdicts *row = rows; row < rows + count; row++) {
        cdp_session *session = compile(row->schema, NULL);
        for (int valid = 0; valid < 2; valid++) {
            for (struct str rest = str_from(valid ? row->valid : row->invalid); rest.len;) {
                struct str args = str_split(&rest, "|"), why = refusal(session, args);
                if (valid != !why.len)
                    printf("\n%s with %.*s: %s\n", row->schema, STR_ARG(args), valid ? why.ptr : "accepted");
                CU_ASSERT_EQUAL(valid, !why.len);
            }
        }
    }
}

static void checks_text_without_a_schema(void)
{
    static const struct verdicts rows[] = {
        {"{}",
         " {} |1|`a`|[{`a`:1},{`a`:1}]|{`a`:{`a`:1},`b`:{`a`:1}}|{`abcde`:1,`axcye`:2}|{``:1,`\\u0000`:2}",
         " |{|{}}|{`a`:1,}|[1 2]|01|{'a':1}|`\xff`|`a|tru|{`a`:1,`a`:1}|{`a`:1,`b`:2,`\\u0061`:3}|"
         "[[{`x`:{`é`:1,`\\u00E9`:2}}]]|{`😀`:1,`\\ud83d\\ude00`:2}|{``:1,``:2}|{`/`:1,`\\/`:2}"},
    };
    expect_verdicts(rows, COUNT_OF(rows));
    ASSERT_TEXT(refusal(compile("{}", NULL), STR("")), "arguments: not valid JSON at the end.");
}

static void checks_values(void)
{
    static const struct verdicts rows[] = {
        {"false", "", "null|{}"},
        {"{`type`:`integer`}", "1|-0|1.0|1e2|150e-1|1e999999999999|0e-9",
         "1.5|1e-1|1e-999999999999|`1`|true"},
        {"{`type`:[`STRING`,`null`,`boolean`]}", "``|null|true|false", "0|[]|{}"},
        {"{`type`:`string`,`nullable`:true,`enum`:[`a`]}", "null|`a`", "`b`|1"},
        {"{`const`:null}", "null", "false|0"},
        {"{`enum`:[]}", "", "1"},
        {"{`enum`:[1,`é\\n`,false]}", "1.0|10e-1|`\\u00e9\\u000a`|false", "true|0|`é`|`1`|[1]|-1"},
        {"{`const`:{`a`:[1,{`b`:2}],`c`:[]}}", "{`c`:[ ],`\\u0061`:[1.0,{`b`:2}]}",
         "{`a`:[1,{`b`:2}]}|{`a`:[1,{`b`:2}],`c`:[],`d`:1}|{`a`:[{`b`:2},1],`c`:[]}|{`a`:[1,{`b`:2}],`c`:[[]]"
         "}|"
         "{`a`:[1],`c`:[{`b`:2}]}|{`a`:[1,{`b`:2}],`c`:{}}|7"},
        {"{`minLength`:2,`maxLength`:3.0}", "`ab`|`😀😀😀`|`\\ud83d\\ude00\\\\`|1",
         "`😀`|`\\ud83d\\ude00`|`abcd`"},
        {"{`maxLength`:1e30}", "`abc`", ""},
        {"{`minLength`:1e30}", "", "`abc`"},
    };
    expect_verdicts(rows, COUNT_OF(rows));
}

static void compares_numbers_exactly(void)
{
    static const struct verdicts rows[] = {
        {"{`minimum`:-1.5,`maximum`:9007199254740992}", "-15e-1|0|-0.0|9007199254740992.0|`x`",
         "-1.5000000000000000000001|9007199254740993|1e99999999999999999999|-1e400"},
        {"{`exclusiveMinimum`:0,`exclusiveMaximum`:0.1}", "1e-99999999999|0.099999999999999999999",
         "0|-0|0.10"},
        {"{`minimum`:1,`exclusiveMinimum`:true,`maximum`:2,`exclusiveMaximum`:false}", "1.1|2", "1|2.1"},
        {"{`multipleOf`:0.01}", "0|0.07|-19.99|1e308|1234567890123456789012.34", "0.001|0.075|1e-400"},
        {"{`multipleOf`:1024}", "1e10|1e999999|2048", "1e9|512"},
        {"{`multipleOf`:3}", "3e500|123456789012345678901234567890", "1e500|0.3"},
        {"{`multipleOf`:999999999999999999}", "1999999999999999998", "1999999999999999999"},
        {"{`uniqueItems`:true}", "[1e99999999998,1e99999999999]|[1,-1,10,0.1]", "[1,1.0]|[0,-0]|[100,1e2]"},
    };
    expect_verdicts(rows, COUNT_OF(rows));
}

static void checks_arrays_and_objects(void)
{
    static const struct verdicts rows[] = {
        {"{`minItems`:1,`maxItems`:2}", "[1]|[[1,2,3],`],`]|{}", "[]|[ ]|[1,2,3]"},
        {"{`prefixItems`:[{`type`:`string`}],`items`:{`minimum`:1}}", "[]|[``,1,2]", "[1]|[``,1,0]"},
        {"{`items`:[{`type`:`string`}],`additionalItems`:false}", "[``]", "[1]|[``,1]"},
        {"{`items`:{},`additionalItems`:false}", "[1]", ""},
        {"{`uniqueItems`:true}", "[]|[[1,2],[2,1]]|[{`a`:1},{`a`:1,`b`:1}]|[0,false,null,``,[],{}]",
         "[`a`,1,`\\u0061`]|[{`a`:1,`b`:[{}]},{`b`:[{}],`a`:1}]"},
        {"{`contains`:{`const`:1}}", "[0,1]|1", "[]|[0]"},
        {"{`contains`:{`const`:1},`minContains`:0,`maxContains`:1}", "[]|[0,1]", "[1,0,1]"},
        {"{`minProperties`:1,`maxProperties`:1}", "{`a`:{`b`:1,`c`:2}}|[]", "{}|{`a`:1,`b`:2}"},
        {"{`properties`:{`a`:{`type`:`null`},`q\\``:false},`required`:[`b`,`a`,`b`]}",
         "{`\\u0061`:null,`b`:1}", "{`a`:null}|{`b`:1}|{`a`:1,`b`:1}|{`a`:null,`b`:1,`q\\u0022`:1}"},
        {"{`properties`:{`a`:{}},`additionalProperties`:{`type`:`null`}}", "{`a`:1,`b`:null}",
         "{`ab`:1}|{``:1}"},
        {"{`required`:[`a`],`additionalProperties`:false}", "", "{}|{`a`:1}"},
        {"{`propertyNames`:{`maxLength`:1}}", "{`a`:`long`,`b`:1}", "{`a`:1,`bc`:1}"},
        {"{`dependentRequired`:{`a`:[`b`]},`dependentSchemas`:{`b`:{`maxProperties`:2}}}",
         "{}|{`a`:1,`b`:1}|{`c`:{`a`:1}}", "{`a`:1}|{`b`:1,`c`:1,`d`:1}"},
        {"{`dependencies`:{`a`:[`b`],`c`:false}}", "{`a`:1,`b`:1}", "{`a`:1}|{`c`:1}"},
    };
    expect_verdicts(rows, COUNT_OF(rows));
}

static void combines_schemas(void)
{
    static const struct verdicts rows[] = {
        {"{`allOf`:[{`minimum`:1},{`maximum`:2}]}", "1|2", "0|3"},
        {"{`anyOf`:[{`type`:`integer`},{`type`:`null`}]}", "1|null", "1.5|``"},
        {"{`anyOf`:[{`maximum`:1},{`minimum`:3}]}", "1|3", "2"},
        {"{`oneOf`:[{`multipleOf`:2},{`multipleOf`:3}]}", "2|3", "1|6"},
        {"{`not`:{`type`:`string`}}", "1", "``"},
        {"{`if`:{`minimum`:0},`then`:{`multipleOf`:2},`else`:{`multipleOf`:3}}", "2|-3", "3|-2"},
        {"{`if`:false,`then`:false}", "1", ""},
        {"{`$ref`:`#/$defs/a~1b%25~0/0`,`maximum`:2,`$defs`:{`a/b%~`:[{`minimum`:1}]}}", "1", "0|3"},
        {"{`$id`:`urn:x`,`items`:{`$ref`:`#`},`type`:`array`}", "[[],[[]]]", "[[],[[1]]]"},
        {"{`$ref`:`#/definitions/a`,`definitions`:{`a`:{`items`:{`$ref`:`#/definitions/b`},`maxItems`:1},"
         "`b`:{`$ref`:`#/definitions/a`}}}",
         "[[[]]]", "[[[1,2]]]"},
    };
    expect_verdicts(rows, COUNT_OF(rows));
}

static void accepts_what_is_unknown(void)
{
    static const struct verdicts rows[] = {
        {"{`pattern`:`^a`,`maxLength`:1}", "`b`", "`aa`"},
        {"{`not`:{`pattern`:`^a`}}", "`a`|`b`", "1"},
        {"{`not`:{`not`:{`items`:{`format`:`date`},`maxItems`:1}}}", "[`b`]", "[1,2]"},
        {"{`not`:{`allOf`:[{`pattern`:`^a`},{`minLength`:1}]}}", "`b`", "1"},
        {"{`oneOf`:[{`pattern`:`^a`},{`minLength`:1},{`minLength`:2}]}", "``|`a`", "`ab`"},
        {"{`if`:{`pattern`:`^a`},`then`:{`maxLength`:1},`else`:{`minLength`:3}}", "`a`|`abc`", "`ab`"},
        {"{`not`:{`if`:{`pattern`:`^a`},`then`:false}}", "`a`|`b`", ""},
        {"{`contains`:{`pattern`:`^a`},`maxContains`:1}", "[`b`]|[`a`,`a`]|[1,`a`]", "[]|[1,2]"},
        {"{`patternProperties`:{`^x`:{}},`properties`:{`a`:false},`additionalProperties`:false}", "{`x1`:1}",
         "{`a`:1}"},
        {"{`not`:{`unevaluatedProperties`:false}}", "{}|{`a`:1}", "[]"},
        {"{`not`:{`$ref`:`other.json`}}", "1", ""},
        {"{`items`:{`$id`:`urn:y`,`$ref`:`#/$defs/a`,`$defs`:{`a`:true}},`$defs`:{`a`:false}}", "[1]", ""},
        {"{`$ref`:`#/$defs/b/not`,`$defs`:{`a`:false,`b`:{`$id`:`urn:y`,`not`:{`$ref`:`#/$defs/a`}}}}", "1",
         ""},
        {"{`$schema`:`http://json-schema.org/draft-07/schema#`,`items`:{`$ref`:`#/definitions/"
         "a`,`maximum`:1},"
         "`definitions`:{`a`:{`minimum`:1}}}",
         "[2]", "[0]"},
        {"{`$schema`:`urn:mine`,`type`:`null`}", "1", ""},
        {"{`anyOf`:[{`$ref`:`#`}],`minimum`:1}", "1", "0"},
        {"{`$ref`:`#`}", "1", ""},
        {"{`properties`:[],`additionalProperties`:false}", "{`a`:1}", ""},
        {"{`prefixItems`:7,`items`:false}", "[1]", ""},
        {"{`contains`:false,`minContains`:`0`}", "[]", ""},
        {"{`type`:`INTEGER`,`format`:`enum`,`enum`:[`101`,`201`]}", "101|7", "`101`|1.5"},
        {"{`not`:{`type`:`string`,`const`:1}}", "1|`1`", ""},
        {"{`not`:{`type`:`text`}}", "1", ""},
        {"{`type`:`string`,`nullable`:`yes`,`required`:null}", "null", "1"},
    };
    expect_verdicts(rows, COUNT_OF(rows));
}

#define FILE_SCHEMA                                                                                          \
    "{`type`:`object`,`required`:[`path`,`mode`],`properties`:{`path`:{`type`:`string`,`minLength`:1},"      \
    "`mode`:{`type`:`string`,`enum`:[`read`,null,`write`,`append`]},`lines`:{`anyOf`:[{`type`:`array`,`"     \
    "items`:"                                                                                                \
    "{`type`:`integer`,`minimum`:1}},{`type`:`null`}]}}"
#define SHAPE_SCHEMA                                                                                         \
    "{`oneOf`:[{`properties`:{`r`:{`type`:`number`},`kind`:{`const`:`circle`}},`required`:[`r`],"            \
    "`additionalProperties`:false},{`properties`:{`side`:{`type`:`number`},`kind`:{`const`:`square`}},"      \
    "`required`:[`side`],`additionalProperties`:false}]}"

static void says_how_to_repair(void)
{
    static const char *const rows[][3] = {
        {FILE_SCHEMA "}", "[]", "arguments: expected an object."},
        {FILE_SCHEMA "}", "{}",
         "arguments: expected the key `path` with a string and `mode` with `read`, `write` or `append`."},
        {FILE_SCHEMA "}", "{`Pth`:`a`,`mode`:`read`}",
         "arguments: expected the key `path` with a string. Did you mean `path` for `Pth`?"},
        {FILE_SCHEMA ",`additionalProperties`:false}", "{`path`:`a`,`mode`:`read`,`line`:[]}",
         "arguments has the key `line`: expected only `path`, `mode`, `lines`. Did you mean `lines` for "
         "`line`?"},
        {FILE_SCHEMA "}", "{`path`:``,`mode`:`wirte`,`lines`:[1,0]}",
         "arguments.path is ``: expected at least 1 character. arguments.mode is `wirte`: expected `read`, "
         "`write` or `append`. Did you mean `write` for `wirte`? arguments.lines[1] is 0: expected at least "
         "1."},
        {FILE_SCHEMA "}", "{`path`:`a`,`mode`:`read`,`lines`:`1`}",
         "arguments.lines is `1`: expected an array, or null."},
        {SHAPE_SCHEMA, "{`side`:`2`,`kind`:`square`}", "arguments.side is `2`: expected a number."},
        {SHAPE_SCHEMA, "{`kind`:`square`}", "arguments: expected the key `side` with a number."},
        {SHAPE_SCHEMA, "{`side`:2,`kind`:`sqare`}",
         "arguments.kind is `sqare`: expected `circle`, or `square`. Did you mean `square` for `sqare`?"},
        {"{`anyOf`:[{`required`:[`a`]},{`required`:[`b`]}]}", "{}",
         "arguments: expected the key `a` with a value, or the key `b` with a value."},
        {"{`anyOf`:[{`anyOf`:[{`minimum`:2},{`maximum`:0}]},false]}", "1",
         "arguments is 1: expected at least 2, or at most 0."},
        {"{`oneOf`:[false,true,true]}", "1",
         "arguments is 1: expected a value that fits exactly one of 'oneOf'."},
        {"{`type`:[`integer`,`boolean`]}", "1.5", "arguments is 1.5: expected an integer or a boolean."},
        {"{`exclusiveMinimum`:2,`exclusiveMaximum`:0,`multipleOf`:0.3}", "1",
         "arguments is 1: expected more than 2. arguments is 1: expected less than 0. arguments is 1: "
         "expected a multiple of 0.3."},
        {"{`minItems`:2,`maxItems`:3}", "[]", "arguments: expected 2 to 3 items."},
        {"{`minLength`:2,`maxLength`:2}", "``", "arguments is ``: expected exactly 2 characters."},
        {"{`maxProperties`:0}", "{`a`:1}", "arguments: expected at most 0 keys."},
        {"{`additionalProperties`:false}", "{`a`:1}", "arguments has the key `a`: expected no keys."},
        {"{`propertyNames`:{`enum`:[`a`]}}", "{`b`:1}", "arguments has the key `b`: expected `a`."},
        {"{`items`:false}", "[null]", "arguments[0] is null: expected nothing here."},
        {"{`uniqueItems`:true}", "[1,2,1]", "arguments[2] is 1: expected no repeat of an earlier item."},
        {"{`contains`:{`const`: `x`}}", "[]", "arguments: expected at least 1 item matching {`const`:`x`}."},
        {"{`contains`:{`description`:`Too long to be worth quoting in full`}}", "[]",
         "arguments: expected at least 1 item matching the schema under 'contains'."},
        {"{`oneOf`:[{`required`:[`a`],`title`:`A`},{`required`:[`b`,`c`]}]}", "{`a`:1,`b`:1,`c`:1}",
         "arguments: expected only one of the keys `a` or `b` with `c`."},
        {"{`not`:{ `required`: [`a`] }}", "{`a`:1}", "arguments: expected no match for {`required`:[`a`]}."},
        {"{}", "{`a`:[{`b`:1,`\\u0062`:2}]}",
         "arguments.a[0] has the key `\\u0062`: expected each key only once."},
        {"{}", "{`a`:1,`a`:2,\n'b'\xff", "arguments: not valid JSON at ''b'?'"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct str why = refusal(compile(rows[i][0], NULL), str_from(rows[i][1]));
        ASSERT_TEXT(why, test_quoted(str_from(rows[i][2])).ptr);
    }
}

/* `refusal` holds every answer to its promises, and the sanitizers watch the reads. */
static void survives_damaged_calls(void)
{
    cdp_session *session = compile("{`uniqueItems`:true,`items`:{`anyOf`:[" FILE_SCHEMA "}," SHAPE_SCHEMA
                                   ",{`const`:[{`a`:1e1}]}]}}",
                                   NULL);
    struct str whole = test_quoted(
        STR("[{`path`:`é\\u00e9`,`mode`:`read`,`lines`:[1,2.0]},{`r`:-1.5e3,`kind`:`circle`},[{`a`:10}]]"));
    CU_ASSERT(!refusal(session, whole).len);
    for (int round = 0; round < 5000; round++) {
        char *text = (char *)str_copy(&test_arena, whole).ptr;
        size_t start = test_random(4) ? 0 : test_random(whole.len), len = whole.len - start;
        len = start || !test_random(8) ? test_random(len) : len;
        text[test_random(whole.len)] = whole.ptr[test_random(whole.len)];
        cdp_json value;
        cdp_json_check(&value, text + start, len);
        bool is_json = value.len && !cdp_json_is_fault(value.type);
        CU_ASSERT_EQUAL(str_has(refusal(session, (struct str){text + start, len}), "not valid JSON"),
                        !is_json);
    }
}

/* `count` copies of `item` between two texts, with its position in place of each '%' and the next for '^'. */
static const char *series(const char *before, const char *item, size_t count, const char *after)
{
    struct buf text = {.arena = &test_arena};
    buf_puts(&text, before);
    for (size_t i = 0; i < count; i++) {
        for (const char *at = item; *at; at++) {
            if (*at == '%' || *at == '^')
                buf_decimal(&text, i + (*at == '^'));
            else
                buf_byte(&text, (uint8_t)*at);
        }
    }
    buf_puts(&text, after);
    return buf_str(&text).ptr;
}

static const char *nest(const char *open, size_t depth, const char *middle, const char *close)
{
    return series(series("", open, depth, middle), close, depth, "");
}

static struct str judge(const char *schema, const char *args)
{
    return refusal(compile(schema, NULL), str_from(args));
}

static void keeps_refusals_short(void)
{
    const char *many = series("{`enum`:[", "`é\\\\value_%`,", 500, "0]}");
    const char *deep = "{`additionalProperties`:{`$ref`:`#`},`type`:`object`}";
    CU_ASSERT(str_ends(judge(many, "`é\\\\valeu_499`"),
                       test_quoted(STR("\\\\value_499` for `é\\\\valeu_499`?")).ptr));
    CU_ASSERT(str_ends(judge(many, series("`", "😀", 999, "`")), " ...."));
    CU_ASSERT(str_ends(judge(deep, nest("{`a_long_key`:", 100, "1", "}")), " ... is 1: expected an object."));
    for (size_t len = 0; len < 100; len += 7) {
        const char *key = series("{`", "\\`é", len, "`:");
        CU_ASSERT(judge(deep, nest(key, 20, series("`", "\\\\", len, "`"), "}")).len > 0);
    }
    CU_ASSERT(str_has(judge("{`items`:false}", series("[", "1,", 999, "1]")), "arguments[3] is 1"));
}

static void passes_large_calls(void)
{
    const char *tagged =
        "{`oneOf`:[{`type`:`null`},"
        "{`type`:`object`,`properties`:{`of`:{`$ref`:`#/$defs/of`},`op`:{`const`:`and`}}},"
        "{`type`:`object`,`properties`:{`of`:{`$ref`:`#/$defs/of`},`op`:{`const`:`or`}}}],"
        "`$defs`:{`of`:{`anyOf`:[{`type`:`array`,`items`:{`allOf`:[{`$ref`:`#`}]}},{`type`:`null`}]}}}";
    const char *rows[][2] = {
        {"{`maxLength`:1000000,`minLength`:1000000}", series("`", "é", 1000000, "`")},
        {"{`items`:{`required`:[`id`]},`uniqueItems`:true}",
         series("[", "{`id`:%,`tags`:[`a`]},", 10000, "1]")},
        {series("{`additionalProperties`:false,`properties`:{", "`key_%`:true,", 1000, "`z`:true}}"),
         series("{", "`key_%`:1,", 1000, "`z`:1}")},
        {"{}", series("{", "`key_%`:1,", 20000, "`z`:1}")},
        {"{}", nest("[", 128, "", "]")},
        {tagged, nest("{`of`:[", 39, "null", "],`op`:`or`}")},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct str why = judge(rows[i][0], rows[i][1]);
        ASSERT_TEXT(why, "");
    }
    struct str why = judge(tagged, nest("{`of`:[", 20, "7", "],`op`:`or`}"));
    ASSERT_TEXT(why, series("arguments", ".of[0]", 20, " is 7: expected null, or an object."));
}

/* The table of a round holds a few hundred children, so these pairs fall within rounds and across them. */
static void finds_distant_repeats(void)
{
    cdp_session *session = compile("{`uniqueItems`:true}", NULL);
    for (unsigned twin = 0; twin<1000; twin += twin> 375 && twin < 390 ? 1 : 47) {
        const char *item = str_format(&test_arena, "%u.0]", twin).ptr;
        const char *member = str_format(&test_arena, "`k%u`:1}", twin).ptr;
        CU_ASSERT(
            str_starts(refusal(session, str_from(series("[", "%,", 1000, item))), "arguments[1000] is"));
        CU_ASSERT(str_ends(refusal(session, str_from(series("{", "`k%`:1,", 1000, member))), "only once."));
    }
}

static void refuses_past_the_bounds(void)
{
    const char *doubling = "{`allOf`:[{`items`:{`$ref`:`#`}},{`items`:{`$ref`:`#`}}]}";
    const char *two_frames_a_level = "{`anyOf`:[{`items`:{`$ref`:`#`}}]}";
    const char *rows[][3] = {
        {"{}", nest("[", 129, "", "]"), "arguments: nested too deeply to check."},
        {two_frames_a_level, nest("[", 128, "", "]"), "arguments: nested too deeply to check."},
        {doubling, nest("[", 40, "", "]"), "arguments: too much to check in one call."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct str why = judge(rows[i][0], rows[i][1]);
        ASSERT_TEXT(why, rows[i][2]);
    }
    size_t too_long = (size_t)1 << 26;
    char *spaces = memset(malloc(too_long), ' ', too_long);
    *spaces = '1';
    CU_ASSERT(!cdp_check_args(compile("{}", NULL), 0, spaces, too_long, NULL));
    free(spaces);
}

static void refuses_tools_that_cannot_run(void)
{
    struct catalogue *catalogue = fixture_catalogue();
    struct programs programs;
    fixture_tool(catalogue, CDP_BLOCKED, "blocked", "", "{\"properties\":{\"secret\":{\"pattern\":\"a\"}}}");
    fixture_tool(catalogue, CDP_ON_DEMAND, "bare", "", NULL)->schema.span = (struct span){0};
    cdp_session *session = session_of(catalogue, &programs);
    CU_ASSERT(!programs.bytes.len && !programs.notes.len);
    struct str why = refusal(session, STR("{}"));
    ASSERT_TEXT(why, "There is no such tool.");
    CU_ASSERT(!cdp_check_args(session, CDP_NONE, "{}", 2, NULL));
    CU_ASSERT(cdp_check_args(session, 1, "{}", 2, NULL));
    cdp_session_set_tier(session, 1, CDP_BLOCKED);
    CU_ASSERT(!cdp_check_args(session, 1, "{}", 2, NULL));
}

static void notes_what_is_unknown(void)
{
    static const char *const rows[][2] = {
        {"{`title`:7,`x-mine`:{`pattern`:1},`properties`:{`pattern`:{}}}", ""},
        {"{`properties`:{`a/~`:{`format`:`uri`}},`anyOf`:[{},{`minimum`:`1`}]}",
         "/properties/a~1~0/format `uri`: 'format' is not enforced\n"
         "broken /anyOf/1/minimum `1`: 'minimum' must be a number\n"},
        {"{`items`:{`$ref`:`#/$defs/a`},`not`:{`$ref`:`#/$defs/a`},`$defs`:{`a`:{`required`:true}}}",
         "broken /$defs/a/required true: 'required' must be an array of strings\n"},
        {"{`properties`:{`a`:`string`}}",
         "broken /properties/a `string`: this must be a schema: an object, true or false\n"},
        {"{`type`:`integer`,`enum`:[`1`]}", "broken /enum [`1`]: 'enum' has no value that 'type' allows\n"},
        {"{`type`:`string`,`const`:1}", "broken /const 1: 'const' has no value that 'type' allows\n"},
        {"{`$ref`:`#/nowhere`}", "broken /$ref `#/nowhere`: there is no schema at `#/nowhere`\n"},
        {"{`$ref`:`#a`}",
         "/$ref `#a`: '$ref' is not enforced unless it is a JSON pointer within the schema\n"},
        {"{`not`:{`$ref`:`#`}}",
         "broken /not {`$ref`:`#`}: this schema refers back to itself for the same value, without end\n"},
        {"{`maximum`:1e999999999,`multipleOf`:1234567890123456789}",
         "/maximum 1e999999999: 'maximum' is not enforced with so large an exponent\n"
         "/multipleOf 1234567890123456789: 'multipleOf' is not enforced with so many digits\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct programs programs;
        struct buf text = {.arena = &test_arena};
        compile(rows[i][0], &programs);
        for (size_t n = 0; n < programs.notes.len; n++) {
            const struct schema_note *note = &programs.notes.items[n];
            buf_printf(&text, "%s%.*s %.*s: %.*s\n", note->broken ? "broken " : "", STR_ARG(note->path),
                       STR_ARG(span_text(note->span)), STR_ARG(note->message));
        }
        ASSERT_TEXT(buf_str(&text), test_quoted(str_from(rows[i][1])).ptr);
    }
}

static void stores_equal_schemas_once(void)
{
    struct catalogue *catalogue = fixture_catalogue();
    struct programs one, three;
    const char *schema = test_quoted(STR(FILE_SCHEMA "}")).ptr;
    compile(schema, &one);
    fixture_tool(catalogue, CDP_RESIDENT, "a", "", schema);
    fixture_tool(catalogue, CDP_RESIDENT, "b", "", schema);
    fixture_tool(catalogue, CDP_RESIDENT, "c", "", test_quoted(STR(FILE_SCHEMA ",`title`:`C`}")).ptr);
    session_of(catalogue, &three);
    CU_ASSERT(str_equal(one.bytes, three.bytes));
    CU_ASSERT(three.offsets[0] == three.offsets[1] && three.offsets[1] == three.offsets[2]);
}

static void compiles_long_chains_of_references(void)
{
    const char *start = "{`$ref`:`#/$defs/0`,`$defs`:{";
    struct programs programs;
    cdp_session *chain = compile(
        series(start, "`%`:{`minimum`:0,`$ref`:`#/$defs/^`},", 20000, "`20000`:{`maximum`:1}}}"), NULL);
    CU_ASSERT(!refusal(chain, STR("1")).len && refusal(chain, STR("2")).len);
    compile(series(start, "`%`:{`prefixItems`:[{`$ref`:`#/$defs/^`},{`$ref`:`#/$defs/^`}]},", 100,
                   "`100`:false}}"),
            &programs);
    CU_ASSERT(programs.bytes.len < 1000);
}

CU_TestInfo tests[] = {
    TEST(checks_text_without_a_schema),
    TEST(checks_values),
    TEST(compares_numbers_exactly),
    TEST(checks_arrays_and_objects),
    TEST(combines_schemas),
    TEST(accepts_what_is_unknown),
    TEST(says_how_to_repair),
    TEST(survives_damaged_calls),
    TEST(keeps_refusals_short),
    TEST(passes_large_calls),
    TEST(finds_distant_repeats),
    TEST(refuses_past_the_bounds),
    TEST(refuses_tools_that_cannot_run),
    TEST(notes_what_is_unknown),
    TEST(stores_equal_schemas_once),
    TEST(compiles_long_chains_of_references),
    CU_TEST_INFO_NULL,
};
