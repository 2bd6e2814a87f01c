/* Part of pat/generated.h: a walk that generated code does, one node at a time. */
#ifndef PAT_GENERATED_CHILDREN_H
#define PAT_GENERATED_CHILDREN_H

#include "pat/generated_context.h"

PAT_BEGIN_DECLARATIONS

/* What a tree's `map_children` does with each child that may hold a `sought` kind. */
struct pat_mapper {
    pat_context *context;
    uint64_t sought;
    /* The child or what is to stand in its place. Never NULL, even on an error. */
    const pat_node *(*map)(pat_mapper *mapper, const pat_type *tree, const pat_node *child);
    /* For a list of nodes, whatever they hold. Gives `items` unless one has changed. */
    const void *(*map_list)(pat_mapper *mapper, const pat_type *tree, const void *items,
                            size_t count);
};

static inline const void *pat_map_node(pat_mapper *mapper, const pat_type *tree, const void *node)
{
    return pat_may_hold(node, mapper->sought) ? mapper->map(mapper, tree, (const pat_node *)node)
                                              : node;
}

static inline const void *pat_map_optional(pat_mapper *mapper, const pat_type *tree,
                                           const void *node)
{
    return node ? pat_map_node(mapper, tree, node) : NULL;
}

static inline const void *pat_map_list(pat_mapper *mapper, const pat_type *tree, const void *items,
                                       size_t count)
{
    return count ? mapper->map_list(mapper, tree, items, count) : items;
}

/* For a field of any other type, which it overwrites. Whether that has changed it. */
PAT_API bool pat_map_value(pat_mapper *mapper, const pat_type *type, void *value);

PAT_END_DECLARATIONS

#endif
