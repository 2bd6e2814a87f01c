/* One run of the z3 program, spoken to in SMT-LIB over pipes. */
#ifndef PATC_VERIFY_SOLVER_H
#define PATC_VERIFY_SOLVER_H

#include "verify/smt.h"

#include <sys/types.h>

typedef enum {
    ANSWER_NONE,
    ANSWER_POSSIBLE,
    ANSWER_IMPOSSIBLE,
    ANSWER_TIME_OUT,
    ANSWER_BROKEN
} answer;

typedef struct {
    smt_writer writer;
    text assertion;
    pid_t child;
    int requests;
    int replies;
    double deadline;     /* in seconds_now()'s terms */
    const char *problem; /* after ANSWER_BROKEN */
} solver;

double seconds_now(void);

/* False, with the cause in errno, if the program cannot be started. */
bool start_solver(solver *z3, smt_writer writer, const char *program_name, double deadline);
void stop_solver(solver *z3);

/* Whether `condition` can hold. If it can, `values` gets SMT-LIB text for each of `wanted`. */
answer solve(solver *z3, formula *condition, formula_list wanted, string_list *values);

#endif
