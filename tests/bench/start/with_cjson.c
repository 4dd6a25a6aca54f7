/* first ID: parses every tool list in servers/, as a host does at its start, and prints the description. */
#include <cjson/cJSON.h>
#include <glob.h>
#include <stdio.h>

#include "support/file.h"
#include "support/path.h"

static void print_match(const cJSON *list, struct str server, struct str id)
{
    const cJSON *tool;
    if (!str_skip(&id, "mcp__") || !str_equal(str_split(&id, "__"), server))
        return;
    cJSON_ArrayForEach(tool, cJSON_GetObjectItem(list, "tools"))
        if (str_is(id, cJSON_GetObjectItem(tool, "name")->valuestring))
            puts(cJSON_GetObjectItem(tool, "description")->valuestring);
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct str text;
    glob_t files;
    if (argc < 2 || glob("servers/*.json", 0, NULL, &files))
        return 1;
    for (char **path = files.gl_pathv; *path; path++, arena_reset(&arena)) {
        if (file_read(&arena, *path, UINT32_MAX, &text))
            return 1;
        print_match(cJSON_ParseWithLength(text.ptr, text.len), path_stem(str_from(*path)), str_from(argv[1]));
    }
    return 0;
}
