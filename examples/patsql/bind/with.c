/* Binds WITH. As in SQLite, the tables of one clause all see each other, RECURSIVE need not be
 * written, and a table that is never read is never bound. */
#include "bind/binder.h"

typedef enum { UNBOUND, BINDING, RECURRING, BOUND } progress;

typedef struct with_clause {
    binder around;                /* as it stood at the clause, with the clause's tables */
    VECTOR(common_table *) bound; /* each after those that it reads */
} with_clause;

struct common_table {
    const PgQuery__CommonTableExpr *syntax;
    const char *name;
    with_clause *clause;
    common_table *next;
    progress progress;
    int64_t id;
    relation rows;
    unsigned step_nesting; /* while RECURRING, where it may be read */
    size_t step_reads;
};

void open_with(binder *state, const PgQuery__WithClause *written)
{
    with_clause *clause = NEW(state->job->arena, with_clause, 1);
    for (size_t i = 0; i < written->n_ctes; i++) {
        const PgQuery__CommonTableExpr *definition = written->ctes[i]->common_table_expr;
        common_table *added = NEW(state->job->arena, common_table, 1);
        *added = (common_table){definition, name_for(state, definition->ctename), clause,
                                .next = state->common_tables};
        for (const common_table *other = added->next; other && other->clause == clause;
             other = other->next)
            if (same_name(other->name, added->name))
                fail_at(state->job, place_at(state, definition->location),
                        "WITH defines `%s` twice", added->name);
        state->common_tables = added;
    }
    clause->around = *state;
}

const plan_rel *close_with(binder *state, const common_table *outer, const plan_rel *body)
{
    if (state->common_tables == outer)
        return body;
    const with_clause *clause = state->common_tables->clause;
    for (size_t i = clause->bound.count; i-- > 0;) {
        const common_table *defined = clause->bound.items[i];
        const bool materialized =
            defined->syntax->ctematerialized == PG_QUERY__CTEMATERIALIZE__CTEMaterializeAlways;
        body = plan_new_cte(state->context, defined->id, defined->rows.plan, body, materialized);
    }
    while (state->common_tables != outer)
        state->common_tables = state->common_tables->next;
    return body;
}

static bool reads_table(binder *state, const syntax *item, const char *name)
{
    for (; IS(item, JOIN_EXPR); item = item->join_expr->larg)
        if (reads_table(state, item->join_expr->rarg, name))
            return true;
    return IS(item, RANGE_VAR) && !*item->range_var->schemaname &&
           same_name(name_for(state, item->range_var->relname), name);
}

/* The terms before the recursive ones, which come last and read the table in their own FROM. */
static size_t count_seed_terms(binder *state, term_vector terms, const char *name)
{
    const plan_rel_kind kind = terms.items[terms.count - 1].joined_by;
    size_t count = terms.count;
    for (; count > 1 && (kind == PLAN_UNION || kind == PLAN_UNION_ALL); count--) {
        const select_syntax *select = terms.items[count - 1].select;
        if (terms.items[count - 1].joined_by != kind || !select->n_from_clause ||
            !reads_table(state, select->from_clause[0], name))
            break;
    }
    return count;
}

static output_vector named_outputs(binder *state, const common_table *defined,
                                   output_vector outputs)
{
    const size_t count = defined->syntax->n_aliascolnames;
    if (count && count != outputs.count)
        fail_at(state->job, place_at(state, defined->syntax->location),
                "`%s` names %zu columns, and its query has %zu", defined->name, count,
                outputs.count);
    output_vector named = {0};
    for (size_t i = 0; i < outputs.count; i++) {
        PUSH(state->job->arena, named, outputs.items[i]);
        if (count)
            named.items[i].name = name_in(state, defined->syntax->aliascolnames[i]);
    }
    return named;
}

/* Returns whether a step yields values that the table's columns had no room for. */
static bool widen(binder *state, output_vector outputs, relation step)
{
    bool widened = false;
    for (size_t i = 0; i < outputs.count; i++) {
        const plan_col *column = plan_as_col(outputs.items[i].value.expr);
        const plan_value_type type = either_type_of(
            state->job, column->type, plan_as_col(step.outputs.items[i].value.expr)->type);
        widened = widened || type != column->type;
        outputs.items[i].value.expr =
            plan_new_col(state->context, column->id, type, column->collation);
    }
    return widened;
}

