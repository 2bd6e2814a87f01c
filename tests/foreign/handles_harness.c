/* Gives each test of handles.pat an empty memo. */
#include "handles_host.h"

#include <pat/harness.h>

void *pat_host_new(pat_arena *arena)
{
    Memo *memo = pat_arena_allocate(arena, sizeof *memo);
    if (memo)
        memo->count = 0;
    return memo;
}
