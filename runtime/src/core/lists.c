/* The built-in functions that search, filter and group lists by equality. */
#include "core/value.h"
#include "pat/builtins.h"

/* Up to this many items, comparing each is quicker than hashing them. Generated nodes have their
 * hashes at hand, which rule most comparisons out. */
enum { LIST_SCANNED_ITEMS = 12, LIST_SIFTED_NODES = 40 };

/* Finds items of `list` by value. A short list has no buckets. */
typedef struct {
    pat_context *context;
    const pat_type *type;
    pat_list list;
    pat_workspace *workspace;
    size_t *buckets; /* one more than the index of an item, or 0 */
    size_t mask;
} list_index;

static inline bool same_item(pat_context *context, const pat_type *type, const void *item,
                             const void *other)
{
    if (type->tag == PAT_TYPE_TREE)
        return pat_same_node(context, type, pat_load_node(item), pat_load_node(other));
    if (type->tag == PAT_TYPE_INT)
        return *(const int64_t *)item == *(const int64_t *)other;
    return pat_equal(context, type, item, other);
}

/* The index of the first equal item, or the count. */
static size_t scan_for_item(pat_context *context, const pat_type *type, pat_list list,
                            const void *value)
{
    size_t i = 0;
    while (i < list.count && !same_item(context, type, pat_item(type, list, i), value))
        i++;
    return i;
}

static bool open_index(list_index *index, pat_context *context, const pat_type *type, pat_list list,
                       size_t lookups)
{
    *index = (list_index){context, type, list, NULL, NULL, 0};
    if (!pat_spend(context, list.count + lookups))
        return false;
    if (list.count <= LIST_SCANNED_ITEMS || lookups <= 2)
        return true;
    size_t count = LIST_SCANNED_ITEMS / 3 * 8;
    while (count < list.count * 2)
        count *= 2;
    index->mask = count - 1;
    index->workspace = pat_workspace_open(context);
    if (index->workspace)
        index->buckets = pat_stack_push(context, &index->workspace->values, count * sizeof(size_t));
    if (index->buckets)
        memset(index->buckets, 0, count * sizeof(size_t));
    return index->buckets != NULL;
}

/* False on an error. */
static bool close_index(const list_index *index)
{
    pat_workspace_close(index->context, index->workspace);
    return !pat_stopped(index->context);
}

/* The bucket of the item equal to `*value`, or a free one, as after an error. */
static size_t *find_bucket(const list_index *index, const void *value)
{
    size_t at = (size_t)pat_hash(index->context, index->type, value) & index->mask;
    while (index->buckets[at] &&
           !same_item(index->context, index->type,
                      pat_item(index->type, index->list, index->buckets[at] - 1), value) &&
           pat_spend(index->context, 1))
        at = (at + 1) & index->mask;
    return &index->buckets[at];
}

/* Adds the item at `position`, after all before it, and yields the first that is equal to it. */
static size_t add_to_index(const list_index *index, size_t position)
{
    const char *item = pat_item(index->type, index->list, position);
    if (!index->buckets)
        return scan_for_item(index->context, index->type, (pat_list){index->list.items, position},
                             item);
    size_t *bucket = find_bucket(index, item);
    if (!*bucket)
        *bucket = position + 1;
    return *bucket - 1;
}

static bool index_has(const list_index *index, const void *value)
{
    if (index->buckets)
        return *find_bucket(index, value) != 0;
    return scan_for_item(index->context, index->type, index->list, value) < index->list.count;
}

/* A filter's result. It is a view of the list until an item is kept after one was dropped. */
typedef struct {
    pat_list kept;
    char *copy;
} kept_items;

static void keep_item(pat_context *context, const pat_type *type, pat_list list, size_t position,
                      kept_items *result)
{
    if (!result->copy && result->kept.count < position) {
        const size_t most = result->kept.count + list.count - position;
        result->copy = pat_allocate_array(context, most, type->size);
        if (!result->copy)
            return;
        result->kept.items = memcpy(result->copy, list.items, result->kept.count * type->size);
    }
    if (result->copy)
        memcpy(result->copy + result->kept.count * type->size, pat_item(type, list, position),
               type->size);
    result->kept.count++;
}

static bool can_sift(const pat_type *type, pat_list list)
{
    return list.count <= LIST_SIFTED_NODES && type->tag == PAT_TYPE_TREE && !pat_is_foreign(type);
}

static inline const pat_node *node_at(pat_list nodes, size_t position)
{
    return pat_load_node((const char *)nodes.items + position * sizeof(const pat_node *));
}

/* Equal nodes have the same one. */
static inline uint64_t bit_of_node(const pat_node *node)
{
    return UINT64_C(1) << (pat_header_of(node).hash >> 58);
}

/* `bits` are those of all the nodes. */
static inline bool sift_for_node(pat_context *context, const pat_type *tree, pat_list nodes,
                                 uint64_t bits, const pat_node *node)
{
    for (size_t i = 0; (bits & bit_of_node(node)) && i < nodes.count; i++)
        if (pat_header_of(node_at(nodes, i)).hash == pat_header_of(node).hash &&
            pat_same_node(context, tree, node_at(nodes, i), node))
            return true;
    return false;
}

