/* One pass of one ruleset: takes a tree, tries the rules at its nodes, and yields the new tree.
 *
 * Where nothing fires, the pass caches the results of a few large subtrees only. When a rule fires
 * over children that are settled, those are marked, so that the walk over the replacement stops at
 * them. A phase that may run again marks every node as it settles. What an impure call had a part
 * in is neither cached nor marked, so sharing cannot show in a result. */
#include "rewrite/visit.h"

static inline uintptr_t foreign_number(const pat_shape *shape)
{
    return shape->foreign ? shape->number : 0;
}

void pat_cache_result(pat_driver *driver, const pat_node *original, const pat_node *result,
                      uintptr_t foreign, uint32_t visit)
{
    pat_table *results = &driver->memory->results;
    const uintptr_t tag = driver->tag + foreign;
    if (foreign && result != original && !driver->phase->once)
        pat_table_set_result(driver->context, results, result, tag, result);
    if (visit & VISIT_IMPURE)
        return;
    const bool by_mark = (visit & VISIT_COSTLY) && !foreign;
    if (!by_mark || result != original)
        pat_table_set_result(driver->context, results, original, tag, result);
    if (by_mark) {
        driver->marked_unsettled |= result != original;
        mark_node(driver, original);
    }
}

/* Gives the parent the final node of its current position. */
static void settle_node(pat_driver *driver, const pat_child *result, uint32_t visit)
{
    pat_frame *parent = driver->cursor->top;
    if (pat_stopped(driver->context))
        return;
    parent->flags |= visit & VISIT_INHERITED;
    if (!(visit & VISIT_UNSETTLED)) {
        note_settled(driver, result->shape, result->node);
        if (visit & (VISIT_CACHED | VISIT_COSTLY))
            pat_cache_result(driver, pat_current_child(parent), result->node,
                             foreign_number(result->shape), visit);
    }
    if ((visit & VISIT_CHANGED) && result->node != pat_current_child(parent))
        pat_replace_child(driver->context, parent, result->node);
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
        const pat_node *known = phase->once
                                    ? NULL
                                    : known_result(driver, child.node, foreign_number(child.shape),
                                                   child.shape->foreign);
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
    const pat_node *known =
        known_result(driver, child.node, foreign_number(shape), cached && !by_mark);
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

const pat_node *pat_run_pass(pat_driver *driver, const pat_type *tree, const pat_node *root,
                             uint32_t *visit)
{
    pat_context *context = driver->context;
    const pat_shape *shape = pat_install_rules(driver, tree);
    pat_cursor *cursor = pat_cursor_start(context, tree, shape, root, sizeof *cursor);
    if (!cursor)
        return root;
    cursor->wanted = driver->wanted;
    if (!(*visit & VISIT_CACHED))
        cursor->bottom->lower_bands = 0;
    context->cursor = driver->cursor = cursor;
    visit_nodes(driver, cursor);
    *visit |= cursor->bottom->flags & VISIT_INHERITED;
    const pat_node *result = pat_load_node(cursor->bottom->at.record);
    pat_workspace_close(context, cursor->workspace);
    context->cursor = driver->cursor = NULL;
    return pat_stopped(context) ? root : result;
}
