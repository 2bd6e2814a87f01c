/* The pass of pass.c on the C stack, for the phases of a `repeat`. Those are an optimizer's: many
 * passes over a small tree, where setting a cursor up and moving it would take as long as the
 * rules. It hands a subtree to pass.c for all that is rare: great depth, and many firings at one
 * place. */
#include "rewrite/visit.h"

enum { MOST_STACK = 32 * 1024, SHARE_OF_STACK = 16 };

typedef struct {
    pat_mapper mapper;
    pat_driver *driver;
    const pat_ruleset *phase;
    uintptr_t stack_limit;
    size_t impure_calls;  /* so far. A visit that sees one is not cached */
    size_t last_decline;  /* the number of the last that led to no firing. Nor is it then marked */
    uint32_t lower_bands; /* of the node whose children are being rewritten */
} recursive_pass;

static void note_impurity(recursive_pass *pass, uint32_t visit)
{
    pass->impure_calls += (visit & VISIT_INHERITED) != 0;
    if (visit & VISIT_UNSETTLED)
        pass->last_decline = pass->impure_calls;
}

static inline const pat_node *apply_at(recursive_pass *pass, const pat_type *tree,
                                       const pat_node *node)
{
    const pat_tree_rules *rules = pat_rules_for_tree(pass->phase, tree);
    const bool *kinds = rules ? rules->candidates.kinds : NULL;
    if (!rules || (kinds && !kinds[pat_header_of(node).kind]))
        return NULL;
    pat_context *context = pass->mapper.context;
    const pat_node *replacement = rules->apply(context, node);
    if (PAT_RARELY(context->head.events))
        note_impurity(pass, flags_of_events(pass->driver, replacement));
    return replacement;
}

/* False on an error. */
static inline bool rewrite_children(recursive_pass *pass, const pat_type *tree,
                                    const pat_node **node)
{
    const uint32_t outer_bands = pass->lower_bands;
    pass->lower_bands = pat_lower_bands(pat_header_of(*node).size);
    const pat_node *result = tree->tree->map_children(&pass->mapper, *node);
    pass->lower_bands = outer_bands;
    if (pat_stopped(pass->mapper.context))
        return false;
    *node = result;
    return true;
}

/* Rewrites `*node` until a rule fires at it, and gives that rule's result or NULL. */
static PAT_ALWAYS_INLINE const pat_node *rewrite_until_firing(recursive_pass *pass,
                                                              const pat_type *tree,
                                                              const pat_node **node, bool top_down)
{
    const pat_node *before = *node;
    const pat_node *replacement = top_down ? apply_at(pass, tree, before) : NULL;
    if (replacement || !rewrite_children(pass, tree, node))
        return replacement;
    return !top_down || (*node != before && !pass->phase->once) ? apply_at(pass, tree, *node)
                                                                : NULL;
}

PAT_OUT_OF_LINE static const pat_node *hand_over(recursive_pass *pass, const pat_type *tree,
                                                 const pat_node *node, uint32_t visit)
{
    node = pat_run_pass(pass->driver, tree, node, &visit);
    note_impurity(pass, visit);
    return node;
}

/* Goes on where a rule has given `node`, and adds to the flags of `visit`. */
PAT_OUT_OF_LINE static const pat_node *rewrite_replacement(recursive_pass *pass,
                                                           const pat_type *tree,
                                                           const pat_node *node, uint32_t *visit)
{
    if (pass->phase->once) {
        const pat_node *replacement = node;
        if (pass->phase->top_down && rewrite_children(pass, tree, &node) && node != replacement)
            *visit |= VISIT_COSTLY;
        return node;
    }
    for (int round = 1; round < COSTLY_ROUNDS; round++) {
        const pat_node *known = known_result(pass->driver, node, 0, false);
        if (known || !pat_spend(pass->mapper.context, 1))
            return known ? known : node;
        const pat_node *before = node;
        const pat_node *replacement =
            rewrite_until_firing(pass, tree, &node, pass->phase->top_down);
        *visit |= node != before ? VISIT_COSTLY : 0;
        if (!replacement)
            return node;
        node = replacement;
    }
    *visit |= VISIT_COSTLY;
    return hand_over(pass, tree, node, 0);
}

