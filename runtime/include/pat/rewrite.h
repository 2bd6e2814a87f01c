/* Running rules over a tree, and watching them fire. */
#ifndef PAT_REWRITE_H
#define PAT_REWRITE_H

#include "pat/context.h"

PAT_BEGIN_DECLARATIONS

/* A rule's address is its id. */
typedef struct {
    const char *name;
    const char *file;
    uint32_t line;
    uint32_t column;
    const char *source;
    const pat_type *tree;
} pat_rule;

typedef struct pat_ruleset pat_ruleset;

/* Applies `rules` to `root`, a node of `tree`. `root` is borrowed and is not modified.
 * New nodes belong to the context's arena. `*result` may share nodes with `root`.
 * On an error `*result` is `root`; partial work is released with the arena. */
PAT_API pat_status pat_rewrite(pat_context *context, const pat_ruleset *rules, const pat_type *tree,
                               const pat_node *root, const pat_node **result);

typedef struct {
    const pat_rule *rule;
    const pat_node *before;
    const pat_node *after;
} pat_firing;

/* Called before each firing. Returning false refuses it, and later rules get their turn. */
typedef bool (*pat_firing_hook)(pat_context *context, const pat_firing *firing, void *state);

/* A NULL `hook` removes it. */
PAT_API void pat_context_set_hook(pat_context *context, pat_firing_hook hook, void *state);

PAT_END_DECLARATIONS

#endif
