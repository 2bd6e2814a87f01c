/* Small questions about plan nodes, and lists of them, that several stages need. */
#ifndef PATSQL_CORE_NODES_H
#define PATSQL_CORE_NODES_H

#include "core/job.h"

typedef VECTOR(const plan_expr *) expr_vector;
typedef VECTOR(const plan_definition *) definition_vector;
typedef VECTOR(const plan_sort_key *) sort_key_vector;
typedef VECTOR(const plan_set_input *) branch_vector;

/* A vector as one of the generated list types, which borrows its items. */
#define LIST(type, vector) ((type){(vector).items, (vector).count})
#define EXPRS(vector) LIST(plan_expr_list, vector)
#define NO_EXPRS ((plan_expr_list){NULL, 0})
#define NO_CONSTRAINT ((pat_tuple_domain_optional){0})

void push_expr(patsql_job *job, expr_vector *vector, const plan_expr *item);
void push_exprs(patsql_job *job, expr_vector *vector, plan_expr_list items);
plan_expr_list one_expr(patsql_job *job, const plan_expr *item);
plan_expr_list two_exprs(patsql_job *job, const plan_expr *first, const plan_expr *second);

/* `and` and `or`, or the term itself if there is just one. */
const plan_expr *all_of(patsql_job *job, plan_expr_list terms);
const plan_expr *any_of(patsql_job *job, plan_expr_list terms);

/* Adds the terms of nested `and`s, without those that are the literal 1. */
void push_conjuncts(patsql_job *job, expr_vector *terms, const plan_expr *condition);

/* Records the order in which a condition tests its columns, which a tuple domain does not keep. */
void note_test_order(patsql_job *job, const plan_expr *condition);

/* A SELECT without FROM reads this. */
const plan_rel *one_empty_row(patsql_job *job);

/* A column of integers that no table has and that needs no name. */
static inline const plan_expr *new_integer_column(patsql_job *job)
{
    return plan_new_col(job->context, new_id(job, (column_info){0}), PLAN_INTEGERS, PLAN_BINARY);
}

static inline int64_t id_of(const plan_expr *column)
{
    return plan_as_col(column)->id;
}

static inline const plan_expr *defined_column(const plan_definition *definition)
{
    return plan_as_define(definition)->column;
}

static inline const plan_expr *defined_value(const plan_definition *definition)
{
    return plan_as_define(definition)->value;
}

/* The position of the column with that id, or `columns.count`. */
size_t position_of(plan_expr_list columns, int64_t id);

/* Marks the columns with a new mark, and returns it. */
uint64_t mark_columns(patsql_job *job, plan_expr_list columns);

/* A field that is known to hold an expression, such as an operand of any binary kind. */
const plan_expr *operand_of(const plan_expr *node, size_t field);

/* The plan in an `exists`, `scalar` or `in_query`; NULL for other kinds. */
const plan_rel *subquery_of(const plan_expr *node);

bool is_literal(const plan_expr *node);
bool same_expr(patsql_job *job, const plan_expr *node, const plan_expr *other);
plan_value_type value_type_of(patsql_job *job, const plan_expr *node);
plan_value_type either_type_of(patsql_job *job, plan_value_type type, plan_value_type other);

static inline bool may_be_text(plan_value_type type)
{
    return type == PLAN_TEXTS || type >= PLAN_ANYTHING;
}

/* The four set operations have the same fields. */
typedef struct {
    plan_rel_kind kind;
    plan_expr_list columns;
    plan_set_input_list branches;
} set_operation;

bool is_set_operation(const plan_rel *node);
set_operation as_set_operation(const plan_rel *node);
const plan_rel *new_set_operation(patsql_job *job, set_operation fields);

/* The input of an operator that has exactly one, or NULL. */
const plan_rel *source_of(const plan_rel *node);

plan_expr_list outputs_of(patsql_job *job, const plan_rel *node);

/* Calls `visit` on every expression in `root`, parents first and subqueries included. It returns
 * whether to go into that one's children. */
typedef bool (*expr_visit)(const plan_expr *node, void *state);
void visit_exprs(patsql_job *job, const plan_expr *root, expr_visit visit, void *state);

#endif
