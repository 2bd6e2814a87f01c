/* Takes formulas, and yields SMT-LIB text. Types with variants become datatypes, and strings,
 * floats and opaque values are integers that only tell them apart. */
#ifndef PATC_VERIFY_SMT_H
#define PATC_VERIFY_SMT_H

#include "base/map.h"
#include "verify/formula.h"

typedef struct {
    formula_table *table;
    bool wraps;
    map declared;
    text declarations; /* not sent yet; they outlive the query that needed them */
    size_t visit;
    formula_list inputs; /* the ints in the last formula that the solver is free to choose */
} smt_writer;

/* Declares the arithmetic that formulas apply: less, sum, difference, product, quotient and
 * remainder, each of the last five with a NAME_fits. Unless it `wraps`, an int is an integer in the
 * range of 64 bits and not a vector, which means the same and is far easier on the solver. */
smt_writer new_smt_writer(formula_table *table, bool wraps);

/* What it adds to `declarations` must be sent first. */
void write_formula(smt_writer *writer, formula *written, bool is_assertion, text *out);

#endif
