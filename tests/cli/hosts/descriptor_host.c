/* Prints all that libcdp tells of the descriptor named on the command line, for test_descriptors.py. */
#include <cdp/cdp.h>
#include <stdio.h>
#include <string.h>

extern const cdp_table caps, caps_guest;

static void print_strings(const char *label, cdp_strings strings)
{
    printf("%s:", label);
    for (size_t i = 0; cdp_string_at(strings, i).len; i++)
        printf(" %s", cdp_string_at(strings, i).ptr);
    puts("");
}

static void print_selection(const char *label, cdp_selection selection)
{
    printf("%s:", label);
    for (cdp_id id; (id = cdp_next(&selection)) != CDP_NONE;)
        printf(" %s", cdp_id_of(&caps, id).ptr);
    puts("");
}

static void print_marked(cdp_id id, const char *description)
{
    char text[200];
    cdp_writer out = cdp_to_buffer(text, sizeof text);
    cdp_write_marked(&caps, id, description, strlen(description), &out);
    puts(text);
}

static void print_fields(const cdp_descriptor *d)
{
    printf("%s %s %s %u\n", d->id.ptr, d->name.ptr, d->latency.ptr, (unsigned)d->latency_ms);
    printf("%s %s %s %s %s %s %s %s\n", cdp_spell(CDP_ARCHETYPES, d->archetype),
           cdp_spell(CDP_ARCHETYPES, d->style_archetype), cdp_spell(CDP_REASONINGS, d->reasoning),
           cdp_spell(CDP_UNCERTAINTIES, d->uncertainty), cdp_spell(CDP_FAILURE_MODES, d->failure_mode),
           cdp_spell(CDP_EFFECTS, d->effect), cdp_spell(CDP_COMPUTES, d->compute),
           cdp_spell(CDP_MONETARIES, d->monetary));
    print_strings("can", d->can);
    print_strings("cannot", d->cannot);
    print_strings("requires", d->requirements);
    print_strings("tags", d->tags);
    print_strings("scope", d->scope);
    print_strings("if", d->hint_tags);
    print_strings("to", d->hint_targets);
}

static cdp_id find(const char *name)
{
    return cdp_find(&caps, name, strlen(name));
}

int main(int argc, char **argv)
{
    cdp_descriptor descriptor;
    cdp_id id = find(argv[argc - 1]);
    if (!cdp_descriptor_of(&caps, id, &descriptor))
        return 1;
    const char *tag = cdp_string_at(descriptor.tags, 0).ptr;
    print_fields(&descriptor);
    puts(cdp_description_of(&caps, id).ptr);
    print_marked(id, cdp_description_of(&caps, id).ptr);
    print_marked(id, "Mine.");
    print_selection("described", cdp_described(&caps));
    print_selection("risk", cdp_with_tag(&caps, "risk", 4));
    print_selection("no tag", cdp_with_tag(&caps, "rise", 4));
    print_selection("advisors", cdp_with_archetype(&caps, CDP_ADVISOR));
    print_selection("irreversible", cdp_with_effect(&caps, CDP_IRREVERSIBLE));
    print_selection("route", cdp_route(&caps, id, tag, strlen(tag)));
    print_selection("no route", cdp_route(&caps, id, "risk", 4));
    print_selection("guest route", cdp_route(&caps_guest, id, tag, strlen(tag)));
    print_selection("guest risk", cdp_with_tag(&caps_guest, "risk", 4));
    printf("blocked: %d %d [%s] ", cdp_descriptor_of(&caps, find("shut@v1.0"), &descriptor),
           cdp_descriptor_of(&caps_guest, find("c@v1.0"), &descriptor),
           cdp_marker_of(&caps_guest, find("c@v1.0")).ptr);
    printf("repeat: %d\n", cdp_descriptor_of(&caps, find("b@v1.0#2"), &descriptor));
    return 0;
}
