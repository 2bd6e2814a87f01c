/* The language's search, done in the plainest way: depth first, over a list of goals. */
#ifndef TESTS_PROPERTY_SEARCH_H
#define TESTS_PROPERTY_SEARCH_H

#include "property/model.h"

typedef struct {
    model *program;
    size_t *ticks; /* the host's counter */
    tally *seen;   /* gets the forms of a match that succeeds, or is NULL */
    size_t row;
    const term *captures[CAPTURE_LIMIT]; /* NULL until bound */
} search;

/* Finds the first way for `value` to match the case, and for `last`, a further clause or NULL, to
 * hold. The captures are left bound. */
bool solve_case(search *state, const model_case *tried, const form *last, const term *value);

#endif
