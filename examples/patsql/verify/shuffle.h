/* Plans in which SQL leaves a choice to the engine: among tied or unordered rows. */
#ifndef PATSQL_VERIFY_SHUFFLE_H
#define PATSQL_VERIFY_SHUFFLE_H

#include "core/job.h"

/* The keys by which the plan's rows are sorted, if it promises an order. */
plan_sort_key_list promised_order(const plan_rel *plan);

/* The plan with each such choice made at random, anew in each run; itself if it has none.
 * NULL if it has one that this cannot make: the spelling that stands for a set operation's row. */
const plan_rel *shuffled(patsql_job *job, const plan_rel *plan);

#endif
