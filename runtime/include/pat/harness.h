/* What a C file may define for `patc test`, `run`, `match` and `why`. libpat defines neither. */
#ifndef PAT_HARNESS_H
#define PAT_HARNESS_H

#include "pat/context.h"

PAT_BEGIN_DECLARATIONS

/* The host pointer for one test or one term. `arena` lasts until after pat_host_free. */
void *pat_host_new(pat_arena *arena);
void pat_host_free(void *host);

PAT_END_DECLARATIONS

#endif
