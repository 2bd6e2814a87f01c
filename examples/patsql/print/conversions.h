/* A plan's comparisons convert and collate only where they say so, and SQLite's do it by the form
 * of their operands. This yields operands in a form for which the two agree. */
#ifndef PATSQL_PRINT_CONVERSIONS_H
#define PATSQL_PRINT_CONVERSIONS_H

#include "core/nodes.h"

/* What printing needs to know of a whole plan. */
typedef struct survey survey;

survey *survey_plan(patsql_job *job, const plan_rel *plan);

/* Adds a set operation that was made after the survey. */
void survey_set_operation(survey *facts, const plan_rel *node);

bool has_full_join(const survey *facts);

/* Whether some `cte_scan` reads the column. */
bool is_origin(survey *facts, const plan_expr *column);

/* The results below are for printing only. In them `collate` may stand anywhere, and a call of
 * UNARY_PLUS, which changes no value, takes an expression's affinity away. */
#define UNARY_PLUS "+"

const plan_expr *without_affinity(survey *facts, const plan_expr *value);

/* A column to group or sort by. Its collation is said outright if the plan has any but binary. */
const plan_expr *as_key(survey *facts, const plan_expr *column);

/* A branch's columns as the items of its SELECT. With `strip`, none has an affinity; otherwise
 * those lose theirs on which the branches disagree, since SQLite's choice then varies. */
plan_expr_list branch_items(survey *facts, plan_expr_list set_columns, const plan_set_input *branch,
                            bool strip);

typedef enum {
    COMPARES_PAIRS, /* the first operand with each other one */
    COMPARES_LIST,  /* the same, but the others' affinities do not count */
    COMPARES_AS_IS  /* as min, max and nullif do, converting nothing */
} comparison_style;

plan_expr_list comparison_operands(survey *facts, plan_expr_list operands, comparison_style style);

#endif
