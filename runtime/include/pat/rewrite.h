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
 * On an error `*result` is `root`; partial work is released with the arena. Only a search that is
 * cancelled gives more: its best term so far. */
PAT_API pat_status pat_rewrite(pat_context *context, const pat_ruleset *rules, const pat_type *tree,
                               const pat_node *root, const pat_node **result);

/* Tries `rules` at `node` alone, and not below it. `*result` is what the first rule that fires
 * gives, or `node` if none does or on an error. Phases go in order; strategies play no part. */
PAT_API pat_status pat_rewrite_node(pat_context *context, const pat_ruleset *rules,
                                    const pat_type *tree, const pat_node *node,
                                    const pat_node **result);

typedef struct {
    const pat_rule *rule;
    const pat_node *before;
    const pat_node *after;
} pat_firing;

/* Called before each firing. Returning false refuses it, and later rules get their turn. */
typedef bool (*pat_firing_hook)(pat_context *context, const pat_firing *firing, void *state);

/* A NULL `hook` removes it. One that is set in the middle of a rewrite may get snapshots of only
 * the firing's own nodes until the next phase. */
PAT_API void pat_context_set_hook(pat_context *context, pat_firing_hook hook, void *state);

/* From within the hook: the whole tree that is being rewritten, as it stands before and after the
 * firing. These are built on request, in the arena. Where a subtree is shared, only the use that
 * the rewrite has reached shows the firing. */
typedef struct {
    const pat_type *tree;
    const pat_node *before;
    const pat_node *after;
    const size_t *path; /* from the root to the node, each step an ordinal as in pat_place */
    size_t depth;       /* the length of `path` */
} pat_snapshot;

/* On an error, which is then in the context, `*snapshot` holds only the firing's own nodes. */
PAT_API pat_status pat_firing_snapshot(pat_context *context, const pat_firing *firing,
                                       pat_snapshot *snapshot);

/* Switches every rule called `name` off, or on again, in this context. `name` is copied.
 * PAT_INVALID, with a message, if `rules` has no such rule; a NULL `rules` is not checked. */
PAT_API pat_status pat_context_disable_rule(pat_context *context, const pat_ruleset *rules,
                                            const char *name);
PAT_API pat_status pat_context_enable_rule(pat_context *context, const pat_ruleset *rules,
                                           const char *name);

/* Lets `firings` more firings happen and refuses the rest, which is no error: a rewrite returns
 * the tree as it then stands. UINT64_MAX lifts the limit. */
PAT_API void pat_context_stop_after(pat_context *context, uint64_t firings);

/* The firings since the context was made. */
PAT_API uint64_t pat_context_firings(const pat_context *context);

PAT_API const char *pat_ruleset_name(const pat_ruleset *rules);

/* The rules in the order that they are tried, phase after phase, or NULL past the last.
 * A rule that is in several phases is listed for each. */
PAT_API size_t pat_ruleset_rule_count(const pat_ruleset *rules);
PAT_API const pat_rule *pat_ruleset_rule(const pat_ruleset *rules, size_t index);

/* A rule written in C. `apply` gets each node of `rule.tree`, and returns its replacement, or NULL
 * to decline or after an error. As for any rule, a result equal to the node is no firing. */
typedef struct {
    pat_rule rule; /* only `name` and `tree` are needed */
    const pat_node *(*apply)(pat_context *context, const pat_node *node, void *state);
    void *state;
} pat_host_rule;

/* A host rule may give another result each time, so where it fires in a shared subtree, each use is
 * rewritten. If `pure`, the host promises otherwise, and such a subtree is rewritten once. */
PAT_API void pat_context_set_pure_host_rules(pat_context *context, bool pure);

typedef enum { PAT_HOST_RULES_LAST, PAT_HOST_RULES_FIRST } pat_host_order;

/* A ruleset that works as `base` does, and in every phase also tries the `count` host rules in
 * turn. A NULL `base` has no rules and runs to the fixed point. The result lives in `arena`, with a
 * copy of `rules`; `base` and what the rules point at are borrowed. NULL if memory ran out. */
PAT_API const pat_ruleset *pat_ruleset_extend(pat_arena *arena, const pat_ruleset *base,
                                              const pat_host_rule *rules, size_t count,
                                              pat_host_order order);

PAT_END_DECLARATIONS

#endif
