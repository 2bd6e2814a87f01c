/* Part of pat/generated.h: what self-contained code needs to recurse cheaply. Such code calls no
 * host and keeps no memo, so nobody else knows the addresses of the nodes that it makes. */
#ifndef PAT_GENERATED_RECURSION_H
#define PAT_GENERATED_RECURSION_H

#include "pat/generated_context.h"
#include "pat/rewrite.h"

PAT_BEGIN_DECLARATIONS

PAT_API PAT_COLD bool pat_step_slowly(pat_context *context, const char *name, uintptr_t stack);

/* Stands for pat_enter and pat_leave inside a call that is under way. False on an error. */
static PAT_ALWAYS_INLINE bool pat_step(pat_context *context, const char *name)
{
    return !pat_needs_frame(context) || pat_step_slowly(context, name, PAT_FRAME_ADDRESS(context));
}

/* Where the arena's next block will begin. */
static inline int64_t pat_mark(pat_context *context)
{
    return pat_head(context)->growth->filled;
}

/* Whether enough has been allocated since `mark` for pat_compact to consider it. */
static inline bool pat_is_ripe(pat_context *context, int64_t mark)
{
    return PAT_RARELY(mark < pat_head(context)->growth->ripe);
}

typedef struct {
    const pat_type *type;
    void *value;
} pat_root;

/* Moves what the roots reach out of the blocks begun since `mark`, and reuses those blocks, if that
 * pays. Nothing else in them may be alive. False on an error. */
PAT_API bool pat_compact(pat_context *context, int64_t mark, const pat_root *roots, size_t count);

/* A normalizer is a constructor that tries a ruleset's rules on its fields, which are normal. Once
 * one has deferred, all only construct, and the driver goes on with the term that they yield. */
static inline void pat_defer(pat_context *context)
{
    pat_head(context)->normalizer_limit = UINTPTR_MAX;
}

static PAT_ALWAYS_INLINE bool pat_may_normalize(pat_context *context)
{
    if (!PAT_RARELY(PAT_FRAME_ADDRESS(context) < pat_head(context)->normalizer_limit))
        return true;
    pat_defer(context);
    return false;
}

PAT_API PAT_COLD void pat_count_firing_slowly(pat_context *context, const pat_rule *rule);

static inline void pat_count_firing(pat_context *context, const pat_rule *fired)
{
    if (PAT_RARELY(--pat_head(context)->firings_left < 0))
        pat_count_firing_slowly(context, fired);
}

/* The first rule that fires at `node` gives the result. NULL if none does, or on an error.
 * Runs between pat_enter and pat_leave. */
typedef const pat_node *(*pat_apply)(pat_context *context, const pat_node *node);

/* As `apply`, but the result may be many firings on. The children of `node` must be normal.
 * `remake` gives the node's fields to the normalizer of its kind, or is NULL if that has none. */
PAT_API const pat_node *pat_normalize(pat_context *context, const pat_type *tree,
                                      const pat_node *node, pat_apply apply, pat_apply remake);

PAT_END_DECLARATIONS

#endif
