/* The search for a plan that a rule breaks, with SQLite as the oracle. */
#ifndef PATSQL_VERIFY_SEARCH_H
#define PATSQL_VERIFY_SEARCH_H

#include "pat/explore.h"
#include "patsql.h"

typedef struct {
    size_t agreed;
    size_t undecided;
    pat_finding finding;
    const char *test;  /* of a finding */
    const char *error; /* that ended the search, or NULL */
} rule_report;

/* Searches until `options.firings` agree, or it gives up. The report's texts go to `arena`. */
rule_report search_rule(pat_arena *arena, pat_explore_options options);

/* Plans and expressions as text, ended by a null pointer. */
extern const char *const plan_samples[];

#endif
