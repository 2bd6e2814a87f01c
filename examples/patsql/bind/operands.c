/* Follows affinity and collation through expressions, and spells them out where values meet. */
#include "bind/binder.h"

/* Aliases and views multiply what the text holds, so the plan needs a limit of its own. */
enum { MAX_COLUMNS = 2000000 };

operand plain(const plan_expr *expr)
{
    return (operand){.expr = expr};
}

/* A written COLLATE passes up through any operator. */
operand computed_from(const plan_expr *expr, const operand *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (inputs[i].origin == COLLATION_WRITTEN)
            return (operand){expr, .collation = inputs[i].collation, .origin = COLLATION_WRITTEN};
    return plain(expr);
}

/* What a subquery's output is to the query that has it in FROM. */
operand as_column(operand value)
{
    value.origin = COLLATION_OF_COLUMN;
    value.is_truth_word = false;
    return value;
}

const plan_expr *new_column(binder *state, const char *name, plan_value_type type,
                            plan_collation collation)
{
    const int64_t id = new_id(state->job, (column_info){.name = name, .depth = state->depth});
    if (id > MAX_COLUMNS)
        fail_job(state->job, "the plan would have more than %d columns", MAX_COLUMNS);
    return plan_new_col(state->context, id, type, collation);
}

const plan_expr *collated(binder *state, const plan_expr *value, plan_collation collation)
{
    return collation == PLAN_BINARY ? value : plan_new_collate(state->context, value, collation);
}

static const plan_expr *convert(binder *state, operand value, conversion applied)
{
    const affinity own = value.is_mixed ? AFFINITY_NONE : value.affinity;
    if (converts_nothing(state->job, applied, value.expr, own))
        return value.expr;
    return converted(state->job, applied, value.expr);
}

comparands prepare_comparison(binder *state, operand left, operand right)
{
    const conversion applied = conversion_between(left.affinity, right.affinity);
    const plan_collation collation = right.origin > left.origin ? right.collation : left.collation;
    return (comparands){collated(state, convert(state, left, applied), collation),
                        collated(state, convert(state, right, applied), collation)};
}

typedef struct {
    bool subquery;
    bool volatile_call;
} contents;

static bool note_contents(const plan_expr *node, void *state)
{
    contents *found = state;
    found->subquery = found->subquery || subquery_of(node);
    found->volatile_call = found->volatile_call || node->kind == PLAN_VOLATILE_CALL;
    return true;
}

static contents contents_of(const binder *state, const plan_expr *expr)
{
    contents found = {0};
    visit_exprs(state->job, expr, note_contents, &found);
    return found;
}

operand second_use(binder *state, operand value)
{
    enum { MAX_REPEATED_NODES = 1000000 };
    if (value.expr->size > MAX_REPEATED_NODES)
        fail_job(state->job, "an expression of more than %d nodes is used twice",
                 MAX_REPEATED_NODES);
    if (contents_of(state, value.expr).subquery)
        value.expr = (const plan_expr *)with_fresh_ids(
            state->job, &plan_expr_type, (const pat_node *)value.expr, state->depth + 1);
    return value;
}

void require_repeatable(binder *state, operand value, pat_string place)
{
    if (contents_of(state, value.expr).volatile_call)
        refuse(state, place, "a volatile function whose value is compared in several ways");
}
