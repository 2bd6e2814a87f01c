/* The only way in which generated matchers and rules reach a node, so that a host's structs or
 * handles can stand in for generated ones. Arguments and results are C expressions without side
 * effects, and may use the variable `context`. */
#ifndef PATC_EMIT_ACCESSORS_H
#define PATC_EMIT_ACCESSORS_H

#include "emit/output.h"

/* What to switch on or compare to find a node's kind, and the label of one kind. */
const char *c_kind_of(unit *out, const tree *family, const char *node);
const char *c_kind_label(unit *out, const kind *labelled);

/* A field of `node`, whose kind is `owner`. Not for a field that has a cursor. */
const char *c_field(unit *out, const kind *owner, const field *read, const char *node);

/* The same for a generated node of any kind that has the field where `model` has it. */
const char *c_shared_field(unit *out, const kind *model, const field *read, const char *node);

/* A call that gives the new node, or NULL with an error in the context. */
const char *c_construct(unit *out, const kind *built, string_list fields);

/* A host's list that is not an array of the elements as Pat holds them, such as a linked list,
 * is read through a cursor. */
bool has_cursor(const field *read);

/* Writes the declaration of the cursor `name` on a field of `node`. It allocates nothing. */
void declare_cursor(unit *out, const kind *owner, const field *read, const char *node,
                    const char *name);

/* The list's length as a size_t, counted no further than the expression `limit`. */
const char *c_cursor_count(unit *out, const field *read, const char *cursor, const char *limit);

/* The element at `index`, which is in range. A step forward from the last takes constant time. */
const char *c_cursor_element(unit *out, const field *read, const char *cursor, const char *index);

/* A call that copies the field of `node` to the arena, as the list at the address `result`, and is
 * false on an error. */
const char *c_cursor_list(unit *out, const kind *owner, const field *read, const char *node,
                          const char *result);

#endif
