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
    const pat_entry *word = pat_table_find(&driver->memory->marks, number / 64, driver->tag);
    return word && (word->value.bits >> number % 64 & 1);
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

/* No way down is longer than this without meeting a landmark. */
enum { DEEPEST_SKIM = 2 * PAT_SMALL_SUBTREE };

typedef enum {
    SKIM_ON,
    SKIM_AT_CHILD, /* the top frame's current child needs enter_place */
    SKIM_AT_END,   /* the top frame needs leave_place */
    SKIM_OFF       /* a rule has fired, or there is an error */
} skim_state;

/* The cursor's top frame and its spot, in registers. */
typedef struct {
    pat_frame *top;
    pat_spot at;
    bool top_down;
    bool plain; /* the pass has no marks and no host rules */
} skimmer;

PAT_OUT_OF_LINE static skim_state follow_first_firing(pat_driver *driver,
                                                      const pat_node *replacement)
{
    const pat_frame *top = driver->cursor->top;
    const pat_child child =
        pat_child_of(driver->context, pat_current_slot(top)->shape, pat_current_child(top));
    follow_firing(driver, child, replacement, 0, true);
    return SKIM_OFF;
}

static PAT_ALWAYS_INLINE skim_state skim_rules(pat_driver *driver, const skimmer *skim,
                                               const pat_shape *shape, const pat_node *node,
                                               unsigned duty)
{
    if (duty & PAT_KIND_CANDIDATE) {
        driver->cursor->top = skim->top;
        const pat_node *replacement =
            skim->plain ? shape->apply(driver->context, node) : apply_rules(driver, shape, node);
        if (PAT_RARELY(replacement))
            return follow_first_firing(driver, replacement);
    }
    if (!skim->plain)
        note_settled(driver, shape, node);
    return pat_spend(driver->context, 1) ? SKIM_ON : SKIM_OFF;
}

static PAT_ALWAYS_INLINE skim_state skim_child(pat_driver *driver, skimmer *skim,
                                               pat_slot_form form)
{
    const pat_slot *slot = skim->at.slot;
    const pat_node *node = form == PAT_SLOT_NODE ? pat_spot_take_node(&skim->at)
                                                 : pat_spot_take_item(&skim->at, driver->wanted);
    if (!node)
        return SKIM_ON;
    if (!PAT_RARELY(!slot->duties) && !pat_may_hold(node, driver->sought)) {
        if (form == PAT_SLOT_LIST)
            pat_spot_skip(&skim->at, driver->sought);
        return SKIM_ON;
    }
    skim->top->at.slot = skim->at.slot;
    skim->top->at.index = skim->at.index;
    if (PAT_RARELY(!slot->duties))
        return SKIM_AT_CHILD;
    if (!skim->plain && is_marked(driver, node))
        return driver->marked_unsettled ? SKIM_AT_CHILD : SKIM_ON;
    const pat_node_header header = pat_header_of(node);
    const unsigned duty = slot->duties[header.kind];
    if (PAT_RARELY(duty & (PAT_KIND_INDIRECT | (skim->top_down ? PAT_KIND_CANDIDATE : 0))) ||
        PAT_RARELY(pat_is_landmark(skim->top, header.size)))
        return SKIM_AT_CHILD;
    if (PAT_RARELY(!(duty & PAT_KIND_PARENT)))
        return skim_rules(driver, skim, slot->shape, node, duty);
    skim->at = pat_open_frame(++skim->top, slot, node);
    return SKIM_ON;
}

static PAT_ALWAYS_INLINE skim_state skim_end(pat_driver *driver, skimmer *skim)
{
    const pat_slot *end = skim->at.slot;
    pat_frame *ended = skim->top;
    if (PAT_RARELY(ended->flags)) {
        ended->at.slot = end;
        return SKIM_AT_END;
    }
    skim->at = (--skim->top)->at;
    return skim_rules(driver, skim, end->shape, ended->node, skim->top_down ? 0 : *end->duties);
}

/* Walks on from the cursor's place until something is not the common case. */
static PAT_ALWAYS_INLINE skim_state skim_places(pat_driver *driver, bool top_down, bool plain)
{
    skimmer skim = {driver->cursor->top, driver->cursor->top->at, top_down, plain};
    skim_state state = SKIM_ON;
    while (state == SKIM_ON) {
        if (!PAT_RARELY(skim.at.slot->form != PAT_SLOT_NODE))
            state = skim_child(driver, &skim, PAT_SLOT_NODE);
        else if (skim.at.slot->form == PAT_SLOT_END)
            state = skim_end(driver, &skim);
        else
            state = skim_child(driver, &skim, PAT_SLOT_LIST);
    }
    if (state != SKIM_OFF)
        driver->cursor->top = skim.top;
    return state;
}

PAT_OUT_OF_LINE static skim_state skim_pass(pat_driver *driver)
{
    const bool top_down = driver->phase->top_down;
    if (driver->marks_all || driver->memory->marks.count || driver->host_rules)
        return skim_places(driver, top_down, false);
    return top_down ? skim_places(driver, true, true) : skim_places(driver, false, true);
}

static void run_places(pat_driver *driver, pat_cursor *cursor)
{
    while (pat_spend(driver->context, 1) &&
           (cursor->last - cursor->top >= DEEPEST_SKIM || pat_cursor_grow(cursor, DEEPEST_SKIM))) {
        const skim_state state = skim_pass(driver);
        if (state == SKIM_AT_END && pat_cursor_at_root(cursor))
            return;
        if (state == SKIM_AT_END)
            leave_place(driver);
        else if (state == SKIM_AT_CHILD)
            enter_place(driver, pat_current_slot(cursor->top)->shape,
                        pat_current_child(cursor->top));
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
    run_places(driver, cursor);
    const pat_node *result = NULL;
    pat_cursor_close(cursor, (void *)&result);
    return pat_stopped(context) ? NULL : result;
}
