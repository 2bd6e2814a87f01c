/* Part of pat/generated.h: the headers of nodes and contexts, budgets and allocation. */
#ifndef PAT_GENERATED_CONTEXT_H
#define PAT_GENERATED_CONTEXT_H

#include "pat/context.h"

#include <string.h>

#ifdef __cplusplus
#define PAT_ZERO \
    {            \
    }
#else
#define PAT_ZERO \
    {            \
        0        \
    }
#endif

/* Keeps errors and slow paths out of the registers and cache lines of the code that runs. */
#ifdef __GNUC__
#define PAT_RARELY(condition) (__builtin_expect(!!(condition), 0) != 0)
#define PAT_COLD __attribute__((cold))
#define PAT_ALWAYS_INLINE inline __attribute__((always_inline))
#define PAT_OUT_OF_LINE __attribute__((noinline))
#define PAT_SELDOM __attribute__((cold, noinline))
/* Unlike the address of a local, this is on the real stack under AddressSanitizer too. */
#define PAT_FRAME_ADDRESS(local) ((uintptr_t)__builtin_frame_address(0))
#else
#define PAT_ALWAYS_INLINE inline
#define PAT_OUT_OF_LINE
#define PAT_SELDOM
#define PAT_FRAME_ADDRESS(local) ((uintptr_t) & (local))
#define PAT_RARELY(condition) (condition)
#define PAT_COLD
#endif

PAT_BEGIN_DECLARATIONS

/* Every generated node begins with these bytes. */
typedef struct {
    uint32_t kind;
    uint32_t size; /* nodes in the subtree, counting shared ones again; saturates */
    uint64_t hash;
    uint64_t contents; /* the bits of the kinds in the subtree; kinds may share a bit */
} pat_node_header;

/* Generated nodes are of many struct types, so their headers are read as bytes. Compilers drop the
 * reads that go unused only if each member has its own. */
static inline pat_node_header pat_header_of(const void *node)
{
    pat_node_header header;
    const char *bytes = (const char *)node;
    memcpy(&header.kind, bytes + offsetof(pat_node_header, kind), sizeof header.kind);
    memcpy(&header.size, bytes + offsetof(pat_node_header, size), sizeof header.size);
    memcpy(&header.hash, bytes + offsetof(pat_node_header, hash), sizeof header.hash);
    memcpy(&header.contents, bytes + offsetof(pat_node_header, contents), sizeof header.contents);
    return header;
}

/* Reads a field of a generated node whose kind has it at the same offset as the struct `model`. A
 * cast to that struct would break C's rules of aliasing. */
#define PAT_FIELD(type, node, model, member) \
    (*(type const *)(const void *)((const char *)(node) + offsetof(model, member)))

/* False if the subtree of a generated node has none of the kinds whose bits are `sought`. */
static inline bool pat_may_hold(const void *node, uint64_t sought)
{
    return (pat_header_of(node).contents & sought) != 0;
}

/* The free part of an arena's current block. Both ends are aligned to 8 bytes. */
typedef struct {
    char *next;
    char *end;
} pat_space;

