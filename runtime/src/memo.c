/* `memo fn`: takes a function and its arguments, and yields the entry for their result. An entry is
 * a pat_memo, the result, and, unless the one argument is a node, a link and the arguments. */
#include "value.h"

/* So that recursion down a long list does not hash all of it at every step. */
enum { MEMO_SAMPLED_ITEMS = 16 };

/* Nodes count by address and floats by their bits, so neither is like pat_hash or pat_equal. */
static uint64_t hash_argument(pat_context *context, const pat_type *type, const void *value)
{
    if (type->tag == PAT_TYPE_TREE)
        return (uintptr_t)pat_load_node(value);
    if (type->tag == PAT_TYPE_OPTIONAL)
        return pat_is_present(type, value) ? hash_argument(context, type->element, value) : 0;
    if (type->tag != PAT_TYPE_LIST)
        return pat_hash(context, type, value);
    const pat_list list = pat_load_list(value);
    uint64_t hash = list.count;
    const size_t stride = list.count / MEMO_SAMPLED_ITEMS + 1;
    for (size_t left = list.count; left; left -= left < stride ? left : stride) {
        const char *item = pat_item(type->element, list, left - 1);
        hash = pat_hash_mix(hash, hash_argument(context, type->element, item));
    }
    return hash;
}

static bool same_argument(pat_context *context, const pat_type *type, const void *value,
                          const void *other)
{
    if (type->tag == PAT_TYPE_TREE || type->tag == PAT_TYPE_FLOAT)
        return memcmp(value, other, type->size) == 0;
    if (type->tag == PAT_TYPE_OPTIONAL)
        return pat_is_present(type, value) == pat_is_present(type, other) &&
               (!pat_is_present(type, value) ||
                same_argument(context, type->element, value, other));
    if (type->tag != PAT_TYPE_LIST)
        return pat_equal(context, type, value, other);
    const pat_list list = pat_load_list(value);
    const pat_list other_list = pat_load_list(other);
    if (list.count != other_list.count)
        return false;
    for (size_t i = 0; i < list.count && list.items != other_list.items; i++)
        if (!same_argument(context, type->element, pat_item(type->element, list, i),
                           pat_item(type->element, other_list, i)))
            return false;
    return true;
}

static inline pat_memo *new_memo(pat_context *context, size_t size)
{
    pat_memo *memo = pat_arena_take(&context->memo_entries, size);
    if (memo)
        *memo = (pat_memo){NULL, PAT_MEMO_UNKNOWN};
    else
        pat_out_of_memory(context);
    return memo;
}

PAT_OUT_OF_LINE static pat_memo *add_node_memo(pat_context *context,
                                               const pat_memo_function *function, const void *node)
{
    pat_entry *entry =
        pat_table_add(context, &context->memos, (uintptr_t)node, (uintptr_t)function);
    if (!entry)
        return NULL;
    entry->value.memo = new_memo(context, sizeof(pat_memo) + function->result_size);
    return entry->value.memo;
}

pat_memo *pat_memo_of_node(pat_context *context, const pat_memo_function *function,
                           const void *node)
{
    const pat_entry *entry = pat_table_find(&context->memos, (uintptr_t)node, (uintptr_t)function);
    return entry && entry->value.memo ? entry->value.memo : add_node_memo(context, function, node);
}

typedef struct {
    _Alignas(16) pat_memo *next; /* the entry before it whose arguments hash alike */
} memo_key;

static size_t memo_key_offset(const pat_memo_function *function)
{
    return pat_round_for_any_type(sizeof(pat_memo) + function->result_size);
}

static memo_key *key_of_memo(const pat_memo_function *function, pat_memo *memo)
{
    return (void *)((char *)memo + memo_key_offset(function));
}

static bool has_arguments(pat_context *context, const pat_memo_function *function,
                          const memo_key *key, const void *const *arguments)
{
    const char *stored = (const char *)(key + 1);
    for (size_t i = 0; i < function->parameter_count; i++) {
        if (!same_argument(context, function->parameters[i], stored, arguments[i]))
            return false;
        stored += pat_round_for_any_type(function->parameters[i]->size);
    }
    return true;
}

static pat_memo *add_memo(pat_context *context, const pat_memo_function *function,
                          const void *const *arguments, pat_entry *entry)
{
    size_t size = memo_key_offset(function) + sizeof(memo_key);
    for (size_t i = 0; i < function->parameter_count; i++)
        size += pat_round_for_any_type(function->parameters[i]->size);
    pat_memo *memo = new_memo(context, size);
    if (!memo)
        return NULL;
    memo_key *key = key_of_memo(function, memo);
    key->next = entry->value.memo;
    entry->value.memo = memo;
    char *stored = (char *)(key + 1);
    for (size_t i = 0; i < function->parameter_count; i++) {
        memcpy(stored, arguments[i], function->parameters[i]->size);
        stored += pat_round_for_any_type(function->parameters[i]->size);
    }
    return memo;
}

pat_memo *pat_memo_of(pat_context *context, const pat_memo_function *function,
                      const void *const *arguments)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < function->parameter_count; i++)
        hash = pat_hash_mix(hash, hash_argument(context, function->parameters[i], arguments[i]));
    pat_entry *entry =
        pat_table_add(context, &context->memos, (uintptr_t)hash, (uintptr_t)function);
    if (!entry)
        return NULL;
    pat_memo *memo = entry->value.memo;
    for (; memo; memo = key_of_memo(function, memo)->next)
        if (has_arguments(context, function, key_of_memo(function, memo), arguments))
            return memo;
    return add_memo(context, function, arguments, entry);
}
