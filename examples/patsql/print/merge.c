/* Takes a plan, and yields blocks. An operator joins its input's block if SQL applies its clause
 * after all of those that the block has, and otherwise starts a new block around it. */
#include "print/printer.h"

const plan_expr *new_printed_column(printer *state, const plan_expr *like)
{
    column_info info = {0};
    plan_collation collation = PLAN_BINARY;
    if (like->kind == PLAN_COL) {
        info.name = info_of(state->job, id_of(like))->name;
        collation = plan_as_col(like)->collation;
    }
    return plan_new_col(state->job->context, new_id(state->job, info),
                        value_type_of(state->job, like), collation);
}

source *add_table(printer *state, block *target, pat_string name, plan_expr_list columns)
{
    const char *table_name = copy_span(state->job->arena, name);
    const char *alias =
        columns.count ? info_of(state->job, id_of(columns.items[0]))->table_alias : NULL;
    source *from = add_source(state, target, alias && *alias ? alias : table_name);
    from->table = table_name;
    for (size_t i = 0; i < columns.count; i++) {
        const table_column *base = info_of(state->job, id_of(columns.items[i]))->base;
        if (!base)
            fail_job(state->job, "a scan of `%s` has a column that is not the table's", table_name);
        *site_of(state, columns.items[i]) = (site){target, from, .name = base->name};
    }
    return from;
}

static block *build_scan(printer *state, const plan_scan *scan)
{
    block *target = new_block(state);
    add_table(state, target, scan->table, scan->columns);
    push_constraint(state->job, &target->where, scan);
    return target;
}

static block *build_hinted_scan(printer *state, const plan_hinted_scan *scan)
{
    block *target = new_block(state);
    add_table(state, target, scan->table, scan->columns)->hint = scan->hint;
    return target;
}

static block *build_values(printer *state, const plan_values *values)
{
    pat_context *context = state->job->context;
    block *target = new_block(state);
    source *from = values->rows.count > 1 ? add_source(state, target, "literals") : NULL;
    if (from)
        from->values = values;
    if (values->rows.count == 0)
        push_expr(state->job, &target->where, plan_new_integer(context, 0));
    for (size_t i = 0; i < values->columns.count; i++) {
        const plan_expr *column = values->columns.items[i];
        if (from)
            *site_of(state, column) =
                (site){target, from, .name = formatted(state->job->arena, "column%zu", i + 1)};
        else if (values->rows.count == 0)
            define_column(state, target, column, plan_new_null_value(context));
        else
            define_column(state, target, column,
                          without_affinity(state->style.facts, values->rows.items[0].items[i]));
    }
    return target;
}

block *add_filter(printer *state, block *target, const plan_expr *predicate)
{
    const usage used = usage_of(state, target, one_expr(state->job, predicate));
    if (target->set_operation || target->is_distinct || target->has_windows || has_limit(target) ||
        must_wrap_for(used))
        target = wrap(state, target);
    push_conjuncts(state->job, target->is_grouped ? &target->having : &target->where, predicate);
    target->is_sealed |= used.has_volatile;
    return target;
}

static bool only_renames(printer *state, block *target, const plan_definition *definition)
{
    return renames(state, target, defined_column(definition), defined_value(definition));
}

block *add_computed(printer *state, block *target, plan_definition_list computed)
{
    for (size_t i = 0; i < computed.count; i++) {
        const plan_expr_list value = one_expr(state->job, defined_value(computed.items[i]));
        if (!only_renames(state, target, computed.items[i]) &&
            (target->set_operation || target->is_distinct ||
             must_wrap_for(usage_of(state, target, value)))) {
            target = wrap(state, target);
            break;
        }
    }
    for (size_t i = 0; i < computed.count; i++)
        define_column(state, target, defined_column(computed.items[i]),
                      defined_value(computed.items[i]));
    return target;
}

static plan_expr_list values_of(printer *state, plan_definition_list definitions)
{
    expr_vector values = {0};
    for (size_t i = 0; i < definitions.count; i++)
        push_expr(state->job, &values, defined_value(definitions.items[i]));
    return EXPRS(values);
}

static plan_expr_list key_columns(printer *state, plan_sort_key_list order)
{
    expr_vector columns = {0};
    for (size_t i = 0; i < order.count; i++)
        push_expr(state->job, &columns, plan_as_key(order.items[i])->column);
    return EXPRS(columns);
}

