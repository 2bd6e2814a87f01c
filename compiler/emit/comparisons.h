/* The language's comparisons, for patterns and expressions alike. */
#ifndef PATC_EMIT_COMPARISONS_H
#define PATC_EMIT_COMPARISONS_H

#include "emit/coder.h"

/* The condition `left op right`, where `left` is C of right's type. It evaluates `right`, and
 * writes no statement if that is a constant. */
const char *compare_with(coder *code, operator op, const char *left, const expr *right);

/* A rule may compare a value with itself, or make tests that overlap, and C compilers warn. */
void allow_tautologies(coder *code);

const char *operator_text(operator op);

#endif
