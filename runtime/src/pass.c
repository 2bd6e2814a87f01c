/* One pass of one ruleset: takes a tree, tries the rules at its nodes, and yields the new tree.
 *
 * Where nothing fires, the pass remembers landmarks only. When a rule fires over children that are
 * settled, those are marked, so that the walk over the replacement stops at them. A phase that
 * may run again marks every node as it settles. */
#include "driver.h"

/* The state of one place in the tree, which lasts through the firings there. */
enum {
    PLACE_CHANGED = PAT_FRAME_FIRST_FREE,
    PLACE_FIRED = PLACE_CHANGED * 2,
    PLACE_LANDMARK = PLACE_FIRED * 2,
    PLACE_COSTLY = PLACE_LANDMARK * 2, /* remembered under a mark, whatever its size */
    PLACE_ROUND = PLACE_COSTLY * 2     /* the bits from here up count the firings */
};

enum { COSTLY_ROUNDS = 8 };

/* Marks are a sparse bitmap over addresses, since nodes that are near in a tree are mostly near in
 * memory. Only generated nodes are marked, and none is smaller than its header. */
static uintptr_t mark_number(const pat_node *node)
{
    return (uintptr_t)node / sizeof(pat_node_header);
}

static inline bool is_marked(const pat_driver *driver, const pat_node *node)
{
    const uintptr_t number = mark_number(node);
    const pat_entry *entry = pat_table_find(&driver->memory->marks, number / 64, driver->tag);
    return entry && (entry->value.bits >> number % 64 & 1);
}

/* False if it was marked already, or on an error. */
static inline bool mark_node(pat_driver *driver, const pat_node *node)
{
    const uintptr_t number = mark_number(node);
    const uint64_t bit = UINT64_C(1) << number % 64;
    pat_entry *word = driver->last_marks;
    if (!word || word->key != number / 64)
        word = driver->last_marks =
            pat_table_add(driver->context, &driver->memory->marks, number / 64, driver->tag);
    if (!word || (word->value.bits & bit))
        return false;
    word->value.bits |= bit;
    return true;
}

PAT_OUT_OF_LINE static void mark_generated_node(pat_driver *driver, const pat_shape *shape,
                                                const pat_node *node)
{
    if (!shape->foreign)
        mark_node(driver, node);
}

static inline void note_settled(pat_driver *driver, const pat_shape *shape, const pat_node *node)
{
    if (driver->marks_all)
        mark_generated_node(driver, shape, node);
}

/* Marks all below `parent` that is not marked yet and that the pass would look at. Foreign nodes
 * are remembered one by one instead, and what lies in nested slots is merely walked again. */
static void mark_descendants(pat_driver *driver, const pat_child *parent)
{
    if (!parent->kind->direct)
        return;
    pat_stack *above = &driver->memory->frames;
    for (pat_spot at = pat_spot_of(parent->node, parent->kind);;) {
        const pat_node *node = NULL;
        const pat_slot *slot = pat_spot_advance(&at, driver->wanted, &node);
        if (!slot) {
            if (!above->size)
                return;
            at = *(const pat_spot *)pat_stack_top(above, sizeof at);
            above->size -= sizeof at;
            continue;
        }
        const unsigned duty = slot->duties ? slot->duties[pat_header_of(node).kind] : 0;
        if (!duty || !pat_may_hold(node, driver->sought) || !mark_node(driver, node) ||
            (duty & (PAT_KIND_PARENT | PAT_KIND_INDIRECT)) != PAT_KIND_PARENT)
            continue;
        pat_spot *saved = pat_stack_push(driver->context, above, sizeof at);
        if (!saved)
            return;
        *saved = at;
        at = pat_spot_of(node, &slot->shape->kinds[pat_header_of(node).kind]);
    }
}

static const pat_node *remembered_result(const pat_driver *driver, const pat_child *child)
{
    return pat_table_result(&driver->memory->results, child->node,
                            driver->tag + child->shape->number);
}

/* What the node is known to become, or NULL. */
static inline const pat_node *known_result(const pat_driver *driver, const pat_child *child,
                                           bool landmark)
{
    if (!child->shape->foreign && is_marked(driver, child->node)) {
        const pat_node *result = driver->marked_unsettled ? remembered_result(driver, child) : NULL;
        return result ? result : child->node;
    }
    return landmark ? remembered_result(driver, child) : NULL;
}