/* The seal keeps SQLite from dropping the sort if the outer SELECT gets an ORDER BY as well. */
static block *wrap_sorted(printer *state, block *inner)
{
    inner->is_sealed = true;
    return wrap_in_order(state, inner);
}

static bool is_extreme(const plan_expr *value)
{
    return value->kind == PLAN_AGG && SPAN_AMONG(plan_as_agg(value)->function, "min", "max");
}

/* SQLite gives an aggregate that reads only outer columns to the outer query. This makes it read a
 * column of its own, which is always 1. */
static const plan_expr *anchored(printer *state, block *target, const plan_expr *value)
{
    const usage used = usage_of(state, target, one_expr(state->job, value));
    if (value->kind != PLAN_AGG || !used.reads_outer || used.reads_own)
        return value;
    pat_context *context = state->job->context;
    const plan_expr *one = plan_new_integer(context, 1);
    const plan_expr *anchor = new_printed_column(state, one);
    block *row = new_block(state);
    define_column(state, row, anchor, one);
    row->wrapped_as = add_source(state, target, "anchor");
    row->wrapped_as->inner = row;
    const plan_agg *call = plan_as_agg(value);
    return plan_new_agg(
        context, call->function, call->arguments, call->distinct,
        call->filter ? all_of(state->job, two_exprs(state->job, anchor, call->filter)) : anchor);
}

static block *add_distinct(printer *state, block *target, plan_expr_list keys)
{
    if (target->order.count)
        target = wrap_sorted(state, target);
    if (target->set_operation || target->required.count || target->is_distinct ||
        has_limit(target) || (target->is_grouped && target->keys.count == 0))
        target = wrap(state, target);
    target->is_distinct = true;
    target->required = keys;
    return target;
}

/* Over no rows a bare column must be NULL, which an expression that was merged in need not be. */
static bool computes_bare_column(printer *state, block *target, plan_expr_list values)
{
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i]->kind == PLAN_BARE &&
            site_of(state, origin_of(state, target, operand_of(values.items[i], 0)))->value)
            return true;
    return false;
}

static block *add_aggregate(printer *state, block *target, const plan_aggregate *node)
{
    if (node->keys.count && node->aggregates.count == 0)
        return add_distinct(state, target, node->keys);
    const plan_expr_list values = values_of(state, node->aggregates);
    const usage keys = usage_of(state, target, node->keys);
    if (target->order.count || (!node->keys.count && computes_bare_column(state, target, values)))
        target = wrap_sorted(state, target);
    else if (!is_plain(target) || keys.reads_costly || keys.reads_outer ||
             must_wrap_for(usage_of(state, target, values)))
        target = wrap(state, target);
    expr_vector extremes = {0};
    bool has_bare = false;
    for (size_t i = 0; i < values.count; i++) {
        const plan_expr *column = defined_column(node->aggregates.items[i]);
        const plan_expr *value = values.items[i];
        has_bare = has_bare || value->kind == PLAN_BARE;
        if (is_extreme(value))
            push_expr(state->job, &extremes, column);
        define_column(state, target, column,
                      value->kind == PLAN_BARE ? operand_of(value, 0)
                                               : anchored(state, target, value));
    }
    target->is_grouped = true;
    target->keys = node->keys;
    target->required = has_bare ? EXPRS(extremes) : NO_EXPRS;
    return target;
}

static block *add_window(printer *state, block *target, const plan_window *node)
{
    expr_vector read = {0};
    push_exprs(state->job, &read, values_of(state, node->functions));
    push_exprs(state->job, &read, node->partition);
    push_exprs(state->job, &read, key_columns(state, node->order));
    const usage used = usage_of(state, target, EXPRS(read));
    if (target->order.count)
        target = wrap_sorted(state, target);
    else if (target->set_operation || target->is_distinct || has_limit(target) || used.has_window ||
             must_wrap_for(used))
        target = wrap(state, target);
    for (size_t i = 0; i < node->functions.count; i++) {
        const plan_expr *column = defined_column(node->functions.items[i]);
        define_column(state, target, column, defined_value(node->functions.items[i]));
        site_of(state, column)->window = node;
        site_of(state, column)->usage.reads_outer |= used.reads_outer;
    }
    target->has_windows = true;
    return target;
}

