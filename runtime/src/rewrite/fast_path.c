/* The common case of a pass: generated nodes that are not cached and have not changed. It decides
 * what a large tree in which little fires costs. */
#include "rewrite/marks.h"

/* The cursor's top frame and its spot, in registers. */
typedef struct {
    pat_frame *top;
    pat_spot at;
    bool top_down;
    bool plain; /* the pass has no marks and no host rules */
} fast_cursor;

/* False if nothing has come of it. */
static PAT_ALWAYS_INLINE bool fast_apply(pat_driver *driver, const fast_cursor *fast,
                                         const pat_shape *shape, const pat_node *node)
{
    driver->cursor->top = fast->top;
    const pat_node *replacement =
        fast->plain ? shape->apply(driver->context, node) : apply_rules(driver, shape, node);
    if (!PAT_RARELY((uintptr_t)replacement | driver->context->head.events))
        return false;
    pat_leave_fast_path(driver, replacement);
    return true;
}

static PAT_ALWAYS_INLINE fast_state fast_try(pat_driver *driver, const fast_cursor *fast,
                                             const pat_shape *shape, const pat_node *node,
                                             unsigned duty)
{
    if ((duty & PAT_KIND_CANDIDATE) && fast_apply(driver, fast, shape, node))
        return FAST_OFF;
    if (!fast->plain)
        note_settled(driver, shape, node);
    return pat_spend(driver->context, 1) ? FAST_ON : FAST_OFF;
}

static PAT_ALWAYS_INLINE fast_state fast_child(pat_driver *driver, fast_cursor *fast,
                                               pat_slot_form form)
{
    const pat_slot *slot = fast->at.slot;
    const pat_node *node = form == PAT_SLOT_NODE ? pat_spot_take_node(&fast->at)
                                                 : pat_spot_take_item(&fast->at, driver->wanted);
    if (!node)
        return FAST_ON;
    if (!PAT_RARELY(!slot->duties) && !pat_may_hold(node, driver->sought)) {
        if (form == PAT_SLOT_LIST)
            pat_spot_skip(&fast->at, driver->sought);
        return FAST_ON;
    }
    fast->top->at.slot = fast->at.slot;
    fast->top->at.index = fast->at.index;
    if (PAT_RARELY(!slot->duties))
        return FAST_AT_CHILD;
    if (!fast->plain && is_marked(driver, node))
        return driver->marked_unsettled ? FAST_AT_CHILD : FAST_ON;
    const pat_node_header header = pat_header_of(node);
    unsigned duty = slot->duties[header.kind];
    if (PAT_RARELY(duty & PAT_KIND_NEW)) {
        pat_lay_out_kind(slot->shape, header.kind);
        duty = slot->duties[header.kind];
    }
    if (PAT_RARELY(duty & PAT_KIND_INDIRECT) || PAT_RARELY(pat_is_cached(fast->top, header.size)))
        return FAST_AT_CHILD;
    if (PAT_RARELY(!(duty & PAT_KIND_PARENT)))
        return fast_try(driver, fast, slot->shape, node, duty);
    if (fast->top_down && (duty & PAT_KIND_CANDIDATE) &&
        (fast_apply(driver, fast, slot->shape, node) || pat_stopped(driver->context)))
        return FAST_OFF;
    fast->at = pat_open_frame(++fast->top, slot, node);
    return FAST_ON;
}

static PAT_ALWAYS_INLINE fast_state fast_end(pat_driver *driver, fast_cursor *fast)
{
    const pat_slot *end = fast->at.slot;
    pat_frame *ended = fast->top;
    if (PAT_RARELY(ended->flags)) {
        ended->at.slot = end;
        return FAST_AT_END;
    }
    fast->at = (--fast->top)->at;
    return fast_try(driver, fast, end->shape, ended->node, fast->top_down ? 0 : *end->duties);
}

static PAT_ALWAYS_INLINE fast_state fast_loop(pat_driver *driver, bool top_down, bool plain)
{
    fast_cursor fast = {driver->cursor->top, driver->cursor->top->at, top_down, plain};
    fast_state state = FAST_ON;
    while (state == FAST_ON) {
        if (!PAT_RARELY(fast.at.slot->form != PAT_SLOT_NODE))
            state = fast_child(driver, &fast, PAT_SLOT_NODE);
        else if (fast.at.slot->form == PAT_SLOT_END)
            state = fast_end(driver, &fast);
        else
            state = fast_child(driver, &fast, PAT_SLOT_LIST);
    }
    if (state != FAST_OFF)
        driver->cursor->top = fast.top;
    return state;
}

fast_state pat_run_fast_path(pat_driver *driver)
{
    const bool top_down = driver->phase->top_down;
    if (driver->marks_all || driver->memory->marks.count || driver->host_rules)
        return fast_loop(driver, top_down, false);
    return top_down ? fast_loop(driver, true, true) : fast_loop(driver, false, true);
}
