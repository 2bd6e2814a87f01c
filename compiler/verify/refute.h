/* Takes one path on which a rule fires, and yields whether some input on it changes its value. */
#ifndef PATC_VERIFY_REFUTE_H
#define PATC_VERIFY_REFUTE_H

#include "verify/paths.h"
#include "verify/reach.h"
#include "verify/solver.h"

/* What all the paths so far have shown. Its strings last as long as the formulas. */
typedef struct {
    solver *z3;
    map answers;
    bool fires;
    bool has_value;      /* it fires on some node whose value is defined */
    string_list assumed; /* the functions whose meanings were relied on */
    meaning_list lemmas; /* likewise, but of functions that rewrite: these are still to be proved */
    const meaning *lemma;       /* the one being proved, or NULL for the rule */
    const char *counterexample; /* or NULL */
    const char *doubt;          /* why some path is neither safe nor broken, or NULL */
    bool can_unfold;
} findings;

void examine_firing(machine *self, findings *found, formula *before, formula *after);

#endif