static PAT_ALWAYS_INLINE const pat_node *rewrite_child(recursive_pass *pass, const pat_type *tree,
                                                       const pat_node *child, bool top_down)
{
    pat_driver *driver = pass->driver;
    const bool cached = pat_is_in_bands(pat_header_of(child).size, pass->lower_bands);
    const pat_node *node = known_result(driver, child, 0, cached);
    if (node || !pat_spend(pass->mapper.context, 1))
        return node ? node : child;
    uint32_t visit = cached ? VISIT_CACHED : 0;
    if (PAT_RARELY(PAT_FRAME_ADDRESS(pass) < pass->stack_limit))
        return hand_over(pass, tree, child, visit);
    const size_t impure_calls = pass->impure_calls;
    node = child;
    const pat_node *replacement = rewrite_until_firing(pass, tree, &node, top_down);
    if (replacement)
        node = rewrite_replacement(pass, tree, replacement, &visit);
    if (driver->marks_all && pass->last_decline <= impure_calls)
        mark_node(driver, node);
    if (visit && pass->impure_calls == impure_calls && !(driver->marks_all && node == child))
        pat_cache_result(driver, child, node, 0, visit);
    return node;
}

static const pat_node *rewrite_bottom_up(pat_mapper *mapper, const pat_type *tree,
                                         const pat_node *child)
{
    return rewrite_child((recursive_pass *)mapper, tree, child, false);
}

static const pat_node *rewrite_top_down(pat_mapper *mapper, const pat_type *tree,
                                        const pat_node *child)
{
    return rewrite_child((recursive_pass *)mapper, tree, child, true);
}

static const void *rewrite_items(pat_mapper *mapper, const pat_type *tree, const void *items,
                                 size_t count)
{
    const size_t item_size = sizeof(const pat_node *);
    char *copy = NULL;
    if (!pat_spend(mapper->context, count))
        return items;
    for (size_t at = 0; at < count * item_size; at += item_size) {
        const pat_node *node = pat_load_node((const char *)items + at);
        const pat_node *mapped = pat_map_node(mapper, tree, node);
        if (mapped == node)
            continue;
        if (!copy) {
            copy = pat_allocate(mapper->context, count * item_size);
            if (!copy)
                break;
            memcpy(copy, items, count * item_size);
        }
        pat_store_node(copy + at, mapped);
    }
    return copy ? copy : items;
}

static bool has_normalizers(const pat_ruleset *phase)
{
    for (size_t i = 0; i < phase->tree_count; i++)
        if (phase->trees[i].normalize)
            return true;
    return false;
}

/* The kinds of a tree that `root` cannot hold may have the bits of some that it can. */
static uint64_t sought_within(const pat_ruleset *phase, const pat_type *root)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < phase->tree_count; i++) {
        const pat_candidates *ruled = &phase->trees[i].candidates;
        bool is_within = ruled->tree == root;
        for (size_t j = 0; !is_within && j < root->tree->held_count; j++)
            is_within = ruled->tree == root->tree->held[j];
        bits |= is_within ? ruled->bits : 0;
    }
    return bits;
}

const pat_node *pat_run_recursive_pass(pat_driver *driver, const pat_type *tree,
                                       const pat_node *root, uint32_t *visit)
{
    pat_context *context = driver->context;
    if (!tree->tree->map_children || pat_is_watched(context) || driver->host_rules ||
        has_normalizers(driver->phase) || pat_header_of(root).size == UINT32_MAX)
        return pat_run_pass(driver, tree, root, visit);
    const uintptr_t stack = PAT_FRAME_ADDRESS(context);
    const uintptr_t share = (stack - context->head.stack_limit) / SHARE_OF_STACK;
    const pat_ruleset *phase = driver->phase;
    recursive_pass pass = {.mapper = {context, sought_within(phase, tree),
                                      phase->top_down ? rewrite_top_down : rewrite_bottom_up,
                                      rewrite_items},
                           .driver = driver,
                           .phase = phase,
                           .stack_limit = stack - (share < MOST_STACK ? share : MOST_STACK),
                           .lower_bands = pat_lower_bands(0)};
    context->cursor = NULL;
    root = pass.mapper.map(&pass.mapper, tree, root);
    *visit |= pass.last_decline ? VISIT_UNSETTLED : 0;
    return root;
}
