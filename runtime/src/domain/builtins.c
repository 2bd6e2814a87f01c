/* The language's operations on domains and tuples that take or give lists. */
#include "pat/domain_builtins.h"
#include "pat/generated_trees.h"

#include "core/context.h"
#include "domain/draft.h"

/* Only a lack of memory is an error: anything else is a failure, on which a rule declines. */
static bool yields_result(pat_context *context, pat_status status)
{
    return status == PAT_NO_MEMORY ? pat_out_of_memory(context) : status == PAT_OK;
}

bool pat_yield_domain(pat_context *context, const pat_domain *domain, const pat_domain **result)
{
    *result = domain;
    return yields_result(context, domain->status);
}

bool pat_yield_tuple_domain(pat_context *context, const pat_tuple_domain *tuple,
                            const pat_tuple_domain **result)
{
    *result = tuple;
    return yields_result(context, tuple->status);
}

/* The size of a built-in type's member of pat_scalar, and so of an element in the language. */
static size_t scalar_element_size(const pat_scalar_type *type)
{
    if (type->kind == PAT_SCALAR_BOOL)
        return sizeof(bool);
    return type->kind == PAT_SCALAR_STRING ? sizeof(pat_string) : sizeof(int64_t);
}

bool pat_call_domain_of_list(pat_context *context, const pat_scalar_type *type, pat_list values,
                             const pat_domain **result)
{
    const size_t size = scalar_element_size(type);
    pat_scalar *scalars = pat_allocate_array(context, values.count, sizeof *scalars);
    for (size_t i = 0; scalars && i < values.count; i++) {
        scalars[i].type = type;
        memcpy(&scalars[i].as, (const char *)values.items + i * size, size);
    }
    return scalars &&
           pat_yield_domain(
               context, pat_domain_of_values(context->arena, type, scalars, values.count), result);
}

bool pat_call_domain_listed(pat_context *context, const pat_domain *domain,
                            const pat_scalar_type *type, pat_list *result)
{
    size_t count = 0;
    if (domain->type != type || pat_domain_listing(domain, &count) == PAT_NO_LIST)
        return false;
    const size_t size = scalar_element_size(type);
    char *items = pat_allocate_array(context, count, size);
    pat_scalar value;
    for (size_t i = 0; items && pat_domain_listed_value(domain, i, &value); i++)
        memcpy(items + i * size, &value.as, size);
    *result = (pat_list){items, count};
    return items != NULL;
}

bool pat_call_domain_intersect_all(pat_context *context, pat_list domains,
                                   const pat_domain **result)
{
    pat_arena *arena = context->arena;
    const pat_domain *const *given = domains.items;
    const pat_domain **gaps = pat_allocate_array(context, domains.count, sizeof(pat_domain *));
    if (!gaps)
        return false;
    for (size_t i = 0; i < domains.count; i++)
        gaps[i] = pat_domain_complement(arena, given[i]);
    const pat_domain *all_gaps = pat_domain_union_all(arena, gaps, domains.count);
    return pat_yield_domain(context, pat_domain_complement(arena, all_gaps), result);
}

bool pat_call_domain_ranges(pat_context *context, const pat_domain *domain, pat_list *result)
{
    const size_t count = pat_domain_range_count(domain);
    const pat_domain **items = pat_allocate_array(context, count, sizeof(pat_domain *));
    const domain_cut *pair = domain_ranges(domain, false).next;
    for (size_t i = 0; items && i < count; i++, pair += 2) {
        const domain_draft draft = start_draft(context->arena, domain->type, 2, false);
        if (!draft.domain)
            return pat_out_of_memory(context);
        memcpy(draft.cuts, pair, 2 * sizeof *pair);
        items[i] = finish_ranges(draft, draft.cuts + 2, false);
    }
    *result = (pat_list){items, count};
    return items != NULL;
}

pat_string pat_call_domain_type(const pat_domain *domain)
{
    return pat_from_c_string(scalar_type_name(domain->type));
}

bool pat_call_tuple_read(pat_context *context, pat_string text, const pat_tuple_domain **result)
{
    const pat_tuple_schema schema = {.key_type = &pat_scalar_type_int64};
    return pat_yield_tuple_domain(
        context, pat_tuple_domain_read(context->arena, &schema, text, NULL), result);
}

static bool yield_tuple_of_columns(pat_context *context, const pat_column_domain *columns,
                                   size_t count, const pat_tuple_domain **result)
{
    return columns && pat_yield_tuple_domain(
                          context, pat_tuple_domain_of(context->arena, columns, count), result);
}

bool pat_call_tuple_of(pat_context *context, int64_t key, const pat_domain *domain,
                       const pat_tuple_domain **result)
{
    tuple_draft *draft = start_tuple(context->arena, &pat_scalar_type_int64, 1);
    if (draft)
        add_tuple_column(draft, &(domain_cut){.key = key, .side = CUT_AT}, domain);
    return pat_yield_tuple_domain(context, finish_tuple(draft), result);
}

