/* Takes a rule, and yields whether it keeps the meaning of every node at which it fires. */
#ifndef PATC_VERIFY_PROVE_H
#define PATC_VERIFY_PROVE_H

#include "verify/reach.h"

typedef struct {
    const char *solver; /* the z3 program */
    size_t longest_list;
    double seconds; /* for one rule */
} proof_options;

typedef enum { RULE_PROVED, RULE_WRONG, RULE_UNKNOWN, SOLVER_MISSING } verdict_tag;

typedef struct {
    verdict_tag tag;
    const char *detail; /* a proof's limits, a counterexample or a reason; may be empty */
} verdict;

verdict prove_rule(pool *memory, const reach *reached, const rule *proved,
                   const proof_options *options);

#endif
