/* bench_process COMMAND...: runs it with its output in ./stdout and ./stderr, and prints its exit status, CPU
 * seconds and peak bytes. A script cannot measure this itself: a child's peak starts at its parent's. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    posix_spawn_file_actions_t files;
    struct rusage usage = {0};
    int status = 0;
    pid_t child;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC, 0644);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC, 0644);
    bench_require(argc > 1 && !posix_spawnp(&child, argv[1], &files, NULL, argv + 1, environ) &&
                      wait4(child, &status, 0, &usage) == child && WIFEXITED(status),
                  "a command that runs to its end");
    printf("%d %.6f %ld\n", WEXITSTATUS(status), seconds(usage.ru_utime) + seconds(usage.ru_stime),
           usage.ru_maxrss * 1024);
    return 0;
}
