/* `inside` and `replacing`: loops over the candidates that the runtime's walk hands out. */
#ifndef PATC_EMIT_DESCENT_H
#define PATC_EMIT_DESCENT_H

#include "emit/codegen.h"
#include "match/decision.h"

const c_expr *emit_for_inside(codegen *gen, const expr *comprehension, const char *hint,
                              bool first_only);
const c_expr *emit_replacing(codegen *gen, const expr *replacing, const char *hint);

/* The initializer of a pat_candidates. */
const char *c_candidates(fragment *out, const tree_decision *decided);

/* Whether a comprehension over `inside` has any match, if its root's contents tell. Else NULL. */
const c_expr *finds_by_contents(codegen *gen, const expr *comprehension);

#endif
