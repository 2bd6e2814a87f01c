/* `inside` and `replacing`: loops over the candidates that the runtime's walk hands out. */
#ifndef PATC_EMIT_DESCENT_H
#define PATC_EMIT_DESCENT_H

#include "emit/coder.h"
#include "match/decision.h"

typedef struct {
    tree_decisions wanted;
    const char *search;
    const char *candidate;
    attempt *outside;
    loop rounds;
    bool is_guarded; /* by a test of the root's contents */
    scope guard;
} descent;

/* Evaluates `searched`'s operand into a local. */
const char *descent_root(coder *code, const expr *searched);

/* Opens the loop over the nodes in `root` that `searched`'s cases may match. */
descent open_descent(coder *code, const expr *searched, const char *root);
const char *typed_candidate(coder *code, const descent *walk, const tree *family);
void close_descent(coder *code, const descent *walk, const char *result);

const char *emit_replacing(coder *code, const expr *replacing, const char *hint);

/* The initializer of a pat_candidates. */
const char *c_candidates(unit *out, const tree_decision *decided);

#endif
