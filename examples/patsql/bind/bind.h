/* What the binder offers to the rules' host, beside the functions in patsql.h. */
#ifndef PATSQL_BIND_BIND_H
#define PATSQL_BIND_BIND_H

#include "core/job.h"

/* The terms of a table's CHECK constraints that read only `columns`, which a scan of it defines. */
plan_expr_list bind_checks(patsql_job *job, const table *source, plan_expr_list columns);

#endif
