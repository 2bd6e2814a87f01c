/* One line on a terminal that says how far a long run has come. Elsewhere it writes nothing. */
#ifndef PATC_HARNESS_PROGRESS_H
#define PATC_HARNESS_PROGRESS_H

#include <stddef.h>

void show_progress(const char *activity, size_t done, size_t total);

/* Call this before writing anything else. */
void hide_progress(void);

#endif
