/* Takes a FROM clause, and yields its joins while it brings their columns into scope. */
#include "bind/binder.h"

static visible_column *show(binder *state, const char *qualifier, const char *name, operand value)
{
    PUSH(state->job->arena, state->scope->columns,
         (visible_column){qualifier, name, .value = value, .merged = value});
    return &state->scope->columns.items[state->scope->columns.count - 1];
}

void add_table_column(binder *state, const char *qualifier, const table_column *base,
                      const plan_expr *column)
{
    const operand value = {column, base->affinity, .collation = base->collation,
                           .origin = COLLATION_OF_COLUMN};
    const table *owner = base->owner;
    if (base < owner->columns + owner->column_count) {
        visible_column *shown = show(state, qualifier, base->name, value);
        shown->is_hidden = base->hidden;
        if (base->unknown_collation)
            shown->refusal =
                formatted(state->job->arena, "the collation `%s`", base->unknown_collation);
    }
    if (base == owner->rowid) {
        visible_column *shown = show(state, qualifier, base->name, value);
        shown->is_hidden = shown->is_rowid = true;
    }
}

static const plan_rel *scan_table(binder *state, const table *source, const char *alias,
                                  bool with_rowid)
{
    const bool has_extra = with_rowid && source->rowid == source->columns + source->column_count;
    expr_vector columns = {0};
    for (size_t i = 0; i < source->column_count + has_extra; i++) {
        const table_column *base = &source->columns[i];
        const plan_expr *column = new_column(state, base->name, base->type, base->collation);
        info_of(state->job, id_of(column))->base = base;
        info_of(state->job, id_of(column))->table_alias = alias;
        add_table_column(state, alias, base, column);
        push_expr(state->job, &columns, column);
    }
    return plan_new_scan(state->context, span_of(source->name), EXPRS(columns), NO_CONSTRAINT);
}

/* As in SQLite, the second output of one name is called `name:1`. */
static const char *unique_name(binder *state, size_t first, const char *wanted)
{
    const char *name = wanted;
    unsigned repeats = 0;
    for (size_t i = first; i < state->scope->columns.count; i++)
        if (same_name(state->scope->columns.items[i].name, name))
            name = formatted(state->job->arena, "%s:%u", wanted, ++repeats);
    return name;
}

static const plan_rel *show_relation(binder *state, const char *qualifier, relation source)
{
    const size_t first = state->scope->columns.count;
    for (size_t i = 0; i < source.outputs.count; i++)
        show(state, qualifier, unique_name(state, first, source.outputs.items[i].name),
             as_column(source.outputs.items[i].value));
    return source.plan;
}

static const char *alias_or(binder *state, const PgQuery__Alias *alias, const char *name)
{
    if (alias && alias->n_colnames)
        refuse(state, place_of_name(state, alias->aliasname),
               "names of columns after a table's alias, which SQLite's SQL does not have");
    return alias ? name_for(state, alias->aliasname) : name;
}

static const plan_rel *bind_table(binder *state, const PgQuery__RangeVar *reference)
{
    const char *name = name_for(state, reference->relname);
    const char *alias = alias_or(state, reference->alias, name);
    const pat_string place = place_of_name(state, reference->relname);
    relation common;
    if (!*reference->schemaname && bind_common_table(state, name, place, &common))
        return show_relation(state, alias, common);
    const table *found = find_table(state->job->catalog, name);
    if (!found && catalog_trouble(state->job->catalog))
        fail_at(state->job, place, "cannot read `%s`: %s", name,
                catalog_trouble(state->job->catalog));
    if (!found)
        fail_at(state->job, place, "unknown table `%s`", name);
    /* A plan names a table without its schema, so it cannot read one that another hides. */
    const char *schema =
        *reference->schemaname ? name_for(state, reference->schemaname) : state->view_schema;
    if (schema && !same_name(schema, found->schema))
        fail_at(state->job, place, "cannot plan `%s.%s`: `%s` alone means `%s.%s`", schema, name,
                name, found->schema, name);
    if (found->is_view)
        return show_relation(state, alias, bind_view(state, found, place));
    return scan_table(state, found, alias, state->query->mentions_rowid);
}

/* A subquery in FROM sees the outer queries, but not the tables beside it. */
static const plan_rel *bind_derived_table(binder *state, const PgQuery__RangeSubselect *derived)
{
    scope *here = state->scope;
    state->scope = here->outer;
    const relation inner = bind_query(state, derived->subquery->select_stmt);
    state->scope = here;
    return show_relation(state, alias_or(state, derived->alias, ""), inner);
}

