/* An MCP server as it is written with cJSON, for bench_mcp.c to race against. */
#ifndef TESTS_CJSON_SERVER_H
#define TESTS_CJSON_SERVER_H

#include <cjson/cJSON.h>

#include "support/map.h"
#include "tests/bench/project.h"

#define TOOL_OUTPUT "Done: 3 lines written."

struct cjson_server {
    struct project *project;
    struct map ids;
    cJSON *tool_list; /* The result of tools/list. */
    cJSON **results;  /* Each capability as meta_search lists it. */
};

struct cjson_server cjson_server_start(struct project *project);

/* Writes the reply to tools/list, meta_search or meta_invoke into project->reply, and returns its length. */
size_t cjson_server_reply(const struct cjson_server *server, struct str request);

#endif
