/* The arena from inside the runtime: its inline fast path, and working memory that is given back
 * piece by piece but comes from the same allocator and counts against the same limit. */
#ifndef PAT_SRC_ARENA_H
#define PAT_SRC_ARENA_H

#include "pat/generated.h"

/* Blocks have the first size once garbage has been given back. A call that has filled the second
 * looks for garbage. */
enum { PAT_BLOCK_SIZE = 32 * 1024, PAT_RIPE_SIZE = 8 * PAT_BLOCK_SIZE };

typedef struct pat_arena_block {
    _Alignas(16) struct pat_arena_block *next;
    size_t size; /* with this header */
} pat_arena_block;

struct pat_arena {
    pat_space space;        /* what is left of the current block */
    pat_arena_block *used;  /* newest first */
    pat_arena_block *spare; /* kept by pat_arena_reset */
    pat_allocator allocator;
    size_t size;
    size_t limit;
    size_t next_block_size;
    size_t largest_block_size;
    uint64_t taken; /* all bytes ever put to use, as blocks or as working memory, less garbage */
    pat_growth growth;
};

/* The limit of an arena that was given none. */
#define PAT_NO_BYTE_LIMIT (SIZE_MAX / 2)

/* Sets up an arena in memory that the caller owns. */
void pat_arena_start(pat_arena *arena, const pat_allocator *allocator, size_t byte_limit);

/* Releases everything in the arena, and its blocks too. */
void pat_arena_empty(pat_arena *arena);

/* An arena with no block points at itself, so that the fast path never does arithmetic on NULL. */
static inline void pat_arena_leave_block(pat_arena *arena)
{
    arena->space.next = arena->space.end = (char *)arena;
}

/* The slow path of pat_arena_take: takes `size` bytes from another block. */
void *pat_arena_grow(pat_arena *arena, size_t size);

/* Memory aligned to 8 bytes, or for any type if `size` is a multiple of 16. NULL if it ran out. */
static inline void *pat_arena_take(pat_arena *arena, size_t size)
{
    void *memory = pat_space_take(&arena->space, size);
    return memory ? memory : pat_arena_grow(arena, size);
}

/* SIZE_MAX, which no allocation gets, if it overflows. Small sizes need no division. */
static inline size_t pat_array_size(size_t count, size_t item_size)
{
    const bool small = (count | item_size) >> (sizeof(size_t) * 4) == 0;
    return small || !item_size || count <= SIZE_MAX / item_size ? count * item_size : SIZE_MAX;
}

/* As pat_arena_take, for an array. */
static inline void *pat_arena_take_array(pat_arena *arena, size_t count, size_t item_size)
{
    return pat_arena_take(arena, pat_array_size(count, item_size));
}

/* Gives back all but `kept` of the `size` bytes at `memory`, if nothing was taken after them. */
static inline void pat_arena_shrink(pat_arena *arena, void *memory, size_t size, size_t kept)
{
    if ((char *)memory + pat_round_size(size) == arena->space.next)
        arena->space.next = (char *)memory + pat_round_size(kept);
}

/* Gives back what was taken since the arena had `space`, if it is still in that block. */
static inline void pat_arena_rewind(pat_arena *arena, pat_space space)
{
    if (arena->space.end == space.end)
        arena->space = space;
}

/* Working memory, aligned for any type, or NULL. It must be given back, with its size, before the
 * arena is freed. Giving back NULL does nothing. */
void *pat_arena_borrow(pat_arena *arena, size_t size);
void pat_arena_give_back(pat_arena *arena, void *memory, size_t size);

#endif
