/* Part of pat/generated.h: building lists. */
#ifndef PAT_GENERATED_LISTS_H
#define PAT_GENERATED_LISTS_H

#include "pat/generated_context.h"

PAT_BEGIN_DECLARATIONS

static inline pat_list pat_list_of(const void *items, size_t count)
{
    const pat_list list = {items, count};
    return list;
}

/* Whether two lists have the same bytes. */
static inline bool pat_same_items(pat_list list, pat_list other, size_t item_size)
{
    return list.count == other.count &&
           (list.items == other.items || !list.count ||
            memcmp(list.items, other.items, list.count * item_size) == 0);
}

/* As pat_may_hold, for a list of generated nodes. */
static inline bool pat_any_may_hold(pat_list nodes, uint64_t sought)
{
    uint64_t contents = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const void *node;
        memcpy((void *)&node, (const char *)nodes.items + i * sizeof node, sizeof node);
        contents |= pat_header_of(node).contents;
    }
    return (contents & sought) != 0;
}

/* A list under construction, empty when zeroed. */
typedef struct {
    const void *items;
    size_t count;
    size_t capacity;
} pat_builder;

/* Each returns false on an error. pat_reserve makes room for `count` more items. pat_extend takes
 * a list that lives as long as the arena, so an empty builder adopts it. Appending to the list
 * that an earlier append gave takes amortized constant time. */
PAT_API bool pat_reserve(pat_context *context, pat_builder *list, size_t count, size_t item_size);
PAT_API bool pat_extend(pat_context *context, pat_builder *list, const void *items, size_t count,
                        size_t item_size);

/* The list with room for another item; its capacity is 0 on an error. It goes by value, so that
 * the caller's can stay in registers. */
PAT_API PAT_COLD pat_builder pat_lengthen(pat_context *context, pat_builder list, size_t item_size);

/* A list that may get few items gets room for them at once, and any other grows as it fills. */
enum { PAT_FIRST_ITEMS = 8, PAT_FEW_ITEMS = 64 };

/* `most` bounds the items still to come, this one included. */
static inline bool pat_collect(pat_context *context, pat_builder *list, const void *item,
                               size_t item_size, size_t most)
{
    if (!list->items) {
        list->capacity = most < PAT_FEW_ITEMS ? most : (size_t)PAT_FEW_ITEMS;
        list->items =
            pat_space_take_items(pat_head(context)->space, list->capacity * item_size, item_size);
        if (PAT_RARELY(!list->items))
            list->capacity = 0;
    }
    if (PAT_RARELY(list->count >= list->capacity)) {
        *list = pat_lengthen(context, *list, item_size);
        if (!list->capacity)
            return false;
    }
    memcpy((char *)list->items + list->count++ * item_size, item, item_size);
    return true;
}

static inline bool pat_push(pat_context *context, pat_builder *list, const void *item,
                            size_t item_size)
{
    return pat_collect(context, list, item, item_size, PAT_FIRST_ITEMS);
}

PAT_END_DECLARATIONS

#endif
