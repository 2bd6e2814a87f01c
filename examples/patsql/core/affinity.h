/* SQLite's affinities, which decide what a comparison converts. The binder spells those
 * conversions out and the printer restores them, both by the rules here. */
#ifndef PATSQL_CORE_AFFINITY_H
#define PATSQL_CORE_AFFINITY_H

#include "patsql.h"

typedef enum {
    AFFINITY_NONE,
    AFFINITY_BLOB,
    AFFINITY_TEXT,
    AFFINITY_NUMERIC,
    AFFINITY_INTEGER,
    AFFINITY_REAL
} affinity;

typedef enum { CONVERT_NOTHING, CONVERT_TO_NUMBER, CONVERT_TO_TEXT } conversion;

affinity affinity_of_declaration(const char *type_name);
affinity affinity_of_cast(plan_value_type type);
plan_value_type cast_type(affinity target);

/* What a comparison applies to both of its operands. */
conversion conversion_between(affinity left, affinity right);

/* Whether `applied` leaves alone every value of `value`, whose values have the affinity `own`. */
bool converts_nothing(patsql_job *job, conversion applied, const plan_expr *value, affinity own);

/* `value` with `applied` done at once if it is a literal, and otherwise under a `coerce`. */
const plan_expr *converted(patsql_job *job, conversion applied, const plan_expr *value);

/* The literal for text that is a decimal number, read exactly as SQLite reads it. */
const plan_expr *number_literal(patsql_job *job, pat_string text);

/* SQL's name for a collation, and back. */
const char *collation_name(plan_collation collation);
bool collation_named(const char *name, plan_collation *collation);

#endif
