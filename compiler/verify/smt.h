/* Takes formulas, and yields SMT-LIB text. Types with variants become datatypes, ints are 64-bit
 * vectors, and strings, floats and opaque values are integers that only tell them apart. */
#ifndef PATC_VERIFY_SMT_H
#define PATC_VERIFY_SMT_H

#include "base/map.h"
#include "verify/formula.h"

typedef struct {
    formula_table *table;
    map declared;
    text declarations; /* not sent yet; they outlive the query that needed them */
    text definitions;  /* likewise, of one query's formulas */
    size_t visit;
    formula_list inputs; /* the ints in the query that the solver is free to choose */
} smt_writer;

/* The functions that formulas may apply besides the standard ones. */
extern const char smt_prelude[];

void begin_query(smt_writer *writer);

/* A name for the formula, which it defines if this query has not. */
const char *smt_name(smt_writer *writer, formula *named);

#endif