static bool has_repeated_node(pat_context *context, const pat_type *tree, pat_list nodes)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < nodes.count; bits |= bit_of_node(node_at(nodes, i++)))
        if (sift_for_node(context, tree, (pat_list){nodes.items, i}, bits, node_at(nodes, i)))
            return true;
    return false;
}

static bool sift_nodes(pat_context *context, const pat_type *tree, pat_list nodes, pat_list other,
                       bool wanted, pat_list *result)
{
    if (!other.count) {
        *result = wanted ? other : nodes;
        return true;
    }
    const pat_node **kept = (const pat_node **)pat_allocate(context, nodes.count * sizeof *kept);
    if (!kept)
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < other.count; i++)
        bits |= bit_of_node(node_at(other, i));
    size_t count = 0;
    /* `other` is often some of the nodes, in their order. */
    for (size_t i = 0, next = 0; i < nodes.count; i++) {
        const pat_node *node = kept[count] = node_at(nodes, i);
        const bool is_next = next < other.count && node == node_at(other, next);
        next += is_next;
        count += (is_next || sift_for_node(context, tree, other, bits, node)) == wanted;
    }
    *result = count == nodes.count ? nodes : (pat_list){(const void *)kept, count};
    return pat_spend(context, nodes.count + other.count);
}

bool pat_unique(pat_context *context, const pat_type *type, pat_list list, pat_list *result)
{
    *result = list;
    if (can_sift(type, list) && !has_repeated_node(context, type, list))
        return pat_spend(context, list.count);
    list_index index;
    kept_items firsts = {{list.items, 0}, NULL};
    open_index(&index, context, type, list, list.count);
    for (size_t i = 0; i < list.count && !pat_stopped(context); i++)
        if (add_to_index(&index, i) == i)
            keep_item(context, type, list, i, &firsts);
    *result = firsts.kept;
    return close_index(&index);
}

static bool filter_by_membership(pat_context *context, const pat_type *type, pat_list list,
                                 pat_list other, bool wanted, pat_list *result)
{
    if (can_sift(type, list) && can_sift(type, other))
        return sift_nodes(context, type, list, other, wanted, result);
    list_index index;
    kept_items chosen = {{list.items, 0}, NULL};
    open_index(&index, context, type, other, list.count);
    for (size_t i = 0; index.buckets && i < other.count && !pat_stopped(context); i++)
        add_to_index(&index, i);
    for (size_t i = 0; i < list.count && !pat_stopped(context); i++)
        if (index_has(&index, pat_item(type, list, i)) == wanted)
            keep_item(context, type, list, i, &chosen);
    *result = chosen.kept;
    return close_index(&index);
}

bool pat_without(pat_context *context, const pat_type *type, pat_list list, pat_list other,
                 pat_list *result)
{
    return filter_by_membership(context, type, list, other, false, result);
}

bool pat_common(pat_context *context, const pat_type *type, pat_list list, pat_list other,
                pat_list *result)
{
    return filter_by_membership(context, type, list, other, true, result);
}

bool pat_index_of(pat_context *context, const pat_type *type, pat_list list, const void *value,
                  int64_t *result)
{
    const size_t position = scan_for_item(context, type, list, value);
    *result = (int64_t)position;
    return pat_spend(context, position) && position < list.count;
}

bool pat_contains(pat_context *context, const pat_type *type, pat_list list, const void *value,
                  bool *result)
{
    int64_t position;
    *result = pat_index_of(context, type, list, value, &position);
    return !pat_stopped(context);
}

/* Gives each key the number of its group, and yields the number of groups. */
static size_t number_groups(pat_context *context, const pat_type *type, pat_list keys,
                            size_t *numbers)
{
    list_index index;
    size_t count = 0;
    open_index(&index, context, type, keys, keys.count);
    for (size_t i = 0; i < keys.count && !pat_stopped(context); i++) {
        const size_t first = add_to_index(&index, i);
        numbers[i] = first == i ? count++ : numbers[first];
    }
    close_index(&index);
    return count;
}

static bool fill_groups(pat_context *context, const pat_type *type, pat_list list,
                        const size_t *numbers, size_t count, pat_list *result)
{
    pat_list *groups = pat_allocate_array(context, count, sizeof *groups);
    const char *items = pat_allocate_array(context, list.count, type->size);
    if (!groups || !items)
        return false;
    memset(groups, 0, count * sizeof *groups);
    for (size_t i = 0; i < list.count; i++)
        groups[numbers[i]].count++;
    for (size_t i = 0; i < count; i++) {
        groups[i].items = items;
        items += groups[i].count * type->size;
        groups[i].count = 0;
    }
    for (size_t i = 0; i < list.count; i++) {
        pat_list *group = &groups[numbers[i]];
        memcpy((char *)pat_item(type, *group, group->count++), pat_item(type, list, i), type->size);
    }
    *result = (pat_list){groups, count};
    return true;
}

bool pat_group_by(pat_context *context, const pat_type *type, const pat_type *key_type,
                  pat_list list, pat_list keys, pat_list *result)
{
    pat_workspace *workspace = list.count == keys.count ? pat_workspace_open(context) : NULL;
    if (!workspace)
        return false;
    size_t *numbers = pat_scratch_take(context, list.count * sizeof *numbers);
    const size_t count = numbers ? number_groups(context, key_type, keys, numbers) : 0;
    const bool filled = numbers && fill_groups(context, type, list, numbers, count, result);
    pat_workspace_close(context, workspace);
    return filled;
}
