/* Decides whether the ways that come before some turn leave nothing of a box. */
#ifndef PATC_ANALYSIS_COVER_H
#define PATC_ANALYSIS_COVER_H

#include "analysis/arms.h"

typedef VECTOR(const arm *) arm_list;

/* `box` is a part of the way of `later`. Adds the arms that cover it to `covering`, each once.
 * False where it is not proved. */
bool is_covered(solver *self, const arm_index *index, const index_entry *later, const fact *box,
                arm_list *covering);

#endif
