/* Takes a plan, and yields one that breaks ties by the SQL functions `shuffle` and `pick`. */
#include "verify/shuffle.h"

#include "core/nodes.h"
#include "pat/walk.h"

/* The operator from which the plan's rows have their order, if any does. */
static const plan_rel *origin_of_order(const plan_rel *plan)
{
    while (plan->kind == PLAN_QUERY || plan->kind == PLAN_FILTER || plan->kind == PLAN_PROJECT ||
           plan->kind == PLAN_LIMIT || plan->kind == PLAN_OFFSET || plan->kind == PLAN_CTE)
        plan = plan->kind == PLAN_CTE ? plan_as_cte(plan)->body : source_of(plan);
    return plan;
}

plan_sort_key_list promised_order(const plan_rel *plan)
{
    plan = origin_of_order(plan);
    if (plan->kind == PLAN_TOP_N)
        return plan_as_top_n(plan)->order;
    return plan->kind == PLAN_ORDER_BY ? plan_as_order_by(plan)->order : (plan_sort_key_list){0};
}

/* Adds a random column to `*source`, and returns `order` with that as its last key. */
static plan_sort_key_list with_random_key(patsql_job *job, const plan_rel **source,
                                          plan_sort_key_list order)
{
    pat_context *context = job->context;
    const plan_expr_list outputs = outputs_of(job, *source);
    const plan_expr *column = new_integer_column(job);
    const plan_definition *definition = plan_new_define(
        context, column, plan_new_volatile_call(context, PAT_STRING("shuffle"), outputs));
    *source = plan_new_project(context, *source, outputs,
                               plan_definition_list_copy(context, &definition, 1));
    sort_key_vector keys = {0};
    for (size_t i = 0; i < order.count; i++)
        PUSH(job->arena, keys, order.items[i]);
    PUSH(job->arena, keys, plan_new_key(context, column, false, false));
    return LIST(plan_sort_key_list, keys);
}

static const plan_rel *sorted_totally(patsql_job *job, const plan_rel *source,
                                      plan_sort_key_list order)
{
    order = with_random_key(job, &source, order);
    return plan_new_order_by(job->context, source, order);
}

/* A sort below has been made total already. */
static const plan_rel *in_some_order(patsql_job *job, const plan_rel *plan)
{
    return promised_order(plan).count ? plan : sorted_totally(job, plan, (plan_sort_key_list){0});
}

/* A window for each function, since the others must still see their peers. */
static const plan_rel *shuffled_window(patsql_job *job, const plan_window *window)
{
    const plan_rel *plan = window->source;
    for (size_t i = 0; i < window->functions.count; i++) {
        const plan_over *over = plan_as_over(defined_value(window->functions.items[i]));
        const plan_sort_key_list order = span_is(over->function, "row_number")
                                             ? with_random_key(job, &plan, window->order)
                                             : window->order;
        plan = plan_new_window(job->context, plan, window->partition, order,
                               (plan_definition_list){&window->functions.items[i], 1});
    }
    return plan;
}

static const plan_expr *any_value_of(patsql_job *job, const plan_expr *column)
{
    return plan_new_agg(job->context, PAT_STRING("pick"), one_expr(job, column), false, NULL);
}

typedef struct {
    const plan_expr *old;
    const plan_expr *renamed;
} renaming;

static const pat_node *rename_column(pat_walk *walk, const pat_node *node, void *state)
{
    (void)walk;
    const renaming *names = state;
    const plan_expr *value = (const plan_expr *)node;
    return value->kind == PLAN_COL && id_of(value) == id_of(names->old)
               ? (const pat_node *)names->renamed
               : node;
}

/* Any of a group's spellings may stand for it. So `key` gets a new id, and its old one is picked.
 */
