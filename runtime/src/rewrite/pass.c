/* One pass of one ruleset: takes a tree, tries the rules at its nodes, and yields the new tree.
 *
 * Where nothing fires, the pass caches the results of a few large subtrees only. When a rule fires
 * over children that are settled, those are marked, so that the walk over the replacement stops at
 * them. A phase that may run again marks every node as it settles. What an impure call had a part
 * in is neither cached nor marked, so sharing cannot show in a result. */
#include "rewrite/marks.h"

/* The state of a visit to one position in the tree, which lasts through the firings there. */
enum {
    VISIT_CHANGED = PAT_FRAME_FIRST_FREE,
    VISIT_FIRED = VISIT_CHANGED * 2,
    VISIT_CACHED = VISIT_FIRED * 2,
    VISIT_COSTLY = VISIT_CACHED * 2,    /* cached under a mark, whatever its size */
    VISIT_IMPURE = VISIT_COSTLY * 2,    /* an impure call was made here or below */
    VISIT_UNSETTLED = VISIT_IMPURE * 2, /* by a rule that declined, and so might fire next time */
    VISIT_ROUND = VISIT_UNSETTLED * 2   /* the bits from here up count the firings */
};

enum { COSTLY_ROUNDS = 8 };

static const pat_node *cached_result(const pat_driver *driver, const pat_child *child)
{
    return pat_table_result(&driver->memory->results, child->node,
                            driver->tag + child->shape->number);
}

/* What the node is known to become, or NULL. */
static inline const pat_node *known_result(const pat_driver *driver, const pat_child *child,
                                           bool cached)
{
    if (!child->shape->foreign && is_marked(driver, child->node)) {
        const pat_node *result = driver->marked_unsettled ? cached_result(driver, child) : NULL;
        return result ? result : child->node;
    }
    return cached ? cached_result(driver, child) : NULL;
}

static void cache_result(pat_driver *driver, const pat_child *result, uint32_t visit)
{
    pat_table *results = &driver->memory->results;
    const pat_node *original = pat_current_child(driver->cursor->top);
    const uintptr_t tag = driver->tag + result->shape->number;
    if (result->shape->foreign && result->node != original && !driver->phase->once)
        pat_table_set_result(driver->context, results, result->node, tag, result->node);
    if (visit & VISIT_IMPURE)
        return;
    const bool by_mark = (visit & VISIT_COSTLY) && !result->shape->foreign;
    if (!by_mark || result->node != original)
        pat_table_set_result(driver->context, results, original, tag, result->node);
    if (by_mark) {
        driver->marked_unsettled |= result->node != original;
        mark_node(driver, original);
    }
}

/* Gives the parent the final node of its current position. */
static void settle_node(pat_driver *driver, const pat_child *result, uint32_t visit)
{
    pat_frame *parent = driver->cursor->top;
    if (pat_stopped(driver->context))
        return;
    parent->flags |= visit & (VISIT_IMPURE | VISIT_UNSETTLED);
    if (!(visit & VISIT_UNSETTLED)) {
        note_settled(driver, result->shape, result->node);
        if (visit & (VISIT_CACHED | VISIT_COSTLY))
            cache_result(driver, result, visit);
    }
    if ((visit & VISIT_CHANGED) && result->node != pat_current_child(parent))
        pat_replace_child(driver->context, parent, result->node);
}

/* The flags for an impure call, if the rules that gave `replacement` have made one. */
static inline uint32_t flags_of_events(pat_driver *driver, const pat_node *replacement)
{
    if (!PAT_RARELY(driver->context->head.events) || !pat_take_events(driver))
        return 0;
    return replacement ? VISIT_IMPURE : VISIT_IMPURE | VISIT_UNSETTLED;
}

static inline const pat_node *try_rules(pat_driver *driver, const pat_child *child, uint32_t *visit)
{
    /* The host's bindings have just run, and may have begun a rewrite of their own. */
    *visit |= flags_of_events(driver, child->node);
    if (!(child->shape->duties[child->kind->index] & PAT_KIND_CANDIDATE))
        return NULL;
    const pat_node *replacement = apply_rules(driver, child->shape, child->node);
    *visit |= flags_of_events(driver, replacement);
    return replacement;
}

static uint32_t note_firing(pat_driver *driver, const pat_child *replacement, uint32_t visit)
{
    visit = ((visit & ~(uint32_t)VISIT_UNSETTLED) | VISIT_CHANGED | VISIT_FIRED) + VISIT_ROUND;
    const uint32_t round = visit / VISIT_ROUND;
    if (round < COSTLY_ROUNDS)
        return visit;
    pat_watch_for_loop(driver->context, &driver->watch, replacement->shape->tree, replacement->node,
                       round, pat_cursor_depth(driver->cursor));
    return visit | VISIT_COSTLY;
}

/* What has settled outside a scope may not be settled inside it, so each has a tag of its own. */
static void open_node(pat_driver *driver, const pat_child *child, uint32_t visit)
{
    if (child->kind->scope) {
        const pat_kind *kind = &child->shape->tree->tree->kinds[child->kind->index];
        pat_scope_open(driver->context, &driver->scope, kind, child->node, driver->tag);
        driver->tag = pat_new_tag(driver);
        driver->last_marks = NULL;
    }
    pat_cursor_push(driver->cursor, child, visit);
}

static void prefer_normalizers(pat_shape *shape)
{
    if (shape->pause)
        shape->pause--;
    else
        shape->apply = shape->normalize;
}

/* Goes on at a position where `replacement` has just been put for `child`, until that is settled
 * or a node is opened. `after_children` says that the children of `child` had been rewritten. */
