#include "harness/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool can_redraw(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* The cursor goes back to the start, so that a child's output overwrites the line. */
void show_progress(const char *activity, size_t done, size_t total)
{
    if (can_redraw())
        fprintf(stderr, "\033[K%s %zu/%zu\r", activity, done, total);
}

void hide_progress(void)
{
    if (can_redraw())
        fputs("\033[K", stderr);
}