static const plan_rel *with_picked_key(patsql_job *job, const plan_rel *plan, const plan_expr *key)
{
    pat_context *context = job->context;
    renaming names = {key, plan_new_col(context, new_id(job, *info_of(job, id_of(key))),
                                        plan_as_col(key)->type, plan_as_col(key)->collation)};
    const pat_walker walker = {.leave = rename_column, .state = &names, .only = &plan_expr_type};
    const pat_node *renamed = NULL;
    pat_walk_tree(context, &walker, &plan_rel_type, (const pat_node *)plan, &renamed);
    const plan_aggregate *groups = plan_as_aggregate((const plan_rel *)renamed);
    definition_vector aggregates = {0};
    for (size_t i = 0; i < groups->aggregates.count; i++)
        PUSH(job->arena, aggregates, groups->aggregates.items[i]);
    PUSH(job->arena, aggregates, plan_new_define(context, key, any_value_of(job, names.renamed)));
    return plan_new_aggregate(context, groups->source, groups->keys,
                              LIST(plan_definition_list, aggregates));
}

static const plan_rel *shuffled_grouping(patsql_job *job, const plan_rel *plan)
{
    const plan_expr_list keys = plan_as_aggregate(plan)->keys;
    for (size_t i = 0; i < keys.count; i++)
        if (plan_as_col(keys.items[i])->collation != PLAN_BINARY)
            plan = with_picked_key(job, plan, keys.items[i]);
    return plan;
}

static bool merges_spellings(const plan_rel *plan)
{
    const plan_expr_list columns = is_set_operation(plan) && plan->kind != PLAN_UNION_ALL
                                       ? as_set_operation(plan).columns
                                       : NO_EXPRS;
    for (size_t i = 0; i < columns.count; i++)
        if (plan_as_col(columns.items[i])->collation != PLAN_BINARY)
            return true;
    return false;
}

static const plan_rel *shuffled_operator(patsql_job *job, const plan_rel *plan)
{
    pat_context *context = job->context;
    const plan_rel *source = source_of(plan);
    switch (plan->kind) {
    case PLAN_ORDER_BY:
        return sorted_totally(job, source, plan_as_order_by(plan)->order);
    case PLAN_TOP_N:
        return plan_new_limit(context, sorted_totally(job, source, plan_as_top_n(plan)->order),
                              plan_as_top_n(plan)->count);
    case PLAN_LIMIT:
        return plan_new_limit(context, in_some_order(job, source), plan_as_limit(plan)->count);
    case PLAN_OFFSET:
        return plan_new_offset(context, in_some_order(job, source), plan_as_offset(plan)->count);
    case PLAN_AGGREGATE:
        return shuffled_grouping(job, plan);
    case PLAN_WINDOW:
        return shuffled_window(job, plan_as_window(plan));
    case PLAN_TOP_PER_PARTITION: {
        const plan_top_per_partition *top = plan_as_top_per_partition(plan);
        if (top->ranking != PLAN_ROW_NUMBER)
            return plan;
        const plan_sort_key_list order = with_random_key(job, &source, top->order);
        return plan_new_top_per_partition(context, source, top->partition, order, top->ranking,
                                          top->column, top->count);
    }
    default:
        return plan;
    }
}

static const plan_expr *shuffled_value(patsql_job *job, const plan_expr *value)
{
    if (value->kind == PLAN_BARE)
        return any_value_of(job, plan_as_bare(value)->column);
    if (value->kind != PLAN_SCALAR)
        return value;
    return plan_new_scalar(job->context, in_some_order(job, plan_as_scalar(value)->query),
                           plan_as_scalar(value)->column);
}

typedef struct {
    patsql_job *job;
    bool is_complete;
} shuffling;

static const pat_node *shuffle_node(pat_walk *walk, const pat_node *node, void *state)
{
    shuffling *work = state;
    const pat_type *tree = pat_walk_place(walk, 0).tree;
    if (tree == &plan_expr_type)
        return (const pat_node *)shuffled_value(work->job, (const plan_expr *)node);
    if (tree != &plan_rel_type)
        return node;
    work->is_complete = work->is_complete && !merges_spellings((const plan_rel *)node);
    return (const pat_node *)shuffled_operator(work->job, (const plan_rel *)node);
}

const plan_rel *shuffled(patsql_job *job, const plan_rel *plan)
{
    shuffling work = {job, true};
    const pat_walker walker = {.leave = shuffle_node, .state = &work};
    const pat_node *result = NULL;
    pat_walk_tree(job->context, &walker, &plan_rel_type, (const pat_node *)plan, &result);
    return work.is_complete ? (const plan_rel *)result : NULL;
}
