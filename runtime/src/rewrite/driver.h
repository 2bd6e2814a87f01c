/* A rewrite under way: its phases run in rewrite.c, and each is one pass in pass.c. */
#ifndef PAT_SRC_DRIVER_H
#define PAT_SRC_DRIVER_H

#include "core/cursor.h"
#include "core/scope.h"

typedef struct pat_driver pat_driver;
typedef struct pat_host_rules pat_host_rules;

/* A ruleset that a host has added rules to. It has the base for its one phase, and is told from a
 * generated ruleset by having `trees` as well. */
typedef struct {
    pat_ruleset ruleset;
    const pat_ruleset *base;
    /* Tries `rules` and `generated`, which may be NULL, in their order. It is a pointer so that
     * only a host that extends a ruleset links it. */
    const pat_node *(*apply)(pat_context *context, const pat_host_rules *rules, pat_apply generated,
                             const pat_type *tree, const pat_node *node);
    pat_host_order order;
    size_t count;
    pat_host_rule rules[];
} pat_extension;

static inline const pat_extension *pat_as_extension(const pat_ruleset *rules)
{
    return rules->trees && rules->phase_count ? (const void *)rules : NULL;
}

/* The extensions around the phase under way, innermost first. */
struct pat_host_rules {
    const pat_extension *extension;
    const pat_host_rules *outer;
};

static inline const pat_tree_rules *pat_rules_for_tree(const pat_ruleset *phase,
                                                       const pat_type *tree)
{
    for (size_t i = 0; i < phase->tree_count; i++)
        if (phase->trees[i].candidates.tree == tree)
            return &phase->trees[i];
    return NULL;
}

/* Whether the host must see each firing, or may refuse it. */
static inline bool pat_is_watched(const pat_context *context)
{
    return context->hook || context->call.hook || context->head.steered;
}

/* A tag leaves its low bits for the number of a shape. */
enum { PAT_TAG_SHIFT = sizeof(uintptr_t) * 4 };

/* That of a rewrite's first phase. */
#define PAT_FIRST_TAG ((uintptr_t)1 << PAT_TAG_SHIFT)

/* Finds a term that comes round again, by Brent's method. */
typedef struct {
    const pat_node *node;
    uint64_t firings;
    size_t depth;
} pat_loop_watch;

struct pat_driver {
    pat_context *context;
    const pat_type *tree;
    const pat_node *result_on_error; /* the input, or the best term of a cancelled search */
    pat_rewrite_call *call;
    pat_rewrite_call *outer_call;
    const pat_cursor *outer_cursor;
    const pat_scope *scope; /* the innermost one, or NULL */
    /* Its `results` say what cached nodes became, and its `marks` which nodes are settled. Both
     * hold for every run of a phase, and are kept apart from other phases' by `tag`. */
    pat_workspace *memory;
    uintptr_t tag;
    uintptr_t tag_count;
    const pat_ruleset *first_phase;
    pat_entry *last_marks; /* the word of `marks` that this pass last added to, or NULL */
    const pat_ruleset *phase;
    const pat_host_rules *host_rules;
    pat_cursor *cursor; /* its top frame is the parent of the node that rules are tried on */
    pat_loop_watch watch;
    pat_pass *repeat;      /* set if this phase may be run again */
    bool marks_all;        /* so the pass marks each node that settles */
    bool marked_unsettled; /* some marked nodes have a result that differs */
    unsigned events;       /* all that it has taken from the context, to be passed on */
    uint64_t wanted;       /* the trees that have rules */
    uint64_t sought;       /* the bits of the kinds that have rules */
};

static inline const pat_node *apply_rules(const pat_driver *driver, const pat_shape *shape,
                                          const pat_node *node)
{
    const pat_host_rules *hosted = driver->host_rules;
    return hosted
               ? hosted->extension->apply(driver->context, hosted, shape->apply, shape->tree, node)
               : shape->apply(driver->context, node);
}

/* Brackets a rewrite. `input` is measured if the budget runs low, and may be NULL. False on an
 * error, and then too the driver is to be closed. */
bool pat_driver_open(pat_driver *driver, pat_context *context, const pat_type *tree,
                     const pat_node *input);
void pat_driver_close(pat_driver *driver);

/* A tag under which nothing has settled yet. */
static inline uintptr_t pat_new_tag(pat_driver *driver)
{
    const uintptr_t number = ++driver->tag_count + 1; /* the first phase has 1 */
    if (number >> PAT_TAG_SHIFT)
        pat_fail(driver->context, PAT_STEP_LIMIT, "a rewrite has met too many scopes");
    return number << PAT_TAG_SHIFT;
}

/* Takes the context's events, and undoes a disturbance. Whether there was an impure call. */
PAT_COLD bool pat_take_events(pat_driver *driver);

/* Makes `phase` the driver's, and runs it over `root`. NULL on an error. */
const pat_node *pat_run_phase(pat_driver *driver, const pat_ruleset *phase, const pat_node *root);

/* Puts the phase's rules where a cursor finds them with no search: in the shapes of their trees.
 * Gives the shape of `tree`, or NULL on an error. */
const pat_shape *pat_install_rules(pat_driver *driver, const pat_type *tree);

/* The pass that serves every tree and ruleset. */
pat_pass pat_run_pass;

/* No way down is longer than this without meeting a node that is cached. */
enum { FAST_PATH_DEPTH = 2 * PAT_SMALL_SUBTREE };

typedef enum {
    FAST_ON,
    FAST_AT_CHILD, /* the top frame's current child is not the common case */
    FAST_AT_END,   /* the top frame has flags, and no child left */
    FAST_OFF       /* a rule has fired, or there was an event or an error */
} fast_state;

/* Walks on while the cursor meets only the common case. It needs room for FAST_PATH_DEPTH frames.
 */
fast_state pat_run_fast_path(pat_driver *driver);

/* Goes on where the fast path has tried the rules on the cursor's current child, and one has fired
 * or there was an event. */
void pat_leave_fast_path(pat_driver *driver, const pat_node *replacement);

/* Counts nodes, list items and words of text. A large shared subtree counts once. */
uint64_t pat_measure(pat_context *context, const pat_type *tree, const pat_node *root);

/* Adds the rules that have fired after `since` to the message of the context's error. */
void pat_name_rules_fired(pat_context *context, const char *introduction, uint64_t since);

/* Shows `watch` the term that `round` changes at one position have led to. False on an error, which
 * the term coming round again is. */
bool pat_watch_for_loop(pat_context *context, pat_loop_watch *watch, const pat_type *tree,
                        const pat_node *node, uint64_t round, size_t depth);

#endif
