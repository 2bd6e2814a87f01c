/* The rows of a query, kept so that two results can be compared. */
#ifndef PATSQL_RUN_ROWS_H
#define PATSQL_RUN_ROWS_H

#include "core/job.h"

typedef struct {
    int type; /* SQLITE_NULL and so on */
    double number;
    const char *text; /* as SQL would write it */
} cell;

typedef struct {
    const cell *cells;
    size_t width;
} result_row;

typedef struct {
    pat_arena *arena;
    VECTOR(result_row) rows;
    const char *error; /* SQLite's, or NULL */
} result;

result fetch_rows(sqlite3 *database, pat_arena *arena, const char *sql);

/* How `actual` differs from `expected`, or NULL. Reals may differ in their last digits, as sums do
 * when their order changes. Order counts only in the columns by which `query` is sorted. */
const char *difference(const result *expected, const result *actual, const plan_rel *query);

#endif
