/* Takes a SELECT whose expressions are bound over its rows, and yields its `aggregate` and `window`
 * operators, with those expressions restated over the groups. */
#include "bind/binder.h"

#include "pat/walk.h"

typedef struct {
    binder *binder;
    uint64_t source_mark; /* on the columns of the rows that are grouped */
    operand_vector keys;
    expr_vector key_columns;
    definition_vector bare;
} grouping;

static const plan_expr *bare_column(grouping *groups, const plan_expr *column)
{
    patsql_job *job = groups->binder->job;
    for (size_t i = 0; i < groups->bare.count; i++)
        if (id_of(plan_as_bare(defined_value(groups->bare.items[i]))->column) == id_of(column))
            return defined_column(groups->bare.items[i]);
    const column_info *source = info_of(job, id_of(column));
    const int64_t id = new_id(job, (column_info){.name = source->name, .depth = source->depth});
    const plan_expr *copy =
        plan_new_col(job->context, id, plan_as_col(column)->type, plan_as_col(column)->collation);
    PUSH(job->arena, groups->bare,
         plan_new_define(job->context, copy, plan_new_bare(job->context, column)));
    return copy;
}

static bool is_from_column(const grouping *groups, const plan_expr *node)
{
    return info_of(groups->binder->job, id_of(node))->mark == groups->source_mark;
}

static const pat_node *regroup_node(pat_walk *walk, const pat_node *visited, void *state)
{
    grouping *groups = state;
    const plan_expr *node = (const plan_expr *)visited;
    if (is_literal(node) || (node->kind == PLAN_COL && !is_from_column(groups, node)))
        return visited;
    for (size_t i = 0; i < groups->keys.count; i++) {
        if (same_expr(groups->binder->job, groups->keys.items[i].expr, node)) {
            pat_walk_skip(walk);
            return (const pat_node *)groups->key_columns.items[i];
        }
    }
    return node->kind == PLAN_COL ? (const pat_node *)bare_column(groups, node) : visited;
}

/* Puts a key's column in place of its expression, and makes the other columns bare. */
static void regroup(grouping *groups, const plan_expr **value)
{
    const pat_walker walker = {.enter = regroup_node, .state = groups, .only = &plan_expr_type};
    const pat_node *result = NULL;
    pat_walk_tree(groups->binder->context, &walker, &plan_expr_type, (const pat_node *)*value,
                  &result);
    fail_if_stopped(groups->binder->job);
    *value = (const plan_expr *)result;
}

static void regroup_order(grouping *groups, ordering_vector *order)
{
    for (size_t i = 0; i < order->count; i++)
        regroup(groups, &order->items[i].value.expr);
}

static void regroup_select(grouping *groups, scope *select)
{
    for (size_t i = 0; i < select->aliases.count; i++)
        regroup(groups, &select->aliases.items[i].value.expr);
    for (size_t i = 0; i < select->windows.count; i++) {
        window_call *call = &select->windows.items[i];
        regroup(groups, &call->function);
        regroup_order(groups, &call->order);
        for (size_t key = 0; key < call->partition.count; key++)
            regroup(groups, &call->partition.items[key].expr);
    }
}

const plan_rel *bind_grouping(binder *state, const plan_rel *source, ordering_vector *order,
                              operand_vector keys, const plan_expr *having)
{
    grouping groups = {state, mark_columns(state->job, outputs_of(state->job, source)),
                       .keys = keys};
    projection computed_keys = {0};
    for (size_t i = 0; i < keys.count; i++)
        push_expr(state->job, &groups.key_columns,
                  column_for(state, &computed_keys, keys.items[i]));
    regroup_select(&groups, state->scope);
    regroup_order(&groups, order);
    if (having)
        regroup(&groups, &having);
    definition_vector aggregates = state->scope->aggregates;
    for (size_t i = 0; i < groups.bare.count; i++)
        PUSH(state->job->arena, aggregates, groups.bare.items[i]);
    const plan_rel *grouped = plan_new_aggregate(
        state->context, extend(state, source, &computed_keys),
        distinct_columns(state, EXPRS(groups.key_columns)), LIST(plan_definition_list, aggregates));
    return having ? plan_new_filter(state->context, grouped, having) : grouped;
}

typedef struct {
    plan_expr_list partition;
    plan_sort_key_list order;
    definition_vector functions;
} window_group;

static bool same_window(const window_group *group, const window_group *other)
{
    bool same = group->partition.count == other->partition.count &&
                group->order.count == other->order.count;
    for (size_t i = 0; same && i < group->partition.count; i++)
        same = id_of(group->partition.items[i]) == id_of(other->partition.items[i]);
    for (size_t i = 0; same && i < group->order.count; i++) {
        const plan_key *key = plan_as_key(group->order.items[i]);
        const plan_key *other_key = plan_as_key(other->order.items[i]);
        same = id_of(key->column) == id_of(other_key->column) &&
               key->descending == other_key->descending && key->nulls_high == other_key->nulls_high;
    }
    return same;
}

static window_group window_of(binder *state, projection *keys, const window_call *call)
{
    expr_vector partition = {0};
    for (size_t i = 0; i < call->partition.count; i++)
        push_expr(state->job, &partition, column_for(state, keys, call->partition.items[i]));
    return (window_group){distinct_columns(state, EXPRS(partition)),
                          .order = sort_keys_for(state, keys, call->order)};
}

const plan_rel *add_windows(binder *state, const plan_rel *source)
{
    VECTOR(window_group) groups = {0};
    projection keys = {0};
    for (size_t i = 0; i < state->scope->windows.count; i++) {
        const window_call *call = &state->scope->windows.items[i];
        const window_group wanted = window_of(state, &keys, call);
        size_t at = 0;
        while (at < groups.count && !same_window(&groups.items[at], &wanted))
            at++;
        if (at == groups.count)
            PUSH(state->job->arena, groups, wanted);
        PUSH(state->job->arena, groups.items[at].functions,
             plan_new_define(state->context, call->column, call->function));
    }
    source = extend(state, source, &keys);
    for (size_t i = 0; i < groups.count; i++)
        source = plan_new_window(state->context, source, groups.items[i].partition,
                                 groups.items[i].order,
                                 LIST(plan_definition_list, groups.items[i].functions));
    return source;
}