static void follow_firing(pat_driver *driver, pat_child child, const pat_node *replacement,
                          uint32_t visit, bool after_children)
{
    const pat_ruleset *phase = driver->phase;
    while (replacement && pat_spend(driver->context, 1)) {
        if (child.shape->normalize)
            prefer_normalizers(child.kind->shape);
        if (after_children && !phase->once && !driver->marks_all && !(visit & VISIT_UNSETTLED))
            pat_mark_descendants(driver, &child);
        child = pat_child_of(driver->context, child.shape, replacement);
        visit = note_firing(driver, &child, visit);
        const pat_node *known =
            phase->once ? NULL : known_result(driver, &child, child.shape->foreign);
        if (known || (phase->once && !phase->top_down) ||
            pat_has_identity(child.shape->tree, child.node)) {
            child.node = known ? known : child.node;
            break;
        }
        after_children = false;
        const bool try_now = !phase->once && (phase->top_down || child.kind->leaf);
        replacement = try_now ? try_rules(driver, &child, &visit) : NULL;
        if (!replacement && !child.kind->leaf) {
            open_node(driver, &child, visit);
            return;
        }
    }
    settle_node(driver, &child, visit);
}

static void enter_node(pat_driver *driver, const pat_shape *shape, const pat_node *node)
{
    pat_cursor *cursor = driver->cursor;
    if (!(shape->reach & driver->wanted) || pat_has_identity(shape->tree, node))
        return;
    const pat_child child = pat_child_of(driver->context, shape, node);
    const bool cached = pat_is_cached(cursor->top, child.size);
    /* Where sizes are unknown every node is cached, and marks spare most looks in the table. */
    const bool by_mark = child.size == UINT32_MAX && !shape->foreign;
    const pat_node *known = known_result(driver, &child, cached && !by_mark);
    if (known) {
        if (known != child.node)
            pat_replace_child(driver->context, cursor->top, known);
        return;
    }
    uint32_t visit = (cached ? VISIT_CACHED : 0) | (by_mark ? VISIT_COSTLY : 0);
    const bool try_now = child.kind->leaf || driver->phase->top_down;
    const pat_node *replacement = try_now ? try_rules(driver, &child, &visit) : NULL;
    if (replacement)
        follow_firing(driver, child, replacement, visit, false);
    else if (!child.kind->leaf)
        open_node(driver, &child, visit);
    else if (visit || driver->marks_all)
        settle_node(driver, &child, visit);
}

static void leave_node(pat_driver *driver)
{
    pat_cursor *cursor = driver->cursor;
    const bool is_scope = cursor->top->at.slot->owner->scope;
    pat_child child;
    const uint32_t flags = pat_cursor_pop(cursor, &child);
    uint32_t visit = flags & ~(uint32_t)(PAT_FRAME_FIRST_FREE - 1);
    bool try_now = !driver->phase->top_down;
    if (!child.node)
        return;
    if (is_scope) {
        driver->tag = pat_scope_close(driver->context, &driver->scope);
        driver->last_marks = NULL;
        /* The rules below saw the scope as it was. */
        visit |= flags & PAT_FRAME_EDITED ? VISIT_UNSETTLED : 0;
    }
    if (flags & PAT_FRAME_EDITED) {
        visit |= flags & VISIT_FIRED ? VISIT_COSTLY : VISIT_CHANGED;
        try_now |= !driver->phase->once;
    }
    const pat_node *replacement = try_now ? try_rules(driver, &child, &visit) : NULL;
    if (replacement)
        follow_firing(driver, child, replacement, visit, true);
    else if (visit || driver->marks_all)
        settle_node(driver, &child, visit);
}

void pat_leave_fast_path(pat_driver *driver, const pat_node *replacement)
{
    const pat_frame *top = driver->cursor->top;
    const pat_child child =
        pat_child_of(driver->context, pat_current_slot(top)->shape, pat_current_child(top));
    const uint32_t visit = flags_of_events(driver, replacement);
    const bool after_children = !driver->phase->top_down;
    if (replacement || after_children || child.kind->leaf)
        follow_firing(driver, child, replacement, visit, after_children);
    else
        open_node(driver, &child, visit);
}

static void visit_nodes(pat_driver *driver, pat_cursor *cursor)
{
    while (pat_spend(driver->context, 1) && (cursor->last - cursor->top >= FAST_PATH_DEPTH ||
                                             pat_cursor_grow(cursor, FAST_PATH_DEPTH))) {
        cursor->top->flags |= flags_of_events(driver, cursor->top->node);
        const fast_state state = pat_run_fast_path(driver);
        if (state == FAST_AT_END && pat_cursor_at_root(cursor))
            return;
        if (state == FAST_AT_END)
            leave_node(driver);
        else if (state == FAST_AT_CHILD)
            enter_node(driver, pat_current_slot(cursor->top)->shape,
                       pat_current_child(cursor->top));
    }
}

const pat_node *pat_run_pass(pat_driver *driver, const pat_node *root)
{
    pat_context *context = driver->context;
    pat_cursor *cursor = pat_cursor_start(
        context, driver->tree, pat_shape_of(context, driver->tree), root, sizeof *cursor);
    if (!cursor)
        return NULL;
    cursor->wanted = driver->wanted;
    context->cursor = driver->cursor = cursor;
    driver->last_marks = NULL;
    driver->marks_all = driver->repeating && !driver->phase->once;
    visit_nodes(driver, cursor);
    /* The phase is skipped when it meets its own result again, unless a rule might fire then. */
    driver->marks_all &= !(cursor->bottom->flags & VISIT_UNSETTLED);
    const pat_node *result = pat_load_node(cursor->bottom->at.record);
    pat_workspace_close(context, cursor->workspace);
    context->cursor = NULL;
    return pat_stopped(context) ? NULL : result;
}
