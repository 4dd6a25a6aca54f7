/* cdpc_manual PAGE COMPLETION: writes those two files. */
#include <stdio.h>

#include "compiler/manual/manual.h"
#include "support/file.h"

int main(int argc, char **argv)
{
    static struct arena arena;
    struct buf page = {.arena = &arena}, completion = {.arena = &arena};
    if (argc != 3) {
        fputs("usage: cdpc_manual PAGE COMPLETION\n", stderr);
        return 2;
    }
    manual_page(&page);
    manual_completion(&completion);
    const struct file_update updates[] = {{argv[1], buf_str(&page), true},
                                          {argv[2], buf_str(&completion), true}};
    const char *failed = NULL;
    int error = file_replace(&arena, updates, COUNT_OF(updates), &failed);
    if (error)
        fprintf(stderr, "cdpc_manual: cannot write '%s': %s\n", failed, strerror(error));
    return error ? 1 : 0;
}
