/* From a request's bytes to the reply's, with libcdp and with cJSON, on the project in the current folder. */
#include "tests/bench/bench.h"
#include "tests/bench/cjson_server.h"

#define ENVELOPE "{\"jsonrpc\":\"2.0\",\"id\":%zu,\"method\":"
#define CALL ENVELOPE "\"tools/call\",\"params\":{\"name\":"

enum work { LIST, SEARCH, INVOKE, WORKS };

struct contest {
    struct project *project;
    struct cjson_server peer;
    struct str requests[SAMPLES];
};

static struct str make_request(struct project *project, enum work work, size_t number)
{
    const struct sample *sample = &project->samples[number];
    if (work == LIST)
        return str_format(&project->arena, ENVELOPE "\"tools/list\"}", number);
    if (work == SEARCH)
        return str_format(&project->arena, CALL "\"meta_search\",\"arguments\":{\"query\":\"%.*s\"}}}",
                          number, STR_ARG(sample->query));
    return str_format(&project->arena, CALL "\"meta_invoke\",\"arguments\":{\"id\":\"%s\",\"args\":%s}}}",
                      number, sample->name.ptr, sample->args.ptr);
}

static size_t cdp_reply(const struct project *project, struct str request)
{
    cdp_server server = {project->session, "bench", "1"};
    cdp_writer out = project_writer(project);
    for (cdp_mcp mcp = cdp_mcp_receive(&server, request.ptr, request.len, &out); cdp_mcp_next(&mcp);)
        cdp_mcp_answer(&mcp, TOOL_OUTPUT, strlen(TOOL_OUTPUT), false);
    return out.len;
}

static size_t run_cdp(void *context)
{
    const struct contest *contest = context;
    size_t bytes = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        bytes += cdp_reply(contest->project, contest->requests[i]);
    return bytes;
}

static size_t run_cjson(void *context)
{
    const struct contest *contest = context;
    size_t bytes = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        bytes += cjson_server_reply(&contest->peer, contest->requests[i]);
    return bytes;
}

/* The reply as a tree; of a search, all up to its hint. */
static cJSON *comparable(const char *reply, enum work work)
{
    char *hint = work == SEARCH ? strstr(reply, "\\\"hint\\\"") : NULL;
    if (!hint)
        return cJSON_Parse(reply);
    *hint = '\0';
    return cJSON_CreateString(reply);
}

static void require_same_replies(const struct contest *contest, enum work work, struct str request)
{
    cdp_reply(contest->project, request);
    cJSON *ours = comparable(contest->project->reply, work);
    cjson_server_reply(&contest->peer, request);
    cJSON *theirs = comparable(contest->project->reply, work);
    bench_require(cJSON_Compare(ours, theirs, true), request.ptr);
    cJSON_Delete(ours);
    cJSON_Delete(theirs);
}

int main(void)
{
    static const char *const titles[WORKS] = {"tools/list", "meta_search", "meta_invoke"};
    struct runner runners[] = {{.name = "libcdp", .run = run_cdp}, {.name = "cJSON", .run = run_cjson}};
    struct project *project = project_load();
    struct contest contest = {.project = project, .peer = cjson_server_start(project)};
    cdp_session_check_arguments(project->session, false); /* The peer checks none. */
    for (enum work work = LIST; work < WORKS; work++) {
        for (size_t i = 0; i < SAMPLES; i++) {
            contest.requests[i] = make_request(project, work, i);
            require_same_replies(&contest, work, contest.requests[i]);
        }
        bench_race(runners, COUNT_OF(runners), &contest);
        for (size_t i = 0; i < COUNT_OF(runners); i++)
            bench_print(titles[work], &runners[i], SAMPLES);
    }
    return 0;
}