static void remember_result(pat_driver *driver, const pat_child *result, uint32_t place)
{
    pat_table *results = &driver->memory->results;
    const pat_node *original = pat_current_child(driver->cursor->top);
    const uintptr_t tag = driver->tag + result->shape->number;
    if ((place & PLACE_COSTLY) && result->node == original && !result->shape->foreign) {
        mark_node(driver, original);
        return;
    }
    pat_table_set_result(driver->context, results, original, tag, result->node);
    if (result->shape->foreign) {
        if (result->node != original && !driver->phase->once)
            pat_table_set_result(driver->context, results, result->node, tag, result->node);
    } else if (place & PLACE_COSTLY) {
        driver->marked_unsettled = true;
        mark_node(driver, original);
    }
}

/* Gives the parent the final node of its current place. */
static void settle_place(pat_driver *driver, const pat_child *result, uint32_t place)
{
    pat_frame *parent = driver->cursor->top;
    if (pat_stopped(driver->context))
        return;
    note_settled(driver, result->shape, result->node);
    if (place & (PLACE_LANDMARK | PLACE_COSTLY))
        remember_result(driver, result, place);
    if ((place & PLACE_CHANGED) && result->node != pat_current_child(parent))
        pat_replace_child(driver->context, parent, result->node);
}

static inline const pat_node *apply_rules(const pat_driver *driver, const pat_shape *shape,
                                          const pat_node *node)
{
    return driver->host_rules ? pat_apply_with_host_rules(driver, shape, node)
                              : shape->apply(driver->context, node);
}

static inline const pat_node *try_rules(const pat_driver *driver, const pat_child *child)
{
    const bool candidate = child->shape->duties[child->kind->index] & PAT_KIND_CANDIDATE;
    return candidate ? apply_rules(driver, child->shape, child->node) : NULL;
}

static uint32_t note_firing(pat_driver *driver, const pat_child *replacement, uint32_t place)
{
    place = (place | PLACE_CHANGED | PLACE_FIRED) + PLACE_ROUND;
    const uint32_t round = place / PLACE_ROUND;
    if (round < COSTLY_ROUNDS)
        return place;
    pat_watch_for_loop(driver->context, &driver->watch, replacement->shape->tree, replacement->node,
                       round, pat_cursor_depth(driver->cursor));
    return place | PLACE_COSTLY;
}

/* Goes on at a place where `replacement` has just been put for `child`, until the place is settled
 * or a node is opened. `after_children` says that the children of `child` had been rewritten. */
static void follow_firing(pat_driver *driver, pat_child child, const pat_node *replacement,
                          uint32_t place, bool after_children)
{
    const pat_ruleset *phase = driver->phase;
    while (replacement && pat_spend(driver->context, 1)) {
        if (after_children && !phase->once && !driver->marks_all)
            mark_descendants(driver, &child);
        child = pat_child_of(driver->context, child.shape, replacement);
        place = note_firing(driver, &child, place);
        const pat_node *known =
            phase->once ? NULL : known_result(driver, &child, child.shape->foreign);
        if (known || (phase->once && !phase->top_down)) {
            child.node = known ? known : child.node;
            break;
        }
        after_children = false;
        const bool try_now = !phase->once && (phase->top_down || child.kind->leaf);
        replacement = try_now ? try_rules(driver, &child) : NULL;
        if (!replacement && !child.kind->leaf) {
            pat_cursor_push(driver->cursor, &child, place);
            return;
        }
    }
    settle_place(driver, &child, place);
}

PAT_OUT_OF_LINE static void enter_place(pat_driver *driver, const pat_shape *shape,
                                        const pat_node *node)
{
    pat_cursor *cursor = driver->cursor;
    if (!(shape->reach & driver->wanted))
        return;
    const pat_child child = pat_child_of(driver->context, shape, node);
    const bool landmark = pat_is_landmark(cursor->top, child.size);
    /* Where sizes are unknown every node is a landmark, and marks spare most looks in the table. */
    const bool by_mark = child.size == UINT32_MAX && !shape->foreign;
    const pat_node *known = known_result(driver, &child, landmark && !by_mark);
    if (known) {
        if (known != child.node)
            pat_replace_child(driver->context, cursor->top, known);
        return;
    }
    const uint32_t place = (landmark ? PLACE_LANDMARK : 0) | (by_mark ? PLACE_COSTLY : 0);
    const bool try_now = child.kind->leaf || driver->phase->top_down;
    const pat_node *replacement = try_now ? try_rules(driver, &child) : NULL;
    if (replacement)
        follow_firing(driver, child, replacement, place, false);
    else if (!child.kind->leaf)
        pat_cursor_push(cursor, &child, place);
    else if (place || driver->marks_all)
        settle_place(driver, &child, place);
}

