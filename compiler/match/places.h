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

/* For an index's filter: the one swap that all rows make at the fixed `node`, and the place under
 * it that stands for one row's `operand`. The filter loops over that swap, so the place counts as
 * fixed. */
const step *shared_swap(place_table *table, const place *node, span written);
const place *shared_operand(place_table *table, const step *swap, const place *operand);

/* The operand that a PLACE_OPERAND reads when its choice has swapped them. */
const field *swapped_field(const place *operand);

bool lies_under(const place *inner, const place *outer);

#endif
