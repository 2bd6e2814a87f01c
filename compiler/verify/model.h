/* Takes values as the solver prints them, and yields term text. */
#ifndef PATC_VERIFY_MODEL_H
#define PATC_VERIFY_MODEL_H

#include "base/map.h"
#include "verify/formula.h"

/* Start one as `model_reader reader = {.table = table};` for all the values of one model. */
typedef struct {
    const formula_table *table;
    const char *at;
    map made_up; /* the text given to each code that stands for no literal */
} model_reader;

const char *model_text(model_reader *reader, const type *of, const char *value);

#endif
