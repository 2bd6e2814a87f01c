/* Takes steps that only look, and yields each as one C condition. */
#ifndef PATC_EMIT_CONDITIONS_H
#define PATC_EMIT_CONDITIONS_H

#include "emit/coder.h"

/* Whether the step binds nothing, calls nothing and has one way to succeed that matters. */
bool is_condition(const coder *code, const step *asked);
bool are_conditions(const coder *code, step_list asked);

/* Where statements may stand, puts the nodes that the condition reads in locals. */
void prepare_condition(coder *code, const step *asked);

const char *step_condition(coder *code, const step *asked);

/* The conjunction, for steps of which are_conditions holds. */
const char *steps_condition(coder *code, step_list asked);

#endif
