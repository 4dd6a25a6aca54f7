/* A small host that shows what libcdp answers from the tables of a home assistant. */
#include <stdio.h>
#include <string.h>

#include "caps.h"

static bool print_bytes(void *stream, const char *bytes, size_t len)
{
    return fwrite(bytes, 1, len, stream) == len;
}

static void show_tier(const char *name)
{
    cdp_id id = cdp_find(&caps, name, strlen(name));
    printf("  %-28s %-10s for a guest: %s\n", name, cdp_spell(CDP_TIERS, cdp_tier_of(&caps, id)),
           cdp_spell(CDP_TIERS, cdp_tier_of(&caps_guest, id)));
}

static void show_route(cdp_id from, const char *tag)
{
    cdp_selection route = cdp_route(&caps, from, tag, strlen(tag));
    printf("  %s %s\n", cdp_id_of(&caps, from).ptr, cdp_marker_of(&caps, from).ptr);
    for (cdp_id id; (id = cdp_next(&route)) != CDP_NONE;)
        printf("    on %s -> %s\n", tag, cdp_id_of(&caps, id).ptr);
}

/* What a host does with each tool call that a model makes. */
static void show_call(cdp_session *session, const char *name, const char *args)
{
    cdp_writer out = cdp_to_sink(print_bytes, stdout);
    cdp_call call = cdp_resolve(session, name, strlen(name), args, strlen(args));
    printf("  %s %s\n    ", name, args);
    if (call.verdict == CDP_RUN) {
        printf("run %s with %.*s", cdp_id_of(&caps, call.id).ptr, (int)call.args.len, call.args.ptr);
    } else {
        printf(call.verdict == CDP_REFUSE ? "refuse: " : "answer: ");
        cdp_write_answer(session, &call, &out);
    }
    printf("\n");
}

int main(void)
{
    static char memory[CAPS_SESSION_SIZE];
    cdp_session *session = cdp_session_start(&caps, memory, sizeof memory);
    cdp_writer request = cdp_to_buffer(NULL, 0);
    cdp_write_tools(session, CDP_ANTHROPIC, &request);
    printf("%u capabilities; a request carries %zu bytes of tools.\n", (unsigned)cdp_count(&caps),
           request.len);

    printf("\nTiers\n");
    show_tier("speak");
    show_tier("mcp__energy__usage_report");
    show_tier("mcp__security__unlock_door");

    printf("\nA marker and a route\n");
    show_route(CAPS_ID_MCP__ENERGY__USAGE_REPORT, "high_usage");

    printf("\nA model's calls\n");
    show_call(session, "meta_search", "{\"query\":\"make it warmer\",\"max_results\":1}");
    show_call(session, "meta_invoke",
              "{\"id\":\"mcp__climate__set_temperature\",\"args\":{\"room\":\"study\",\"celsius\":21}}");
    show_call(session, "meta_invoke",
              "{\"id\":\"mcp__lights__dim\",\"args\":{\"room\":\"study\",\"percent\":\"half\"}}");
    show_call(session, "meta_invoke",
              "{\"id\":\"mcp__security__unlock_door\",\"args\":{\"door\":\"front\"}}");
    return 0;
}
