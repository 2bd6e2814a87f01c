/* What generated code needs from the runtime. Hosts use none of it: it may change whenever
 * PAT_GENERATED_VERSION does, and generated code checks that number when it is compiled. */
#ifndef PAT_GENERATED_H
#define PAT_GENERATED_H

#include "pat/generated_children.h"
#include "pat/generated_enums.h"
#include "pat/generated_hosts.h"
#include "pat/generated_lists.h"
#include "pat/generated_memo.h"
#include "pat/generated_recursion.h"
#include "pat/generated_values.h"
#include "pat/rewrite.h"
#include "pat/term.h"

#define PAT_GENERATED_VERSION 4

/* These bracket generated code. A rule may compare a value with itself, or make tests that overlap,
 * and a rule that can never fire leaves its tables unused. A local may have any name of the host's
 * that no binding uses. */
#ifdef __GNUC__
#define PAT_BEGIN_GENERATED                                               \
    PAT_BEGIN_DECLARATIONS _Pragma("GCC diagnostic push")                 \
        _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")      \
            _Pragma("GCC diagnostic ignored \"-Wunused-const-variable\"") \
                _Pragma("GCC diagnostic ignored \"-Wshadow\"")
#define PAT_END_GENERATED _Pragma("GCC diagnostic pop") PAT_END_DECLARATIONS
#else
#define PAT_BEGIN_GENERATED PAT_BEGIN_DECLARATIONS
#define PAT_END_GENERATED PAT_END_DECLARATIONS
#endif

PAT_BEGIN_DECLARATIONS

/* False if `rule` is disabled or no more firings are allowed, so that its clauses need not run. */
PAT_API PAT_COLD bool pat_may_fire_slowly(pat_context *context, const pat_rule *rule);

static inline bool pat_may_fire(pat_context *context, const pat_rule *asking)
{
    return !PAT_RARELY(pat_head(context)->steered) || pat_may_fire_slowly(context, asking);
}

/* Gives `result` if it replaces `node`: it differs, and the hook and the budget allow it. Otherwise
 * NULL. Both are nodes of the rule's tree, but `result` is NULL if it could not be built. */
PAT_API const pat_node *pat_fire(pat_context *context, const pat_rule *rule, const void *node,
                                 const void *result);

/* As pat_fire and pat_rewrite, for a plain tree: see pat_same_plain_node. */
PAT_API const pat_node *pat_fire_plain(pat_context *context, const pat_rule *rule, const void *node,
                                       const void *result);
PAT_API pat_status pat_rewrite_plain(pat_context *context, const pat_ruleset *rules,
                                     const pat_type *tree, const pat_node *root,
                                     const pat_node **result);

/* As pat_rewrite_node, for a rule or function that tries a ruleset: its scopes stay in sight. */
PAT_API pat_status pat_try_ruleset(pat_context *context, const pat_ruleset *rules,
                                   const pat_type *tree, const pat_node *node,
                                   const pat_node **result);

/* What a bottom-up ruleset makes of a new node whose children are normal. NULL if `node` is, or on
 * an error. */
PAT_API const pat_node *pat_settle(pat_context *context, const pat_ruleset *rules,
                                   const pat_type *tree, const pat_node *node);

/* Names `rule` in the message of the error that has just occurred, if none is named yet. */
PAT_API PAT_COLD void pat_blame(pat_context *context, const pat_rule *rule);

/* What a rule that does not fire returns. */
static inline const pat_node *pat_decline(pat_context *context, const pat_rule *declining)
{
    if (pat_stopped(context))
        pat_blame(context, declining);
    return NULL;
}

/* The nodes of one tree at which some pattern may match. */
typedef struct {
    const pat_type *tree;
    const bool *kinds; /* by kind index, or NULL for every node */
    uint64_t bits;     /* of those kinds, for pat_may_hold */
} pat_candidates;

/* `inside` and `replacing`: a pre-order walk that the generated loop drives. Ending a search also
 * ends any begun after it, and after an error none needs ending. */
typedef struct pat_search pat_search;

/* Searches `*value`, of any type that can hold trees. If `pure`, what a shared subtree gave the
 * first time stands for it again. NULL on an error. */
PAT_API pat_search *pat_search_begin(pat_context *context, const pat_type *type, const void *value,
                                     const pat_candidates *wanted, size_t wanted_count, bool pure);

/* The next candidate, or NULL at the end or on an error. */
PAT_API const pat_node *pat_search_next(pat_search *search);

/* The index in `wanted` of the last candidate's tree. */
PAT_API size_t pat_search_which(const pat_search *search);

/* The last candidate matched, so the search does not go into it: for `inside`, for `replacing`. */
PAT_API void pat_search_accept(pat_search *search);
PAT_API void pat_search_replace(pat_search *search, const pat_node *replacement);

/* Ends the search. If `result` is not NULL it gets the value with its replacements. */
PAT_API void pat_search_end(pat_search *search, void *result);

/* The same for an `inside`, and quicker, where the value's tree has `map_children`. */
typedef struct pat_inside pat_inside;
PAT_API pat_inside *pat_inside_begin(pat_context *context, const pat_type *type, const void *value,
                                     const pat_candidates *wanted, bool pure);
PAT_API const pat_node *pat_inside_next(pat_inside *search);
PAT_API void pat_inside_accept(pat_inside *search);
PAT_API void pat_inside_end(pat_inside *search);

typedef struct {
    pat_candidates candidates;
    pat_apply apply;
    pat_apply normalize; /* calls pat_normalize, or is NULL */
} pat_tree_rules;

typedef struct pat_search_rules pat_search_rules;
struct pat_driver;

/* Runs the driver's phase over `root`, and adds to the flags of `visit`. Gives `root` on an error.
 */
typedef const pat_node *pat_pass(struct pat_driver *driver, const pat_type *tree,
                                 const pat_node *root, uint32_t *visit);
PAT_API pat_pass pat_run_recursive_pass;

/* Either `trees` or `phases` is empty. */
struct pat_ruleset {
    const char *name;
    bool top_down;
    bool once; /* one pass, in which a replacement is not tried again */
    /* If the phases run again until none changes anything, pat_run_recursive_pass. Else NULL, so
     * that the host does not link it. */
    pat_pass *repeat;
    const pat_tree_rules *trees;
    size_t tree_count;
    const pat_rule *const *rules; /* in the order that they are tried; empty if there are phases */
    size_t rule_count;
    const pat_ruleset *const *phases;
    size_t phase_count;
    const pat_search_rules *search; /* NULL unless it searches for the cheapest term */
};

/* A compiled pattern, as the Pattern API and `patc match` see it. */
typedef struct {
    const char *name;
    const pat_type *type;
    size_t offset; /* in the match struct */
} pat_matcher_capture;

typedef struct pat_matcher {
    const char *name;
    const pat_type *type;                /* of the value that it matches */
    const pat_matcher_capture *captures; /* in source order */
    size_t capture_count;
    size_t match_size;
    /* Matches `*value`, and fills the match struct at `match`. */
    bool (*match)(pat_context *context, const void *value, void *match);
} pat_matcher;

PAT_END_DECLARATIONS

#endif
