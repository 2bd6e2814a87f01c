/* The host of every random program: a counter that shows each impure call. patc compiles this. */
#include <pat/harness.h>

bool sample_tick(pat_context *context, int64_t *result);

void *pat_host_new(pat_arena *arena)
{
    int64_t *ticks = pat_arena_allocate(arena, sizeof *ticks);
    if (ticks)
        *ticks = 0;
    return ticks;
}

bool sample_tick(pat_context *context, int64_t *result)
{
    int64_t *ticks = pat_context_host(context);
    *result = ++*ticks;
    return true;
}