bool pat_call_tuple_get(const pat_tuple_domain *tuple, int64_t key, const pat_domain **result)
{
    if (tuple->key_type != &pat_scalar_type_int64)
        return false;
    const tuple_column *column = tuple->columns;
    for (size_t count = tuple->count; count > 1; count -= count / 2)
        column += column[count / 2].key.key <= key ? count / 2 : 0;
    *result = column->domain;
    return column->key.key == key;
}

bool pat_call_tuple_of_lists(pat_context *context, pat_list keys, pat_list domains,
                             const pat_tuple_domain **result)
{
    if (keys.count != domains.count)
        return false;
    const int64_t *key = keys.items;
    const pat_domain *const *domain = domains.items;
    pat_column_domain *columns = pat_allocate_array(context, keys.count, sizeof *columns);
    for (size_t i = 0; columns && i < keys.count; i++)
        columns[i] = (pat_column_domain){pat_scalar_int64(key[i]), domain[i]};
    return yield_tuple_of_columns(context, columns, keys.count, result);
}

static const pat_tuple_domain *
intersect_tuple_halves(pat_arena *arena, const pat_tuple_domain *const *tuples, size_t count)
{
    if (count <= 1)
        return count == 1 ? tuples[0] : pat_tuple_domain_all();
    const size_t half = count / 2;
    const pat_tuple_domain *first = intersect_tuple_halves(arena, tuples, half);
    return pat_tuple_domain_intersect(arena, first,
                                      intersect_tuple_halves(arena, tuples + half, count - half));
}

bool pat_call_tuple_intersect_all(pat_context *context, pat_list tuples,
                                  const pat_tuple_domain **result)
{
    return pat_yield_tuple_domain(
        context, intersect_tuple_halves(context->arena, tuples.items, tuples.count), result);
}

bool pat_call_tuple_keys(pat_context *context, const pat_tuple_domain *tuple, pat_list *result)
{
    int64_t *keys = pat_allocate_array(context, tuple->count, sizeof *keys);
    for (size_t i = 0; keys && i < tuple->count; i++)
        keys[i] = tuple->columns[i].key.key;
    *result = (pat_list){keys, tuple->count};
    return keys != NULL;
}

bool pat_call_tuple_domains(pat_context *context, const pat_tuple_domain *tuple, pat_list *result)
{
    const pat_domain **domains = pat_allocate_array(context, tuple->count, sizeof(pat_domain *));
    for (size_t i = 0; domains && i < tuple->count; i++)
        domains[i] = tuple->columns[i].domain;
    *result = (pat_list){domains, tuple->count};
    return domains != NULL;
}

static bool select_tuple_keys(pat_context *context, const pat_tuple_domain *tuple,
                              const pat_int_set *keys, bool keep_members,
                              const pat_tuple_domain **result)
{
    size_t count = 0;
    for (size_t i = 0; i < tuple->count; i++)
        count += pat_set_contains(keys, tuple->columns[i].key.key) == keep_members;
    if (count == tuple->count || count == 0)
        return pat_yield_tuple_domain(
            context, count == tuple->count ? tuple : pat_tuple_domain_all(), result);
    tuple_draft *draft = start_tuple(context->arena, tuple->key_type, count);
    for (size_t i = 0; draft && i < tuple->count; i++)
        if (pat_set_contains(keys, tuple->columns[i].key.key) == keep_members)
            draft->columns[draft->tuple.count++] = tuple->columns[i];
    return draft ? pat_yield_tuple_domain(context, &draft->tuple, result)
                 : pat_out_of_memory(context);
}

bool pat_call_tuple_keep(pat_context *context, const pat_tuple_domain *tuple,
                         const pat_int_set *keys, const pat_tuple_domain **result)
{
    return select_tuple_keys(context, tuple, keys, true, result);
}

bool pat_call_tuple_drop(pat_context *context, const pat_tuple_domain *tuple,
                         const pat_int_set *keys, const pat_tuple_domain **result)
{
    return select_tuple_keys(context, tuple, keys, false, result);
}

bool pat_call_tuple_rename(pat_context *context, const pat_tuple_domain *tuple, pat_list old_keys,
                           pat_list new_keys, const pat_tuple_domain **result)
{
    *result = tuple;
    if (old_keys.count != new_keys.count || tuple->count == 0)
        return old_keys.count == new_keys.count;
    const int64_t *old_key = old_keys.items;
    const int64_t *new_key = new_keys.items;
    pat_column_domain *columns = pat_allocate_array(context, old_keys.count, sizeof *columns);
    size_t count = 0;
    for (size_t i = 0; columns && i < old_keys.count; i++) {
        const pat_domain *domain = pat_tuple_domain_find(tuple, pat_scalar_int64(old_key[i]));
        if (domain)
            columns[count++] = (pat_column_domain){pat_scalar_int64(new_key[i]), domain};
    }
    return yield_tuple_of_columns(context, columns, count, result);
}
