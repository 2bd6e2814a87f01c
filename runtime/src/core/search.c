/* `replacing`, and `inside` on any tree: takes a value, and yields its candidates one at a time in
 * pre-order. */
#include "core/cursor.h"

enum {
    SEARCH_REMEMBER = PAT_FRAME_FIRST_FREE,
    SEARCH_YIELDED = PAT_FRAME_FIRST_FREE * 2, /* `inside` must find its matches again */
    SEARCH_UNREMEMBERED_VISITS = 512           /* most searches end before a table would pay */
};

struct pat_search {
    pat_cursor cursor;
    const pat_candidates *wanted;
    size_t wanted_count;
    const bool *only_kinds; /* those of the one wanted tree, or NULL if it is not that simple */
    uint64_t sought;        /* the bits of the candidates' kinds */
    size_t which;
    size_t visits;
    size_t remember_from;
    pat_child candidate; /* its node is NULL once it has matched */
    uint32_t candidate_flags;
};

pat_search *pat_search_begin(pat_context *context, const pat_type *type, const void *value,
                             const pat_candidates *wanted, size_t wanted_count, bool pure)
{
    uint64_t trees = 0;
    uint64_t sought = 0;
    for (size_t i = 0; i < wanted_count; i++) {
        const pat_shape *shape = pat_shape_of(context, wanted[i].tree);
        if (!shape)
            return NULL;
        trees |= shape->bit;
        sought |= wanted[i].bits;
    }
    pat_search *search = (void *)pat_cursor_open(context, type, value, sizeof *search);
    if (!search)
        return NULL;
    search->cursor.wanted = trees;
    search->wanted = wanted;
    search->wanted_count = wanted_count;
    search->only_kinds = wanted_count == 1 && !(trees & PAT_SHARED_TREE_BIT) ? wanted->kinds : NULL;
    search->sought = sought;
    search->visits = 0;
    search->remember_from = pure ? SEARCH_UNREMEMBERED_VISITS : SIZE_MAX;
    search->candidate.node = NULL;
    return search;
}

/* A kind that a foreign binding omits is a candidate only where every node is. */
static inline bool is_search_candidate(pat_search *search, const pat_type *tree, size_t kind,
                                       bool omitted)
{
    for (size_t i = 0; i < search->wanted_count; i++) {
        const bool *kinds = search->wanted[i].kinds;
        if (search->wanted[i].tree == tree && (!kinds || (!omitted && kinds[kind]))) {
            search->which = i;
            return true;
        }
    }
    return false;
}

/* Tells the parent what became of its current child. */
static void report_searched(pat_search *search, const pat_child *child, uint32_t flags)
{
    pat_cursor *cursor = &search->cursor;
    if ((flags & (SEARCH_REMEMBER | SEARCH_YIELDED)) == SEARCH_REMEMBER)
        pat_table_set_result(cursor->context, &cursor->workspace->results,
                             pat_current_child(cursor->top), child->shape->number, child->node);
    if ((flags & PAT_FRAME_EDITED) && child->node != pat_current_child(cursor->top) &&
        pat_require_no_cycle(cursor, child->shape))
        pat_replace_child(cursor->context, cursor->top, child->node);
    cursor->top->flags |= flags & SEARCH_YIELDED;
}

/* Whether `child` is a candidate. If not, it has been opened or dealt with. */
static bool meet_in_search(pat_search *search, pat_child *child)
{
    pat_cursor *cursor = &search->cursor;
    uint32_t flags = 0;
    const bool has_identity = pat_has_identity(child->shape->tree, child->node);
    if (has_identity || (search->visits > search->remember_from &&
                         pat_is_cached(cursor->top, child->size) && !child->kind->leaf)) {
        const pat_node *known =
            pat_table_result(&cursor->workspace->results, child->node, child->shape->number);
        if (has_identity && known == child->node)
            pat_note_met_again(cursor, child);
        if (known) {
            child->node = known;
            report_searched(search, child, PAT_FRAME_EDITED);
            return false;
        }
        flags = SEARCH_REMEMBER;
    }
    if (has_identity) {
        pat_table_set_result(cursor->context, &cursor->workspace->results, child->node,
                             child->shape->number, child->node);
    }
    if (is_search_candidate(search, child->shape->tree, child->kind->index,
                            child->kind->index == child->shape->tree->tree->kind_count)) {
        search->candidate = *child;
        search->candidate_flags = flags;
        return true;
    }
    if (!child->kind->leaf)
        pat_cursor_push(cursor, child, flags);
    return false;
}

/* Passes over generated nodes that are neither candidates nor cached, in and out, and yields the
 * slot of the first that is anything else. NULL at the end of a frame that has flags. */
static inline const pat_slot *advance_search(pat_search *search, const pat_node **node)
{
    pat_cursor *cursor = &search->cursor;
    pat_frame *top = cursor->top;
    pat_spot at = top->at;
    const pat_slot *slot;
    const pat_node *child = NULL;
    const uint64_t wanted = cursor->wanted;
    const bool *only_kinds = search->only_kinds;
    const uint64_t sought = search->sought;
    size_t steps = 1;
    for (;; steps++) {
        slot = pat_spot_advance(&at, wanted, &child);
        if (!slot) {
            if (top->flags)
                break;
            at = (--top)->at;
            continue;
        }
        if (!(slot->reach & wanted))
            continue;
        const pat_shape *shape = slot->shape;
        if (shape->foreign)
            break;
        const pat_node_header header = pat_header_of(child);
        if (!(header.contents & sought)) {
            steps += pat_spot_skip(&at, sought);
            continue;
        }
        if ((shape->bit & wanted) &&
            (only_kinds ? only_kinds[header.kind]
                        : is_search_candidate(search, shape->tree, header.kind, false)))
            break;
        const unsigned traits = shape->traits[header.kind];
        if (!traits)
            continue;
        if (traits != PAT_KIND_PARENT || top == cursor->last || pat_is_cached(top, header.size))
            break;
        top->at = at;
        at = pat_open_frame(++top, slot, child);
    }
    *node = child;
    top->at = at;
    cursor->top = top;
    search->visits += steps;
    pat_spend(cursor->context, steps);
    return slot;
}

const pat_node *pat_search_next(pat_search *search)
{
    pat_cursor *cursor = &search->cursor;
    if (search->candidate.node && !search->candidate.kind->leaf)
        pat_cursor_push(cursor, &search->candidate, search->candidate_flags);
    search->candidate.node = NULL;
    while (!pat_stopped(cursor->context)) {
        const pat_node *node = NULL;
        const pat_slot *slot = advance_search(search, &node);
        if (pat_stopped(cursor->context) || (!slot && pat_cursor_at_root(cursor)))
            break;
        pat_child child;
        if (slot) {
            child = pat_child_of(cursor->context, slot->shape, node);
            if (meet_in_search(search, &child))
                return node;
        } else {
            const uint32_t flags = pat_cursor_pop(cursor, &child);
            if (child.node)
                report_searched(search, &child, flags);
        }
    }
    return NULL;
}

size_t pat_search_which(const pat_search *search)
{
    return search->which;
}

void pat_search_accept(pat_search *search)
{
    search->cursor.top->flags |= SEARCH_YIELDED;
    search->candidate.node = NULL;
}

void pat_search_replace(pat_search *search, const pat_node *replacement)
{
    search->candidate.node = replacement;
    if (replacement)
        report_searched(search, &search->candidate, search->candidate_flags | PAT_FRAME_EDITED);
    search->candidate.node = NULL;
}

void pat_search_end(pat_search *search, void *result)
{
    if (search)
        pat_cursor_close(&search->cursor, result);
}
