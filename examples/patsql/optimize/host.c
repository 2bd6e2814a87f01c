/* The extern functions of plan.pat: what the rules ask of the catalog, answered in a scan's ids. */
#include "bind/bind.h"
#include "core/nodes.h"

static patsql_job *job_of(pat_context *context)
{
    return pat_context_host(context);
}

static const table_column *base_of(pat_context *context, int64_t id)
{
    return info_of(job_of(context), id)->base;
}

/* NULL for a node that is no scan of a known table. */
static const table *table_of(pat_context *context, const plan_rel *node)
{
    if (node->kind != PLAN_SCAN)
        return NULL;
    const plan_scan *scan = plan_as_scan(node);
    const table_column *base =
        scan->columns.count ? base_of(context, id_of(scan->columns.items[0])) : NULL;
    patsql_job *job = job_of(context);
    return base ? base->owner : find_table(job->catalog, copy_span(job->arena, scan->table));
}

bool plan_fresh_id(pat_context *context, int64_t *result)
{
    *result = new_id(job_of(context), (column_info){0});
    return true;
}

bool plan_copy_id(pat_context *context, int64_t id, int64_t *result)
{
    *result = new_id(job_of(context), *info_of(job_of(context), id));
    return true;
}

bool plan_column_position(pat_context *context, int64_t id, int64_t *result)
{
    const table_column *base = base_of(context, id);
    *result = base ? base - base->owner->columns : 0;
    return base != NULL;
}

/* The ids of as many of the leading columns as the scan has. */
static pat_int_list leading_ids(pat_context *context, const plan_rel *scan, column_vector wanted)
{
    const plan_expr_list columns = plan_as_scan(scan)->columns;
    VECTOR(int64_t) ids = {0};
    for (size_t i = 0; i < wanted.count && ids.count == i; i++)
        for (size_t at = 0; at < columns.count && ids.count == i; at++)
            if (base_of(context, id_of(columns.items[at])) == wanted.items[i])
                PUSH(job_of(context)->arena, ids, id_of(columns.items[at]));
    return LIST(pat_int_list, ids);
}

bool plan_table_keys(pat_context *context, const plan_rel *scan, pat_int_list_list *result)
{
    const table *source = table_of(context, scan);
    VECTOR(pat_int_list) keys = {0};
    for (size_t i = 0; source && i < source->keys.count; i++) {
        const pat_int_list ids = leading_ids(context, scan, source->keys.items[i]);
        if (ids.count == source->keys.items[i].count)
            PUSH(job_of(context)->arena, keys, ids);
    }
    *result = LIST(pat_int_list_list, keys);
    return true;
}

bool plan_table_indexes(pat_context *context, const plan_rel *scan, pat_int_list_list *result)
{
    const table *source = table_of(context, scan);
    VECTOR(pat_int_list) indexes = {0};
    for (size_t i = 0; source && i < source->indexes.count; i++) {
        const pat_int_list ids = leading_ids(context, scan, source->indexes.items[i]);
        if (ids.count)
            PUSH(job_of(context)->arena, indexes, ids);
    }
    *result = LIST(pat_int_list_list, indexes);
    return true;
}

bool plan_table_not_null(pat_context *context, const plan_rel *scan, pat_int_list *result)
{
    const plan_expr_list columns = scan->kind == PLAN_SCAN ? plan_as_scan(scan)->columns : NO_EXPRS;
    VECTOR(int64_t) ids = {0};
    for (size_t i = 0; i < columns.count; i++) {
        const table_column *base = base_of(context, id_of(columns.items[i]));
        if (base && base->not_null)
            PUSH(job_of(context)->arena, ids, id_of(columns.items[i]));
    }
    *result = LIST(pat_int_list, ids);
    return true;
}

bool plan_table_checks(pat_context *context, const plan_rel *scan, plan_expr_list *result)
{
    const table *source = table_of(context, scan);
    *result = source ? bind_checks(job_of(context), source, plan_as_scan(scan)->columns) : NO_EXPRS;
    return true;
}

bool plan_table_rows(pat_context *context, const plan_rel *scan, pat_int_optional *result)
{
    const table *source = table_of(context, scan);
    *result =
        source && source->rows >= 0 ? pat_int_optional_of(source->rows) : pat_int_optional_null();
    return true;
}

bool plan_column_statistics(pat_context *context, const plan_rel *scan, int64_t id,
                            const plan_estimates **result)
{
    (void)scan;
    const table_column *base = base_of(context, id);
    *result = NULL;
    if (base && base->distinct)
        *result = plan_new_statistics(context, base->distinct, 0.0,
                                      (pat_float_optional){base->low, base->has_range},
                                      (pat_float_optional){base->high, base->has_range});
    return true;
}
