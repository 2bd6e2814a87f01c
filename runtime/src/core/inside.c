/* `inside`, for a tree with `map_children`: takes a value, and yields its candidates one at a time
 * in pre-order. Nothing is rebuilt, so a stack of the nodes still to come is all that it needs. */
#include "core/value.h"

enum { INSIDE_UNREMEMBERED_VISITS = 512 }; /* most searches end before a table would pay */

/* A node, or if that is NULL what is left of a list. If `tree` is NULL instead, all that lies below
 * the node has been searched, and `count` is how many matches there were before. */
typedef struct {
    const pat_node *node;
    const pat_type *tree;
    const char *items;
    size_t count;
} pending_node;

struct pat_inside {
    pat_mapper mapper;
    const pat_candidates *wanted;
    pat_workspace *workspace; /* its frames are the pending nodes, and its results those in vain */
    pending_node current;     /* its children come next, unless it is NULL or has matched */
    size_t matches;
    size_t visits_until_remembering;
};

static inline void push_pending(pat_inside *search, pending_node pending)
{
    void *top = pat_stack_push(search->mapper.context, &search->workspace->frames, sizeof pending);
    if (top)
        *(pending_node *)top = pending;
}

static const pat_node *note_child(pat_mapper *mapper, const pat_type *tree, const pat_node *child)
{
    push_pending((pat_inside *)mapper, (pending_node){.node = child, .tree = tree});
    return child;
}

/* Many searches end at their first match, so a list is gone through only as far as they get. */
static const void *note_list(pat_mapper *mapper, const pat_type *tree, const void *items,
                             size_t count)
{
    push_pending((pat_inside *)mapper, (pending_node){NULL, tree, items, count});
    return items;
}

/* Puts the first of the nodes that were noted after `size` bytes on top. */
static inline void put_first_on_top(const pat_stack *stack, size_t size)
{
    for (size_t end = stack->size; size + sizeof(pending_node) < end;
         size += sizeof(pending_node)) {
        end -= sizeof(pending_node);
        pending_node *first = (void *)(stack->bytes + size);
        pending_node *last = (void *)(stack->bytes + end);
        const pending_node swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

pat_inside *pat_inside_begin(pat_context *context, const pat_type *type, const void *value,
                             const pat_candidates *wanted, bool pure)
{
    pat_workspace *workspace = pat_workspace_open(context);
    pat_inside *search = workspace ? pat_scratch_take(context, sizeof *search) : NULL;
    if (!search)
        return NULL;
    *search =
        (pat_inside){{context, wanted->bits, note_child, note_list},
                     wanted,
                     workspace,
                     .visits_until_remembering = pure ? INSIDE_UNREMEMBERED_VISITS : SIZE_MAX};
    pat_list root[2]; /* the largest type that holds a tree is an optional list */
    pat_map_value(&search->mapper, type, memcpy(root, value, type->size));
    put_first_on_top(&workspace->frames, 0);
    return search;
}

/* Whether a shared subtree is known to have no match. If not, that will be noted once it is. */
static bool was_searched_in_vain(pat_inside *search, pending_node met)
{
    pat_table *results = &search->workspace->results;
    if (!met.tree) {
        if (met.count == search->matches)
            pat_table_set_result(search->mapper.context, results, met.node, 1, met.node);
        return true;
    }
    if (pat_header_of(met.node).size < PAT_SMALL_SUBTREE)
        return false;
    if (pat_table_result(results, met.node, 1))
        return true;
    push_pending(search, (pending_node){.node = met.node, .count = search->matches});
    return false;
}

/* Its node is NULL if a list has ended with no more that may hold a candidate. */
static inline pending_node take_pending(pat_inside *search)
{
    pat_stack *stack = &search->workspace->frames;
    pending_node *top = pat_stack_top(stack, sizeof *top);
    pending_node taken = *top;
    for (; !taken.node && top->count; top->count--, top->items += sizeof(const pat_node *))
        if (pat_may_hold(pat_load_node(top->items), search->mapper.sought))
            taken.node = pat_load_node(top->items);
    if (top->node || !top->count)
        stack->size -= sizeof *top;
    pat_spend(search->mapper.context, 1 + taken.count - top->count);
    return taken;
}

const pat_node *pat_inside_next(pat_inside *search)
{
    pat_stack *stack = &search->workspace->frames;
    const bool *kinds = search->wanted->kinds;
    for (pending_node met = search->current;;) {
        if (met.node) {
            const size_t size = stack->size;
            met.tree->tree->map_children(&search->mapper, met.node);
            put_first_on_top(stack, size);
        }
        if (!stack->size)
            return NULL;
        met = take_pending(search);
        if (pat_stopped(search->mapper.context))
            return NULL;
        if (search->visits_until_remembering)
            search->visits_until_remembering--;
        else if (met.node && was_searched_in_vain(search, met))
            met.node = NULL;
        if (met.node && met.tree == search->wanted->tree &&
            (!kinds || kinds[pat_header_of(met.node).kind]))
            return (search->current = met).node;
    }
}

void pat_inside_accept(pat_inside *search)
{
    search->current.node = NULL;
    search->matches++;
}

void pat_inside_end(pat_inside *search)
{
    pat_workspace_close(search->mapper.context, search->workspace);
}
