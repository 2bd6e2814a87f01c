/* Makes the places of match steps, one for each distinct path. */
#ifndef PATC_MATCH_PLACES_H
#define PATC_MATCH_PLACES_H

#include "match/steps.h"

/* With `swap`, the field is one of a commutative kind's operands. */
const place *field_place(place_table *table, const place *node, kind_set owners, const char *name,
                         const step *swap);
const place *content_place(place_table *table, const place *optional);
const place *element_place(place_table *table, const place *list, list_position at);
const place *slice_place(place_table *table, const place *list, list_position start,
                         list_position end);
const place *value_place(place_table *table, const step *evaluation);

/* The operand that a PLACE_OPERAND reads when its choice has swapped them. */
const field *swapped_field(const place *operand);

bool lies_under(const place *inner, const place *outer);

#endif