PAT_OUT_OF_LINE static void leave_place(pat_driver *driver)
{
    pat_cursor *cursor = driver->cursor;
    pat_child child;
    const uint32_t flags = pat_cursor_pop(cursor, &child);
    uint32_t place = flags & ~(uint32_t)(PAT_FRAME_FIRST_FREE - 1);
    bool try_now = !driver->phase->top_down;
    if (!child.node)
        return;
    if (flags & PAT_FRAME_EDITED) {
        place |= flags & PLACE_FIRED ? PLACE_COSTLY : PLACE_CHANGED;
        try_now |= !driver->phase->once;
    }
    const pat_node *replacement = try_now ? try_rules(driver, &child) : NULL;
    if (replacement)
        follow_firing(driver, child, replacement, place, true);
    else if (place || driver->marks_all)
        settle_place(driver, &child, place);
}

/* The rest is the common case of the two functions above: a generated node that is no landmark and
 * has not changed. It decides what a large tree in which little fires costs. */

PAT_OUT_OF_LINE static void follow_first_firing(pat_driver *driver, const pat_shape *shape,
                                                const pat_node *node, const pat_node *replacement)
{
    follow_firing(driver, pat_child_of(driver->context, shape, node), replacement, 0, true);
}

/* The cursor must be at the node's place. True if no rule fired, so that it is still there. */
static inline bool try_unchanged_node(pat_driver *driver, const pat_shape *shape,
                                      const pat_node *node)
{
    const pat_node *replacement = apply_rules(driver, shape, node);
    if (PAT_RARELY(replacement))
        follow_first_firing(driver, shape, node, replacement);
    else
        note_settled(driver, shape, node);
    return !replacement;
}

/* Goes on from the cursor's place for as long as only the common case is met, then deals with one
 * other. False at the end of the tree, or on an error. */
static inline bool run_places(pat_driver *driver, pat_cursor *cursor, bool top_down)
{
    const unsigned unusual = PAT_KIND_INDIRECT | (top_down ? PAT_KIND_CANDIDATE : 0);
    pat_frame *top = cursor->top;
    pat_spot at = top->at;
    for (;;) {
        const pat_node *node = NULL;
        const pat_slot *slot = pat_spot_advance(&at, cursor->wanted, &node);
        unsigned duty = PAT_KIND_INDIRECT;
        if (slot) {
            if (slot->duties) {
                if (!pat_may_hold(node, driver->sought)) {
                    pat_spot_skip(&at, driver->sought);
                    continue;
                }
                duty = slot->duties[pat_header_of(node).kind];
            }
            top->at.slot = at.slot;
            top->at.index = at.index;
            if (PAT_RARELY(duty & unusual) || PAT_RARELY(top == cursor->last) ||
                PAT_RARELY(pat_is_landmark(top, pat_header_of(node).size))) {
                cursor->top = top;
                enter_place(driver, slot->shape, node);
                return true;
            }
            if (is_marked(driver, node)) {
                if (!driver->marked_unsettled)
                    continue;
                cursor->top = top;
                enter_place(driver, slot->shape, node);
                return true;
            }
            if (duty & PAT_KIND_PARENT) {
                at = pat_open_frame(++top, slot->shape, node);
                continue;
            }
        } else {
            if (PAT_RARELY(top->flags)) {
                top->at.slot = at.slot;
                cursor->top = top;
                if (top->flags & PAT_FRAME_BOTTOM)
                    return false;
                leave_place(driver);
                return true;
            }
            slot = at.slot;
            duty = top_down ? 0 : *slot->duties;
            node = top->node;
            at = (--top)->at;
        }
        cursor->top = top;
        if (!(duty & PAT_KIND_CANDIDATE))
            note_settled(driver, slot->shape, node);
        else if (!try_unchanged_node(driver, slot->shape, node))
            return true;
        if (!pat_spend(driver->context, 1))
            return false;
    }
}

const pat_node *pat_run_pass(pat_driver *driver, const pat_node *root)
{
    pat_context *context = driver->context;
    pat_cursor *cursor =
        pat_cursor_open(context, driver->tree, (const void *)&root, sizeof *cursor);
    if (!cursor)
        return NULL;
    cursor->wanted = driver->wanted;
    driver->cursor = cursor;
    driver->last_marks = NULL;
    driver->marks_all = driver->repeating && !driver->phase->once;
    while (pat_spend(context, 1) && run_places(driver, cursor, driver->phase->top_down))
        continue;
    const pat_node *result = NULL;
    pat_cursor_close(cursor, (void *)&result);
    return pat_stopped(context) ? NULL : result;
}
