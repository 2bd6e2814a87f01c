/* Takes an expression, writes the statements that it needs, and yields C for its value that has no
 * side effect and cannot fail. Those statements fail to the coder's current attempt. */
#ifndef PATC_EMIT_EXPRESSIONS_H
#define PATC_EMIT_EXPRESSIONS_H

#include "emit/coder.h"

const char *emit_expr(coder *code, const expr *value);

/* The same; a local that holds the value gets a name near `hint`. */
const char *emit_named_expr(coder *code, const expr *value, const char *hint);

string_list emit_operands(coder *code, const expr *owner);

/* In operators.c. */
const char *emit_operator(coder *code, const expr *value, const char *hint);
const char *emit_conditional(coder *code, const expr *value, const char *hint);

/* In calls.c. `result` is the address to which the call writes. */
const char *c_call(coder *code, const function *called, string_list arguments, const char *result);
const char *emit_call(coder *code, const expr *call, const char *hint);
const char *emit_builtin(coder *code, const expr *call, const char *hint);

/* In comprehensions.c. typed_list makes a local of the list type from a pat_list or pat_builder. */
const char *typed_list(coder *code, const type *list, const char *hint, const char *untyped);
const char *emit_list(coder *code, const expr *list, const char *hint);
const char *emit_for_in(coder *code, const expr *comprehension, const char *hint);
const char *emit_for_inside(coder *code, const expr *comprehension, const char *hint);

#endif
