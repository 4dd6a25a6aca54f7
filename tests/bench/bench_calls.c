/* Every family of libcdp's calls, on the project in the current folder. Each function below makes one call
 * and returns 0 if the answer is wrong. */
#include "tests/bench/bench.h"
#include "tests/bench/project.h"

enum { RESULTS = 10, SHARERS = 2 /* Of a tag, and so the capabilities that have it. */ };

static struct project *project;
static const cdp_table *table;
static cdp_session *session;
static struct {
    cdp_id id;
    cdp_str tag;
} described[SAMPLES];
static const struct sample *sample;
static cdp_id skill;

static size_t count_selected(cdp_selection selection, size_t most)
{
    size_t count = 0;
    while (count < most && cdp_next(&selection) != CDP_NONE)
        count++;
    return count;
}

static size_t find(void)
{
    return cdp_tier_of(table, cdp_find(table, sample->name.ptr, sample->name.len)) != CDP_BLOCKED;
}

static size_t read_fields(void)
{
    cdp_id id = sample->id;
    return cdp_name_of(table, id).len && cdp_server_of(table, id).len && cdp_description_of(table, id).len &&
           cdp_schema_of(table, id).len;
}

static size_t classify(void)
{
    cdp_str name = cdp_name_of(table, sample->id);
    return cdp_classify(table, CDP_TOOL, "late", strlen("late"), name.ptr, name.len) == CDP_ON_DEMAND;
}

static size_t read_descriptor(void)
{
    cdp_descriptor descriptor;
    cdp_id id = described[sample - project->samples].id;
    return cdp_descriptor_of(table, id, &descriptor) && cdp_marker_of(table, id).len;
}

static size_t select_by_tag(void)
{
    cdp_str tag = described[sample - project->samples].tag;
    return count_selected(cdp_with_tag(table, tag.ptr, tag.len), SIZE_MAX) == SHARERS;
}

static size_t select_by_kind(void)
{
    return count_selected(cdp_with_archetype(table, CDP_ANALYZER), 2) == 2 &&
           count_selected(cdp_with_effect(table, CDP_READ_ONLY), 2) == 2;
}

static size_t route(void)
{
    size_t at = (size_t)(sample - project->samples);
    return count_selected(cdp_route(table, described[at].id, described[at].tag.ptr, described[at].tag.len),
                          SIZE_MAX) == 1;
}

static size_t start_session(void)
{
    size_t size = CDP_SESSION_SIZE(cdp_count(table), 0);
    return size <= project->reply_size && cdp_session_start(table, project->reply, size);
}

static size_t change_session(void)
{
    cdp_session_count(session, sample->id, false);
    return cdp_session_set_tier(session, sample->id, cdp_session_tier(session, sample->id));
}

static size_t search(void)
{
    cdp_id ids[RESULTS];
    cdp_query query = {.text = to_cdp(sample->query), .kinds = CDP_KIND_BIT(CDP_TOOL)};
    size_t total, count = cdp_search(session, &query, ids, RESULTS, &total);
    return count == (total < RESULTS ? total : RESULTS);
}

static size_t resolve(void)
{
    cdp_call call =
        cdp_resolve(session, sample->name.ptr, sample->name.len, sample->args.ptr, sample->args.len);
    return call.verdict == CDP_RUN && call.id == sample->id;
}

static size_t answer(struct str name, struct str args, cdp_verdict expected)
{
    cdp_writer out = project_writer(project);
    cdp_call call = cdp_resolve(session, name.ptr, name.len, args.ptr, args.len);
    cdp_write_answer(session, &call, &out);
    return call.verdict == expected ? out.len : 0;
}

static size_t refuse_name(void)
{
    return answer(str_drop(sample->name, 1), sample->args, CDP_REFUSE);
}

static size_t load_skill(void)
{
    cdp_session_forget_skills(session);
    return answer(from_cdp(cdp_id_of(table, skill)), STR("{}"), CDP_ANSWER);
}

static size_t read_argument(void)
{
    char path[32];
    return cdp_arg_string(to_cdp(STR("{\"limit\":20,\"path\":\"notes/monday.txt\"}")), "path", path,
                          sizeof path);
}

#define DEFINE_WRITE(name, call)                                                                             \
    static size_t name(void)                                                                                 \
    {                                                                                                        \
        cdp_writer out = project_writer(project);                                                            \
        call;                                                                                                \
        return out.failed ? 0 : out.len;                                                                     \
    }

DEFINE_WRITE(write_tool, cdp_write_tool(table, sample->id, CDP_OPENAI, &out))
DEFINE_WRITE(write_tools, cdp_write_tools(session, CDP_OPENAI, &out))
DEFINE_WRITE(write_skills, cdp_write_skills(session, &out))
DEFINE_WRITE(write_hint, cdp_write_hint(session, NULL, &out))
DEFINE_WRITE(write_catalog, cdp_write_catalog(session, &out))

static const struct work {
    const char *title;
    size_t (*call)(void);
    size_t samples;
} works[] = {
    {"`cdp_find` and `cdp_tier_of`", find, SAMPLES},
    {"Four fields, such as `cdp_schema_of`", read_fields, SAMPLES},
    {"`cdp_classify`, a new name", classify, SAMPLES},
    {"`cdp_descriptor_of` and `cdp_marker_of`", read_descriptor, SAMPLES},
    {"`cdp_with_tag`, two answers", select_by_tag, SAMPLES},
    {"`cdp_with_archetype` and `cdp_with_effect`, two answers each", select_by_kind, SAMPLES},
    {"`cdp_route`, one answer", route, SAMPLES},
    {"`cdp_session_start`", start_session, SAMPLES},
    {"`cdp_session_set_tier` and `cdp_session_count`", change_session, SAMPLES},
    {"`cdp_search`, four words, tools only", search, SAMPLES},
    {"`cdp_resolve`, with the arguments checked", resolve, SAMPLES},
    {"`cdp_resolve` and `cdp_write_answer`, an unknown name", refuse_name, SAMPLES},
    {"`cdp_resolve` and `cdp_write_answer`, a skill", load_skill, SAMPLES},
    {"`cdp_arg_string`", read_argument, SAMPLES},
    {"`cdp_write_tool`", write_tool, SAMPLES},
    {"`cdp_write_tools`, ten resident", write_tools, SAMPLES},
    {"`cdp_write_skills`, one resident", write_skills, SAMPLES},
    {"`cdp_write_hint`", write_hint, SAMPLES},
    {"`cdp_write_catalog`", write_catalog, 1},
};

static size_t run_work(void *context)
{
    const struct work *work = context;
    size_t digest = 0;
    for (sample = project->samples; sample < project->samples + work->samples; sample++) {
        size_t result = work->call();
        if (!result)
            bench_require(false, work->title);
        digest += result;
    }
    return digest;
}

static void choose_subjects(void)
{
    for (size_t chosen = 0; chosen < SAMPLES;) {
        cdp_descriptor descriptor;
        described[chosen].id = (cdp_id)bench_random(cdp_count(table));
        if (cdp_descriptor_of(table, described[chosen].id, &descriptor) && descriptor.hint_tags.count)
            described[chosen++].tag = cdp_string_at(descriptor.hint_tags, 0);
    }
    while (cdp_kind_of(table, skill) != CDP_SKILL)
        skill++;
}

int main(void)
{
    project = project_load();
    table = project->table;
    session = project->session;
    choose_subjects();
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        struct runner runner = {.name = "libcdp", .run = run_work};
        bench_race(&runner, 1, (void *)&works[i]);
        bench_print(works[i].title, &runner, works[i].samples);
    }
    return 0;
}
