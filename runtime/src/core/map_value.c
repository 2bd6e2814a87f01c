/* Takes a mapper and nested lists and optionals, and puts in what it makes of their nodes. */
#include "core/value.h"

static bool map_items(pat_mapper *mapper, const pat_type *element, void *value)
{
    const pat_list list = pat_load_list(value);
    if (element->tag == PAT_TYPE_TREE) {
        const void *items = pat_map_list(mapper, element, list.items, list.count);
        memcpy(value, &(pat_list){items, list.count}, sizeof list);
        return items != list.items;
    }
    char *copy = NULL;
    for (size_t i = 0; i < list.count && pat_spend(mapper->context, 1); i++) {
        pat_list item[2]; /* the largest type that holds a tree is an optional list */
        memcpy(item, pat_item(element, list, i), element->size);
        if (!pat_map_value(mapper, element, item))
            continue;
        if (!copy) {
            copy = pat_allocate_array(mapper->context, list.count, element->size);
            if (!copy)
                break;
            memcpy(copy, list.items, list.count * element->size);
            memcpy(value, &(pat_list){copy, list.count}, sizeof list);
        }
        memcpy(copy + i * element->size, item, element->size);
    }
    return copy != NULL;
}

bool pat_map_value(pat_mapper *mapper, const pat_type *type, void *value)
{
    if (type->tag == PAT_TYPE_LIST)
        return map_items(mapper, type->element, value);
    if (type->tag == PAT_TYPE_OPTIONAL)
        return pat_is_present(type, value) && pat_map_value(mapper, type->element, value);
    const pat_node *node = pat_load_node(value);
    pat_store_node(value, pat_map_node(mapper, type, node));
    return pat_load_node(value) != node;
}
