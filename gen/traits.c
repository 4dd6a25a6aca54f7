/* The names that model APIs and YAML accept, and schemas that look like meta_invoke's. */
#include "gen/traits.h"

#include <strings.h>

#include "runtime/src/layout.h"
#include "runtime/src/text.h"

static const struct name_rule {
    cdp_format format;
    unsigned longest;
    const char *punctuation;
    bool letter_first; /* Or an underscore. */
} name_rules[] = {
    {CDP_OPENAI, 64, "_-", false},
    {CDP_OPENAI_RESPONSES, 64, "_-", false},
    {CDP_ANTHROPIC, 128, "_-", false},
    {CDP_GEMINI, 128, "_-.:", true},
};

static bool is_made_of(struct str name, const char *punctuation)
{
    for (size_t i = 0; i < name.len; i++)
        if (!cdp_is_alphanumeric(name.ptr[i]) && (!name.ptr[i] || !strchr(punctuation, name.ptr[i])))
            return false;
    return true;
}

static bool starts_with_letter(struct str name)
{
    return name.len && cdp_is_alphanumeric(*name.ptr) && *name.ptr > '9';
}

static bool breaks_rule(struct str name, const struct name_rule *rule)
{
    return name.len > rule->longest || !is_made_of(name, rule->punctuation) ||
           (rule->letter_first && !starts_with_letter(name) && !str_starts(name, "_"));
}

bool is_plain_yaml(struct str name)
{
    static const char *const reserved[] = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    for (size_t i = 0; i < COUNT_OF(reserved) && name.len <= strlen("false"); i++)
        if (name.len == strlen(reserved[i]) && !strncasecmp(name.ptr, reserved[i], name.len))
            return false;
    return starts_with_letter(name) && is_made_of(name, "_-./:") && !str_ends(name, ":");
}

/* A schema may declare its parameters anywhere, behind a $ref too, so any key of such a name counts. */
static bool takes_wrapper(struct str schema)
{
    return str_has(schema, "\"id\":") && (str_has(schema, "\"args\":") || str_has(schema, "\"kind\":"));
}

uint8_t traits_of(const struct capability *capability)
{
    unsigned traits = (unsigned)capability->effect << CDP_EFFECT_TRAIT_SHIFT;
    for (size_t i = 0; i < COUNT_OF(name_rules) && capability->alias.len; i++)
        if (breaks_rule(capability->id, &name_rules[i]))
            traits |= 1U << name_rules[i].format;
    if (!is_plain_yaml(capability->id) || !is_plain_yaml(capability->name) ||
        (capability->server.len && !is_plain_yaml(capability->server)))
        traits |= CDP_QUOTED_IN_YAML;
    if (takes_wrapper(capability->schema.text))
        traits |= CDP_TAKES_WRAPPER;
    return (uint8_t)traits;
}
