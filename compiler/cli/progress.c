/* The line is drawn from a timer signal, so no stage has to report on itself. */
#include "compiler/cli/progress.h"

#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static const char *volatile const *volatile current_stage;
static volatile sig_atomic_t ticks;

static void say(const char *text)
{
    (void)!write(STDERR_FILENO, text, strlen(text));
}

static void draw(int signal)
{
    static const char *const dots[] = {"", ".", "..", "..."};
    const char *stage = *current_stage;
    (void)signal;
    if (stage) {
        say(ERASE_LINE "cdpc: ");
        say(stage);
        say(dots[ticks++ % 4]);
    }
}

void progress_start(const char *volatile const *stage)
{
    if (!isatty(STDERR_FILENO))
        return;
    current_stage = stage;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = draw, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = 1, .it_interval.tv_usec = 250000}, NULL);
}

void progress_stop(void)
{
    if (current_stage)
        setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    if (ticks)
        say(ERASE_LINE);
    ticks = 0;
}
