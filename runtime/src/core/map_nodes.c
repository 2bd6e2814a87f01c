/* Takes a mapper and a list of generated nodes, and yields what the mapper makes of them. */
#include "core/value.h"

const void *pat_map_nodes(pat_mapper *mapper, const pat_type *tree, const void *items, size_t count)
{
    const size_t item_size = sizeof(const pat_node *);
    char *copy = NULL;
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
