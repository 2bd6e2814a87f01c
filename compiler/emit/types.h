/* How values of each type look in C. Every function takes a type narrowed or not, takes and gives
 * C expressions, and asks `out` for the declarations that its answer needs. */
#ifndef PATC_EMIT_TYPES_H
#define PATC_EMIT_TYPES_H

#include "emit/output.h"

/* Such as `int64_t`, `const m_rel *` (foreign and optional trees too) or `m_expr_list`. */
const char *c_type(unit *out, const type *spelled);

/* Writes the definition of the list of a declared type, in the header of its module. */
void define_list_type(unit *out, const type *element);

/* A `const pat_type *` that is a constant expression. */
const char *c_descriptor(unit *out, const type *described);

/* A list from a pointer to its elements, as `const void *` or typed, and their count.
 * A list value has the members `items` and `count`. */
const char *c_list(unit *out, const type *list, const char *items, const char *count);

const char *c_null(unit *out, const type *optional);
const char *c_wrap(unit *out, const type *optional, const char *content);
const char *c_content(unit *out, const type *optional, const char *value);

/* A condition that holds when `value` is present, or when it is missing. */
const char *c_presence(unit *out, const type *optional, const char *value, bool present);

/* A literal, enum member or null, wrapped or not. Unwrapped ints and members can label a case. */
const char *c_constant(unit *out, const expr *constant);

#endif
