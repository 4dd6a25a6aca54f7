/* The gate. A call is unwrapped until it names a tool, a skill or a search, and at every step the target is
 * looked up in the session, so no route reaches something blocked. */
#include "gate.h"
#include "rule.h"

/* Sets call->args from what a model may send for an object: nothing, null, "", or JSON inside a string. */
static bool take_arguments(cdp_session *session, cdp_json args, cdp_call *call)
{
    if (cdp_json_is_fault(args) && call->id != CDP_NONE) { /* The checker can say where, and why. */
        call->args = cdp_slice(args.ptr, args.len);
        return cdp_refuse(call, CDP_BAD_ARGUMENTS);
    }
    if (args.type == CDP_JSON_STRING) {
        size_t len = cdp_json_decode(args, session->text, session->text_size);
        if (len > session->text_size)
            return cdp_refuse(call, CDP_STRING_TOO_LONG);
        args = cdp_json_check_optional(session->text, len);
    }
    if (args.type == CDP_JSON_ABSENT || args.type == CDP_JSON_NULL)
        call->args = cdp_slice(CDP_LITERAL("{}"));
    else if (args.type == CDP_JSON_OBJECT)
        call->args = cdp_slice(args.ptr, args.len);
    else
        return cdp_refuse(call, CDP_NOT_AN_OBJECT);
    return true;
}

static bool take_target(cdp_session *session, const cdp_json *name, unsigned kinds, cdp_call *call)
{
    call->id = cdp_identify(session, name, kinds);
    return call->id != CDP_NONE || cdp_refuse_string(call, CDP_NO_SUCH_ID, name);
}

static bool schema_has(const cdp_table *table, cdp_id id, const char *pattern)
{
    return cdp_glob(cdp_slice(pattern, cdp_c_length(pattern)), cdp_schema_of(table, id));
}

/* Whether the arguments are a second {id, kind, args} wrapper, and not the tool's own parameters. A schema
 * may declare those anywhere, behind a $ref too, so any key of that name counts. */
static bool is_wrapped_twice(cdp_session *session, const cdp_call *call)
{
    enum { ID, KIND, ARGS, OTHER };
    cdp_json found[OTHER + 1];
    cdp_find_args(call, "id\0kind\0args", found, OTHER);
    if (found[OTHER].ptr || !(found[ARGS].ptr || found[KIND].ptr) ||
        cdp_identify(session, &found[ID], CDP_KIND_BIT(CDP_TOOL) | CDP_KIND_BIT(CDP_SKILL)) == CDP_NONE)
        return false;
    return !schema_has(session->table, call->id, "*\"id\":*") ||
           !schema_has(session->table, call->id, found[ARGS].ptr ? "*\"args\":*" : "*\"kind\":*");
}

static bool unwrap_invoke(cdp_session *session, cdp_call *call)
{
    enum { ID, KIND, ARGS, OTHER };
    cdp_json found[OTHER + 1];
    if (!cdp_find_args(call, "id\0kind\0args", found, OTHER))
        return cdp_refuse(call, CDP_REPEATED_KEY);
    unsigned kinds = cdp_read_kinds(&found[KIND]);
    if (found[ID].type != CDP_JSON_STRING || !kinds)
        return cdp_refuse(call, CDP_BAD_INVOKE);
    if (!take_target(session, &found[ID], kinds, call))
        return false;
    if (found[OTHER].ptr)
        return cdp_refuse_string(call, CDP_STRAY_KEY, &found[OTHER]);
    call->subject = cdp_id_of(session->table, call->id);
    if (!take_arguments(session, found[ARGS], call))
        return false;
    return (call->id != session->table->count + 1 && !is_wrapped_twice(session, call)) ||
           cdp_refuse(call, CDP_NESTED_CALL);
}

/* In a table without skills, "skill" is a name like any other. */
static bool is_skill_tool(const cdp_table *table, cdp_str name)
{
    for (cdp_id id = cdp_equal(name, CDP_LITERAL("skill")) ? table->count : 0; id; id--)
        if (table->entries[id - 1].kind == CDP_SKILL)
            return true;
    return false;
}

/* Hosts call the skill's name "name" or "skill", or else give it first. */
static bool unwrap_skill_tool(cdp_session *session, cdp_call *call)
{
    cdp_json found[3];
    cdp_str members = cdp_slice(call->args.ptr + 1, call->args.len - 2);
    bool unique = cdp_find_args(call, "name\0skill", found, 2);
    cdp_json_take(&members);
    cdp_json name = found[0].ptr ? found[0] : found[1].ptr ? found[1] : cdp_json_take(&members);
    if (!unique || name.type != CDP_JSON_STRING || (found[0].ptr && found[1].ptr))
        return cdp_refuse(call, CDP_BAD_SKILL_CALL);
    return take_target(session, &name, CDP_KIND_BIT(CDP_SKILL), call);
}

static bool accept_target(cdp_session *session, cdp_call *call)
{
    cdp_kind kind = cdp_kind_of(session->table, call->id);
    call->verdict = kind == CDP_TOOL ? CDP_RUN : CDP_ANSWER;
    if (kind != CDP_TOOL)
        return kind == CDP_SKILL ? cdp_accept_skill(session, call) : cdp_accept_search(session, call);
    return !session->checks_arguments ||
           cdp_check_args(session, call->id, call->args.ptr, call->args.len, NULL) ||
           cdp_refuse(call, CDP_BAD_ARGUMENTS);
}

bool cdp_pass_gate(cdp_session *session, cdp_str name, const cdp_json *args, cdp_call *call)
{
    const cdp_table *table = session->table;
    cdp_id id = cdp_find(table, name.ptr, name.len);
    bool open = cdp_session_tier(session, id) != CDP_BLOCKED && cdp_kind_of(table, id) != CDP_DESCRIPTOR;
    call->id = CDP_NONE;
    call->args = cdp_slice(CDP_LITERAL("{}"));
    call->problem = CDP_NO_PROBLEM;
    call->subject = name;
    if (!open && (id != CDP_NONE || !is_skill_tool(table, name)))
        return cdp_refuse(call, CDP_NO_SUCH_TOOL);
    call->id = id;
    call->subject = open ? cdp_id_of(table, id) : cdp_slice(CDP_LITERAL("skill"));
    if (!take_arguments(session, *args, call) || (id == table->count + 1 && !unwrap_invoke(session, call)))
        return false;
    if (is_skill_tool(table, call->subject) && !unwrap_skill_tool(session, call))
        return false;
    return accept_target(session, call);
}

cdp_call cdp_resolve(cdp_session *session, const char *name, size_t name_len, const char *args,
                     size_t args_len)
{
    cdp_json checked = cdp_json_check_optional(args, args_len);
    cdp_call call;
    cdp_pass_gate(session, cdp_slice(name, name_len), &checked, &call);
    return call;
}
