/* Runs match steps and expressions on terms. Where the outcome depends on the input the run forks,
 * so it yields worlds, in the order of the search. A failure yields none. */
#ifndef PATC_ANALYSIS_WORLDS_H
#define PATC_ANALYSIS_WORLDS_H

#include "analysis/terms.h"
#include "match/steps.h"

/* The term of a variable, or what a step chose: a branch, an order, an end, or a value. A test of
 * several kinds records its subject. */
typedef struct assignment {
    const void *key;
    const term *value;
    const struct assignment *older;
} assignment;

typedef struct {
    const fact *box;
    const assignment *assigned;
    const term *value;    /* of the expression that was evaluated last */
    int64_t choice_count; /* of spreads whose end is unknown */
} world;
typedef VECTOR(world) world_list;

/* ---- search.c ---- */

/* NULL if `key` has none. */
const term *assigned_term(solver *self, const world *in, const void *key);
void assign_term(solver *self, world *in, const void *key, const term *value);

/* Gives up if there are too many. */
void add_world(solver *self, world_list *worlds, world added);

/* Lowered once. */
step_list steps_of_case(solver *self, const match_case *lowered);

/* The worlds in which the steps succeed on `subject`. If there are none and `last` is given, it
 * gets the step at which the last of them ended. */
world_list run_steps(solver *self, world start, step_list steps, const term *subject,
                     const step **last);

/* Adds the parts of `whole` that are in none of `removed`. */
void add_remainder(solver *self, world whole, world_list removed, world_list *out);

/* ---- evaluate.c ---- */

void evaluate_expr(solver *self, world in, const expr *evaluated, world_list *out);

/* Adds the worlds in which `left op right` is true. */
void assume_comparison(solver *self, world in, operator op, const term *left, const term *right,
                       world_list *out);

/* ---- operations.c ---- */

/* Adds the value of an operator, call, built-in or index, given its operands. */
void apply_operation(solver *self, world in, const expr *applied, term_list operands,
                     world_list *out);

/* Adds a value that is not worked out, where computing it succeeds. */
void add_computed(solver *self, world in, const term *value, bool can_fail, world_list *out);

/* ---- failures.c ---- */

/* These say true wherever they cannot rule a failure out. */
bool operation_can_fail(solver *self, const expr *asked);
bool expr_can_fail(solver *self, const expr *asked);

#endif
