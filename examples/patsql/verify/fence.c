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

/* The plan, with 1 in one more column. */
static const plan_rel *marked(patsql_job *job, const plan_rel *plan, const plan_expr *marker)
{
    pat_context *context = job->context;
    const plan_definition *one = plan_new_define(context, marker, plan_new_integer(context, 1));
    return plan_new_project(context, plan, outputs_of(job, plan),
                            plan_definition_list_copy(context, &one, 1));
}

/* SQLite ends an inner join as soon as it finds either input empty. It reads all the left rows of a
 * left join. */
static const plan_rel *reading_all_left_rows(patsql_job *job, const plan_join *join,
                                             const plan_expr *on)
{
    pat_context *context = job->context;
    const plan_expr *matched = new_integer_column(job);
    const plan_rel *padded =
        plan_new_join(context, PLAN_LEFT, join->left, marked(job, join->right, matched), on);
    return plan_new_filter(context, plan_new_limit(context, padded, INT32_MAX), matched);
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
    const plan_expr *on = as_one_term(job, join->on, EXPRS(both));
    return join->kind == PLAN_INNER || join->kind == PLAN_CROSS
               ? reading_all_left_rows(job, join, on)
               : plan_new_join(job->context, join->kind, join->left, join->right, on);
}

/* The filter has every column computed, whether or not anything else reads it. */
static const plan_rel *with_fence(patsql_job *job, const plan_rel *plan)
{
    if (plan->kind == PLAN_QUERY)
        return plan;
    plan = with_one_term(job, plan);
    /* A term can wait for an input only by reading one of its columns. */
    if (outputs_of(job, plan).count == 0)
        plan = marked(job, plan, new_integer_column(job));
    plan = plan_new_limit(job->context, plan, INT32_MAX);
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
