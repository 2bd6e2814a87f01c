/* Makes up a constant term for a box. It is a guess, which the caller tries out. */
#ifndef PATC_ANALYSIS_WITNESS_H
#define PATC_ANALYSIS_WITNESS_H

#include "analysis/arms.h"

enum { WITNESS_ATTEMPTS = 4 };

/* Each `attempt` fills the free places in another way. NULL if a tree has no finite term. A value
 * of an extern type is left unknown. */
const term *make_witness(solver *self, const fact *box, const term *input, size_t attempt);

/* What a rule makes of a constant term. NULL if it declines; where that depends on more than the
 * term, the task gives up. */
const term *fire_on_witness(solver *self, const arm *fired, const term *witness);

#endif
