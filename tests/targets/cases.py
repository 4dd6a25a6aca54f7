"""A seeded catalogue for probe.c, and the answers that it must give."""
import json
import random

WORDS = "light door heating energy report schedule running camera kettle garden 天气 温度 café größe".split()
POLICY = {"tools": {"default": "on-demand", "resident": ["r*"], "blocked": ["b*"]}, "budget": {"pageBytes": 2000}}

# The schema of the argument "v", values that it allows, and values that it refuses.
SCHEMAS = [
    ({"type": "integer", "minimum": -5, "maximum": 9007199254740993},
     ["-5", "1e2", "9007199254740993"], ["-6", "1.5", "9007199254740994", '"1"']),
    ({"type": "number", "multipleOf": 0.01}, ["19.99", "1e30"], ["0.001"]),
    ({"type": "string", "minLength": 2, "maxLength": 3}, ['"天气"', r'"\ud83d\ude00ab"'], ['"é"', '"abcd"', r'"\ud83d"']),
    ({"enum": ["on", 1, {"a": [None]}]}, [r'"\u006fn"', "1.0", '{"a":[null]}'], ['"off"', "{}"]),
    ({"type": "array", "uniqueItems": True, "items": {"anyOf": [{"type": "integer"}, {"type": "object"}]}},
     ['[1,2,{"a":1}]'], ["[1,1.0]", '[{"a":1,"b":2},{"b":2,"a":1}]', "[true]"]),
    ({"type": "object", "required": ["a"], "properties": {"a": {"$ref": "#/properties/v"}, "b": {}},
      "additionalProperties": False}, [], ["{}", '{"a":{}}', '{"a":1,"a":1}', '{"c":1}']),
]


def names(rng):
    """Every length that the hash treats differently. The first letter decides the tier."""
    return list(dict.fromkeys(rng.choice("booooooor") + "".join(rng.choices("acde_", k=length))
                              for length in [*range(100), *range(3, 40), *range(3, 40), 120]))


def messages():
    def request(method, **params):
        return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}

    def call(name, **arguments):
        return request("tools/call", name=name, arguments=arguments)

    return [request("initialize", protocolVersion="2025-06-18"), request("tools/list"), [request("ping")] * 2,
            *(call("meta_search", query=word, max_results=4) for word in [*WORDS, "runs lights", "make it warmer"]),
            call("meta_search", id="mcp__energy__usage_report"), call("meta_invoke", id="skill:leak-response"),
            call("meta_invoke", id="schema0", args={"v": 3}), call("schema0", v=-9), call("shell"), call("get_time")]


def literal(text):
    return '"' + "".join(chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}"
                         for byte in text.encode()) + '"'


def array(declaration, rows):
    return f"static const {declaration}[] = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def write(folder):
    """Writes tools.json, policy.yaml and cases.h."""
    rng = random.Random(1)
    known = names(rng)
    tools = [{"name": name, "description": " ".join(rng.choices(WORDS, k=5)), "inputSchema": {"type": "object"}}
             for name in known]
    tools += [{"name": f"schema{i}", "description": "Checks v.",
               "inputSchema": {"type": "object", "properties": {"v": schema}}}
              for i, (schema, _, _) in enumerate(SCHEMAS)]
    (folder / "tools.json").write_text(json.dumps(tools))
    (folder / "policy.yaml").write_text(json.dumps(POLICY))

    tiers = {"b": "CDP_BLOCKED", "o": "CDP_ON_DEMAND", "r": "CDP_RESIDENT"}
    hits = [f"{{{literal(name)}, {i}, {tiers[name[0]]}}}" for i, name in enumerate(known)]
    misses = [f"{{{literal(name[:at] + 'Z' + name[at + 1:])}, CDP_NONE, CDP_BLOCKED}}"
              for name in known for at in (rng.randrange(len(name)), len(name))]
    verdicts = [f"{{\"schema{i}\", {literal('{%s:%s}' % (json.dumps('v'), value))}, {verdict}}}"
                for i, (_, valid, invalid) in enumerate(SCHEMAS)
                for verdict, values in (("true", valid), ("false", invalid)) for value in values]
    texts = [json.dumps(message, ensure_ascii=False) for message in messages()] + ['{"jsonrpc":']
    (folder / "cases.h").write_text(array("struct name_case name_cases", hits + misses)
                                    + array("struct args_case args_cases", verdicts)
                                    + array("char *const messages", map(literal, texts)))