static inline size_t pat_round_size(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

/* Room for items of `item_size`, aligned as pat_allocate does one, or NULL if it does not fit. */
static inline void *pat_space_take_items(pat_space *space, size_t size, size_t item_size)
{
    const size_t padding = item_size % 16 ? 0 : (size_t)((uintptr_t)space->next & 8);
    const size_t room = (size_t)(space->end - space->next);
    if (PAT_RARELY(size > room || size + padding > room))
        return NULL;
    char *memory = space->next + padding;
    space->next = memory + pat_round_size(size);
    return memory;
}

static inline void *pat_space_take(pat_space *space, size_t size)
{
    return pat_space_take_items(space, size, size);
}

/* An arena's blocks lie in the order that they were begun, and a mark is a position among them. */
typedef struct {
    int64_t filled; /* the mark after the newest block */
    int64_t ripe;   /* the blocks after an earlier mark than this may be worth compacting */
} pat_growth;

typedef struct pat_memo_link pat_memo_link;

/* What the rewrite driver must hear of when a rule returns. */
enum {
    PAT_EVENT_IMPURE = 1,   /* an impure function was called */
    PAT_EVENT_DISTURBED = 2 /* another rewrite ran, or the call was suspended */
};

/* The start of every pat_context. */
typedef struct {
    pat_status status;
    int32_t depth; /* of pat_enter */
    int64_t fuel;  /* steps until pat_refuel; negative outside a call and after an error */
    uintptr_t stack_limit;
    uintptr_t normalizer_limit; /* their stack limit; UINTPTR_MAX once one has deferred */
    int64_t firings_left;       /* until pat_count_firing_slowly */
    const pat_growth *growth;   /* the arena's */
    void *host;
    pat_space *space; /* the arena's, or an empty one after an error */
    pat_memo_link **memo_buckets;
    size_t memo_mask; /* one less than their number, a power of two */
    unsigned events;
    bool steered;              /* the host has disabled a rule or limited the firings */
    struct pat_memo *analysis; /* the innermost entry of an analysis under way */
} pat_context_head;

static inline pat_context_head *pat_head(pat_context *context)
{
    return (pat_context_head *)(void *)context;
}

/* Tells an error, which ends the call, from a failure, which resumes the search. */
static inline bool pat_stopped(pat_context *context)
{
    return PAT_RARELY(pat_head(context)->status != PAT_OK);
}

/* Goes before each call of an impure extern, so that the result is not reused for a shared node. */
static inline void pat_note_impure(pat_context *context)
{
    pat_head(context)->events |= PAT_EVENT_IMPURE;
}

/* The slow paths of the inline functions below. */
PAT_API PAT_COLD bool pat_enter_slowly(pat_context *context, const char *name, uintptr_t stack);
PAT_API PAT_COLD void pat_finish(pat_context *context);
PAT_API PAT_COLD bool pat_refuel(pat_context *context);
PAT_API PAT_COLD void *pat_allocate_slowly(pat_context *context, size_t size);

/* Takes a step, and says whether that needs the slow path: outside a call, or where the fuel or the
 * stack is used up. A generated function opens a frame only then. */
static PAT_ALWAYS_INLINE bool pat_needs_frame(pat_context *context)
{
    pat_context_head *head = pat_head(context);
    return PAT_RARELY(--head->fuel < 0) || PAT_RARELY(PAT_FRAME_ADDRESS(head) < head->stack_limit);
}

/* Brackets code that recurses, loops or memoizes, and costs one step. The outermost pair starts
 * the budgets and ends the life of memo entries and searches. If pat_enter returns false there is
 * an error, and pat_leave is not called. `name` is the function or pattern, for the message. */
static PAT_ALWAYS_INLINE bool pat_enter(pat_context *context, const char *name)
{
    if (pat_needs_frame(context))
        return pat_enter_slowly(context, name, PAT_FRAME_ADDRESS(context));
    pat_head(context)->depth++;
    return true;
}

static inline void pat_leave(pat_context *context)
{
    if (PAT_RARELY(--pat_head(context)->depth <= 0))
        pat_finish(context);
}

/* The frame of a function whose pat_needs_frame was true, in which it calls itself again. */
PAT_API bool pat_enter_again_at(pat_context *context, const char *name, uintptr_t stack);
#define pat_enter_again(context, name) pat_enter_again_at(context, name, PAT_FRAME_ADDRESS(context))

/* Takes `steps` from the budget, if a call is under way. False on an error. */
static inline bool pat_spend(pat_context *context, size_t steps)
{
    pat_context_head *head = pat_head(context);
    head->fuel -= (int64_t)steps;
    return !PAT_RARELY(head->fuel < 0) || pat_refuel(context);
}

/* Arena memory for nodes and lists, aligned to 8 bytes or for any type if `size` is a multiple of
 * 16. NULL if the context has an error or memory ran out, which sets one. */
static inline void *pat_allocate(pat_context *context, size_t size)
{
    void *memory = pat_space_take(pat_head(context)->space, size);
    return PAT_RARELY(!memory) ? pat_allocate_slowly(context, size) : memory;
}

PAT_END_DECLARATIONS

#endif
