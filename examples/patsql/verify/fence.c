/* Takes a plan, and yields one with a LIMIT above each operator, if it has a call that may raise.
 * SQLite neither flattens such a subquery nor pushes terms into it. */
#include "verify/fence.h"

#include "core/nodes.h"
#include "pat/walk.h"

static const pat_node *note_call(pat_walk *walk, const pat_node *node, void *found)
{
    (void)walk;
    *(bool *)found |= ((const plan_expr *)node)->kind == PLAN_CALL;
    return node;
}

static bool has_call(patsql_job *job, const plan_rel *plan)
{
    bool found = false;
    const pat_walker walker = {.enter = note_call, .state = &found, .only = &plan_expr_type};
    pat_walk_tree(job->context, &walker, &plan_rel_type, (const pat_node *)plan, NULL);
    return found;
}

/* A term that is always `outcome`, and for which SQLite must have all the columns. */
static const plan_expr *reading(patsql_job *job, plan_expr_list columns, bool outcome)
{
    pat_context *context = job->context;
    return (outcome ? plan_new_ge : plan_new_lt)(
        context, plan_new_is_true(context, plan_new_or(context, columns)),
        plan_new_integer(context, 0));
}

/* SQLite evaluates the condition of a CASE from left to right, once it has all its columns. */
static const plan_expr *as_one_term(patsql_job *job, const plan_expr *condition,
                                    plan_expr_list columns)
{
    pat_context *context = job->context;
    const plan_arm *holds = plan_new_when(context, condition, plan_new_integer(context, 1));
    return plan_new_case(context, plan_arm_list_copy(context, &holds, 1),
                         reading(job, columns, false));
}

static const plan_rel *with_one_term(patsql_job *job, const plan_rel *plan)
{
    if (plan->kind == PLAN_FILTER) {
        const plan_filter *filter = plan_as_filter(plan);
        return plan_new_filter(
            job->context, filter->source,
            as_one_term(job, filter->predicate, outputs_of(job, filter->source)));
    }
    if (plan->kind != PLAN_JOIN)
        return plan;
    const plan_join *join = plan_as_join(plan);
    expr_vector both = {0};
    push_exprs(job, &both, outputs_of(job, join->left));
    push_exprs(job, &both, outputs_of(job, join->right));
    /* If SQLite read an empty right input first, it would never read the left. */
    const plan_join_kind kind = join->kind == PLAN_INNER ? PLAN_CROSS : join->kind;
    return plan_new_join(job->context, kind, join->left, join->right,
                         as_one_term(job, join->on, EXPRS(both)));
}

/* A term can wait for an input only by reading one of its columns. */
static const plan_rel *with_some_column(patsql_job *job, const plan_rel *plan)
{
    if (outputs_of(job, plan).count > 0)
        return plan;
    pat_context *context = job->context;
    const plan_expr *column =
        plan_new_col(context, new_id(job, (column_info){0}), PLAN_INTEGERS, PLAN_BINARY);
    const plan_definition *one = plan_new_define(context, column, plan_new_integer(context, 1));
    return plan_new_project(context, plan, NO_EXPRS, plan_definition_list_copy(context, &one, 1));
}

/* The filter has every column computed, whether or not anything else reads it. */
static const plan_rel *with_fence(patsql_job *job, const plan_rel *plan)
{
    if (plan->kind == PLAN_QUERY)
        return plan;
    plan = plan_new_limit(job->context, with_some_column(job, with_one_term(job, plan)), INT32_MAX);
    return plan_new_filter(job->context, plan, reading(job, outputs_of(job, plan), true));
}

/* An empty OR prints as a bare 0, for which SQLite's parser would drop the AND around it. */
static const pat_node *fence_node(pat_walk *walk, const pat_node *node, void *state)
{
    patsql_job *job = state;
    const pat_type *tree = pat_walk_place(walk, 0).tree;
    if (tree == &plan_rel_type)
        return (const pat_node *)with_fence(job, (const plan_rel *)node);
    const plan_expr *value = (const plan_expr *)node;
    if (tree == &plan_expr_type && value->kind == PLAN_OR && plan_as_or(value)->terms.count == 0)
        return (const pat_node *)plan_new_integer(job->context, 0);
    return node;
}

const plan_rel *fenced(patsql_job *job, const plan_rel *plan)
{
    if (!has_call(job, plan))
        return plan;
    const pat_walker walker = {.leave = fence_node, .state = job};
    const pat_node *result = NULL;
    pat_walk_tree(job->context, &walker, &plan_rel_type, (const pat_node *)plan, &result);
    return (const plan_rel *)result;
}
