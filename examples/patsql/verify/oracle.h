/* SQLite as the judge of a firing. */
#ifndef PATSQL_VERIFY_ORACLE_H
#define PATSQL_VERIFY_ORACLE_H

#include "pat/explore.h"
#include "verify/worlds.h"

/* Whether the query `after` is valid, and in every world gives rows that `before` may give.
 * For a difference `*reason` says how, and on what tables. */
pat_verdict judge_queries(worlds *tables, patsql_job *job, const plan_rel *before,
                          const plan_rel *after, const char **reason);

#endif
