/* Text for the system prompt: the resident skills, the on-demand catalogue, and the hint that points to it.
 */
#include "layout.h"
#include "offer.h"
#include "put.h"

void cdp_put_skill_line(cdp_str name, cdp_str description, cdp_writer *out)
{
    enum { MOST_CHARACTERS = 500 };
    CDP_PUT(out, "- `");
    cdp_put_summary(out, name, name.len, true);
    CDP_PUT(out, "`: ");
    cdp_put_summary(out, description, MOST_CHARACTERS, true);
    CDP_PUT(out, "\n");
}

void cdp_put_skills(const cdp_session *session, size_t room, cdp_writer *out)
{
    static const char more[] = "- More: meta_search with kind skill.\n";
    enum {
        ENDING = sizeof more + sizeof "</available_skills>"
    }; /* The NULs allow for an escaped line end. */
    const cdp_table *table = session->table;
    const uint32_t *skills = table->words + table->words[table->groups + CDP_AT_SKILLS_BY_NAME];
    size_t start = out->len;
    for (uint32_t i = 1; i <= skills[0]; i++) {
        if (session->tiers[skills[i]] != CDP_RESIDENT)
            continue;
        cdp_str name = cdp_name_of(table, skills[i]), description = cdp_description_of(table, skills[i]);
        cdp_writer line = cdp_counter_like(out);
        if (out->len == start)
            CDP_PUT(out, "<available_skills>\n");
        if (room != CDP_NO_BOUND)
            cdp_put_skill_line(name, description, &line);
        if (line.len > cdp_less(room, out->len - start + ENDING)) {
            cdp_put_c_string(out, more);
            break;
        }
        cdp_put_skill_line(name, description, out);
    }
    if (out->len != start)
        CDP_PUT(out, "</available_skills>");
}

void cdp_write_skills(const cdp_session *session, cdp_writer *out)
{
    cdp_put_skills(session, CDP_NO_BOUND, out);
}

static cdp_id next_on_demand(const cdp_session *session, cdp_id id)
{
    for (; id < session->table->count; id++)
        if (session->tiers[id] == CDP_ON_DEMAND && session->table->entries[id].kind != CDP_DESCRIPTOR)
            return id;
    return CDP_NONE;
}

/* Whether YAML reads the name as text without quotes. Short ones may be "no", "null" and the like. */
static bool is_plain_yaml(cdp_str name)
{
    char first = (char)(*name.ptr | 0x20);
    if (first < 'a' || first > 'z' || name.ptr[name.len - 1] == ':')
        return false;
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        if ((uint8_t)((c | 0x20) - 'a') >= 26 && (c < '-' || c > ':') && c != '_')
            return false;
    }
    return name.len > 5 || (first != 'y' && first != 'n' && first != 'o' && first != 't' && first != 'f');
}

/* A JSON string is a YAML string too. */
void cdp_put_yaml_name(cdp_writer *out, cdp_str name)
{
    if (is_plain_yaml(name))
        cdp_put(out, name);
    else
        cdp_put_string(out, name);
}

CDP_SHARED void put_yaml_name(cdp_writer *out, const char *key, cdp_str name)
{
    cdp_put_c_string(out, key);
    cdp_put_yaml_name(out, name);
}

CDP_SHARED void put_yaml_summary(cdp_writer *out, const char *key, cdp_str text, size_t most)
{
    cdp_put_c_string(out, key);
    cdp_open_string(out);
    cdp_put_summary(out, text, most, false);
    cdp_close_string(out);
}

void cdp_write_catalog(const cdp_session *session, cdp_writer *out)
{
    const cdp_table *table = session->table;
    cdp_id id = next_on_demand(session, 0);
    cdp_put_c_string(out, id == CDP_NONE ? "capabilities: []" : "capabilities:");
    for (; id != CDP_NONE; id = next_on_demand(session, id + 1)) {
        cdp_str when = cdp_when_to_use(table, id);
        put_yaml_name(out, "\n  - id: ", cdp_id_of(table, id));
        CDP_PUT(out, "\n    kind: ");
        cdp_put_c_string(out, cdp_spell(CDP_KINDS, cdp_kind_of(table, id)));
        put_yaml_name(out, "\n    name: ", cdp_name_of(table, id));
        put_yaml_summary(out, "\n    description: ", cdp_description_of(table, id), table->summary_chars);
        if (cdp_kind_of(table, id) == CDP_TOOL)
            put_yaml_name(out, "\n    server: ", cdp_server_of(table, id));
        else if (when.len)
            put_yaml_summary(out, "\n    whenToUse: ", when, when.len);
    }
    CDP_PUT(out, "\n");
}

/* It gives no count, which would change with the session and spoil a prompt cache. */
void cdp_write_hint(const cdp_session *session, const char *catalog_path, cdp_writer *out)
{
    if (next_on_demand(session, 0) == CDP_NONE)
        return;
    CDP_PUT(out, "More tools and skills are available on demand: find them with meta_search");
    if (catalog_path) {
        CDP_PUT(out, " or in ");
        cdp_put_c_string(out, catalog_path);
    }
    CDP_PUT(out, ", and run them with meta_invoke.");
}