/* Binds the steps again for as long as the types of the columns grow. */
static branch_vector bind_steps(binder *state, common_table *defined, term_vector terms,
                                size_t first, relation *parts)
{
    for (bool widened = true; widened;) {
        widened = false;
        for (size_t i = first; i < terms.count; i++) {
            defined->step_reads = 0;
            parts[i] = bind_select(state, terms.items[i].select, false);
            require_same_width(state, terms.items[i].select, parts[0], parts[i]);
            widened = widen(state, defined->rows.outputs, parts[i]) || widened;
        }
    }
    branch_vector steps = {0};
    for (size_t i = first; i < terms.count; i++)
        PUSH(state->job->arena, steps, as_branch(state, parts[i]));
    return steps;
}

static void bind_recursion(binder *state, common_table *defined, term_vector terms,
                           size_t seed_count)
{
    const select_syntax *select = defined->syntax->ctequery->select_stmt;
    const pat_string place = place_at(state, defined->syntax->location);
    relation *parts = NEW(state->job->arena, relation, terms.count);
    const relation seed =
        bind_terms(state, select, (term_vector){terms.items, seed_count, 0}, parts);
    defined->rows.outputs = renewed_outputs(state, named_outputs(state, defined, seed.outputs));
    for (size_t i = 0; i < seed.outputs.count; i++)
        defined->rows.outputs.items[i].value.is_mixed = true;
    defined->id = new_id(state->job, (column_info){.name = defined->name, .depth = state->depth});
    defined->progress = RECURRING;
    defined->step_nesting = state->nesting;
    const branch_vector steps = bind_steps(state, defined, terms, seed_count, parts);
    relation queue = {one_empty_row(state->job), defined->rows.outputs};
    const plan_sort_key_list order = bind_compound_order(state, select, parts, terms.count, &queue);
    const row_window rows = bind_limit(state, select);
    pat_int_optional count = rows.count;
    count.present =
        count.present && !__builtin_add_overflow(count.value, rows.offset, &count.value);
    if (queue.plan->kind != PLAN_VALUES)
        refuse(state, place, "COLLATE in the ORDER BY of a recursive table");
    defined->rows.plan =
        plan_new_recursive(state->context, defined->id, output_columns(state, queue.outputs),
                           as_branch(state, seed), LIST(plan_set_input_list, steps), order,
                           terms.items[terms.count - 1].joined_by == PLAN_UNION, count);
    if (rows.offset)
        defined->rows.plan = plan_new_offset(state->context, defined->rows.plan, rows.offset);
}

static void bind_definition(binder *state, common_table *defined)
{
    const select_syntax *select = defined->syntax->ctequery->select_stmt;
    if (!IS(defined->syntax->ctequery, SELECT_STMT))
        refuse(state, place_at(state, defined->syntax->location),
               "a common table that is no query");
    defined->progress = BINDING;
    const term_vector terms = compound_terms(state, select);
    const size_t seed_count = count_seed_terms(state, terms, defined->name);
    if (seed_count == terms.count) {
        defined->rows = bind_query(state, select);
        defined->rows.outputs = named_outputs(state, defined, defined->rows.outputs);
    } else {
        const common_table *outer = state->common_tables;
        if (select->with_clause)
            open_with(state, select->with_clause);
        enter_query(state);
        bind_recursion(state, defined, terms, seed_count);
        defined->rows.plan = close_with(state, outer, defined->rows.plan);
    }
    defined->id = new_id(state->job, (column_info){.name = defined->name, .depth = state->depth});
    defined->progress = BOUND;
    PUSH(state->job->arena, defined->clause->bound, defined);
}

bool bind_common_table(binder *state, const char *name, pat_string place, relation *result)
{
    common_table *found = state->common_tables;
    while (found && !same_name(found->name, name))
        found = found->next;
    if (!found)
        return false;
    if (found->progress == BINDING)
        fail_at(state->job, place, "`%s` is defined in terms of itself", name);
    if (found->progress == RECURRING &&
        (found->step_nesting != state->nesting || found->step_reads++ > 0))
        fail_at(state->job, place, "a recursive step must read `%s` once, in its own FROM", name);
    if (found->progress == UNBOUND) {
        binder at_clause = found->clause->around;
        at_clause.nesting = state->nesting;
        at_clause.reads = state->reads;
        bind_definition(&at_clause, found);
        state->reads = at_clause.reads;
    }
    result->outputs = renewed_outputs(state, found->rows.outputs);
    result->plan =
        plan_new_cte_scan(state->context, found->id, output_columns(state, result->outputs),
                          output_columns(state, found->rows.outputs));
    return true;
}
