/* Failing in a watched rule: the same jumps as ever, with a report before each. */
#ifndef PATC_EMIT_MISSES_H
#define PATC_EMIT_MISSES_H

#include "emit/coder.h"

bool is_watched(const coder *code);

/* Fails if `condition` holds, because `failed` did not. */
void miss_step_if(coder *code, const char *condition, const step *failed, bool may_error);

/* Fails if `condition` holds, because the expression did. */
void miss_expr_if(coder *code, const char *condition, const expr *failed, bool may_error);

/* Writes a report with no jump. */
void report_miss(coder *code, miss met);

#endif