static block *add_top_per_partition(printer *state, block *target,
                                    const plan_top_per_partition *node)
{
    pat_context *context = state->job->context;
    const char *function = plan_ranking_type.enumeration->members[node->ranking];
    const plan_definition *rank = plan_new_define(
        context, node->column, plan_new_over(context, span_of(function), NO_EXPRS, NULL, NULL));
    const plan_rel *window = plan_new_window(context, node->source, node->partition, node->order,
                                             plan_definition_list_copy(context, &rank, 1));
    return add_filter(state, add_window(state, target, plan_as_window(window)),
                      plan_new_le(context, node->column, plan_new_integer(context, node->count)));
}

/* ORDER BY and GROUP BY cannot read the columns of outer queries. */
static block *add_order(printer *state, block *target, plan_sort_key_list order)
{
    target->order.count = has_limit(target) ? target->order.count : 0;
    if (has_limit(target) || usage_of(state, target, key_columns(state, order)).reads_outer)
        target = wrap(state, target);
    target->order = order;
    return target;
}

static block *add_slice(printer *state, block *target, const plan_slice *slice)
{
    if (has_limit(target))
        target = wrap(state, target);
    target->slice = slice;
    return target;
}

static block *add_limit(printer *state, block *target, int64_t count)
{
    if (target->slice)
        target = wrap(state, target);
    if (!target->limit.present || count < target->limit.value)
        target->limit = pat_int_optional_of(count);
    return target;
}

static block *add_offset(printer *state, block *target, int64_t count)
{
    if (target->slice || count > INT64_MAX - target->offset)
        target = wrap(state, target);
    target->offset += count;
    if (target->limit.present)
        target->limit.value = target->limit.value > count ? target->limit.value - count : 0;
    return target;
}

static block *add_operator(printer *state, block *target, const plan_rel *node)
{
    switch (node->kind) {
    case PLAN_FILTER:
        return add_filter(state, target, plan_as_filter(node)->predicate);
    case PLAN_PROJECT:
        return add_computed(state, target, plan_as_project(node)->computed);
    case PLAN_AGGREGATE:
        return add_aggregate(state, target, plan_as_aggregate(node));
    case PLAN_WINDOW:
        return add_window(state, target, plan_as_window(node));
    case PLAN_TOP_PER_PARTITION:
        return add_top_per_partition(state, target, plan_as_top_per_partition(node));
    case PLAN_ORDER_BY:
        return add_order(state, target, plan_as_order_by(node)->order);
    case PLAN_TOP_N:
        return add_limit(state, add_order(state, target, plan_as_top_n(node)->order),
                         plan_as_top_n(node)->count);
    case PLAN_LIMIT:
        return add_limit(state, target, plan_as_limit(node)->count);
    case PLAN_OFFSET:
        return add_offset(state, target, plan_as_offset(node)->count);
    case PLAN_SLICE:
        return add_slice(state, target, plan_as_slice(node));
    case PLAN_TABLE_CALL:
        return add_table_call(state, target, plan_as_table_call(node));
    default:
        return target;
    }
}

block *build_block(printer *state, const plan_rel *node)
{
    if (source_of(node))
        return add_operator(state, build_block(state, printed_input(state->job, node)), node);
    switch (node->kind) {
    case PLAN_SCAN:
        return build_scan(state, plan_as_scan(node));
    case PLAN_HINTED_SCAN:
        return build_hinted_scan(state, plan_as_hinted_scan(node));
    case PLAN_OPAQUE:
        return build_opaque(state, plan_as_opaque(node));
    case PLAN_VALUES:
        return build_values(state, plan_as_values(node));
    case PLAN_JOIN:
        return build_join(state, plan_as_join(node));
    case PLAN_CTE:
        return build_cte(state, plan_as_cte(node));
    case PLAN_CTE_SCAN:
        return build_cte_scan(state, plan_as_cte_scan(node));
    case PLAN_RECURSIVE:
        return build_recursive(state, plan_as_recursive(node));
    case PLAN_VIEW:
        fail_job(state->job, "the view `%.*s` has not been expanded",
                 SPAN(plan_as_view(node)->name));
    default:
        return build_set_operation(state, node);
    }
}
