/* A line on the terminal that says what a slow run is doing. */
#ifndef COMPILER_PROGRESS_H
#define COMPILER_PROGRESS_H

/* After a second, and if stderr is a terminal, shows *stage whenever that is not NULL. */
void progress_start(const char *volatile const *stage);

/* Erases the line. Call it before printing or asking anything. */
void progress_stop(void);

#endif