/* The columns of a join's two sides, as ranges of the scope. */
typedef struct {
    plan_join_kind kind;
    size_t left;
    size_t right;
    expr_vector terms;
} join_sides;

static visible_column *joinable(binder *state, size_t first, size_t end, const char *name)
{
    for (size_t i = first; i < end; i++) {
        visible_column *column = &state->scope->columns.items[i];
        if (!column->is_duplicate && !column->is_rowid && same_name(column->name, name))
            return column;
    }
    return NULL;
}

static void join_using(binder *state, join_sides *sides, const char *name, pat_string place)
{
    visible_column *left = joinable(state, sides->left, sides->right, name);
    visible_column *right = joinable(state, sides->right, state->scope->columns.count, name);
    if (!left || !right)
        fail_at(state->job, place, "the column `%s` is not on both sides of the join", name);
    push_expr(state->job, &sides->terms,
              compare(state, PLAN_EQ, left->merged, right->merged, place).expr);
    right->is_duplicate = true;
    if (sides->kind == PLAN_RIGHT)
        left->merged = right->merged;
    if (sides->kind == PLAN_FULL)
        left->merged = plain(plan_new_coalesce(
            state->context, two_exprs(state->job, left->merged.expr, right->merged.expr)));
}

static const plan_expr *bind_condition(binder *state, const PgQuery__JoinExpr *join,
                                       join_sides *sides)
{
    for (size_t i = 0; i < join->n_using_clause; i++)
        join_using(state, sides, name_in(state, join->using_clause[i]),
                   place_of_name(state, join->using_clause[i]->string->sval));
    for (size_t i = sides->right; join->is_natural && i < state->scope->columns.count; i++) {
        const visible_column *column = &state->scope->columns.items[i];
        const visible_column *other = joinable(state, sides->left, sides->right, column->name);
        if (other && !other->is_hidden && !column->is_hidden && !column->is_duplicate)
            join_using(state, sides, column->name, pat_string_of(NULL, 0));
    }
    if (join->quals && !IS(join->quals, SET_TO_DEFAULT)) {
        scope *here = state->scope;
        scope own = *here; /* within parentheses, the tables before them are out of reach */
        own.columns.items += sides->left;
        own.columns.count -= sides->left;
        state->scope = &own;
        push_expr(state->job, &sides->terms, bind_value(state, join->quals).expr);
        state->scope = here;
    }
    return sides->terms.count ? all_of(state->job, EXPRS(sides->terms))
                              : plan_new_integer(state->context, 1);
}

static plan_join_kind kind_of_join(const PgQuery__JoinExpr *join)
{
    switch (join->jointype) {
    case PG_QUERY__JOIN_TYPE__JOIN_LEFT:
        return PLAN_LEFT;
    case PG_QUERY__JOIN_TYPE__JOIN_RIGHT:
        return PLAN_RIGHT;
    case PG_QUERY__JOIN_TYPE__JOIN_FULL:
        return PLAN_FULL;
    default:
        return PLAN_INNER;
    }
}

static const plan_rel *bind_item(binder *state, const syntax *item);

static const plan_rel *bind_join(binder *state, const PgQuery__JoinExpr *join)
{
    join_sides sides = {kind_of_join(join), .left = state->scope->columns.count};
    const plan_rel *left = bind_item(state, join->larg);
    sides.right = state->scope->columns.count;
    const plan_rel *right = bind_item(state, join->rarg);
    const plan_expr *on = bind_condition(state, join, &sides);
    for (size_t i = sides.left; join->alias && i < state->scope->columns.count; i++)
        state->scope->columns.items[i].qualifier = alias_or(state, join->alias, "");
    return plan_new_join(state->context, sides.kind, left, right, on);
}

static const plan_rel *bind_item(binder *state, const syntax *item)
{
    if (IS(item, RANGE_VAR))
        return bind_table(state, item->range_var);
    if (IS(item, RANGE_SUBSELECT))
        return bind_derived_table(state, item->range_subselect);
    if (IS(item, JOIN_EXPR))
        return bind_join(state, item->join_expr);
    if (IS(item, RANGE_FUNCTION))
        item = item->range_function->functions[0]->list->items[0];
    refuse(state, place_of(state, item), "a table-valued function");
}

/* The skeleton has made a JOIN of every comma, so there is at most one item. */
const plan_rel *bind_from(binder *state, const select_syntax *select)
{
    if (select->n_from_clause > 1)
        refuse(state, place_of(state, select->from_clause[1]), "this FROM clause");
    return select->n_from_clause ? bind_item(state, select->from_clause[0])
                                 : one_empty_row(state->job);
}
