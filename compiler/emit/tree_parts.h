/* What the emitters of trees, kinds and their descriptors share. */
#ifndef PATC_EMIT_TREE_PARTS_H
#define PATC_EMIT_TREE_PARTS_H

#include "emit/codegen.h"

const char *name_in(const fragment *out, name_role role, const symbol *named);
void write_doc(fragment *out, const symbol *documented);

/* A private name made of `before`, the symbol's name and `after`, behind the module's. */
const char *helper_name(const fragment *out, const char *before, const symbol *named,
                        const char *after);

/* Prints the function after `prefix`, such as "static", and a blank line. Gives its name. */
const char *define_function(codegen *gen, const char *prefix, const char *result, const char *name);

/* The struct of the kind's fields, which a generated node is itself. NULL if there is none. */
const char *record_name(const fragment *out, const kind *owner);

/* The field whose member is at `index` in that struct. */
const field *field_in_struct(const kind *owner, size_t index);

/* Writes a member for each field. */
void write_members(fragment *out, const kind *owner);

/* Gives the function a parameter for each field. */
c_exprs add_field_parameters(codegen *gen, const kind *built);

/* Gives the function a `const pat_node *`, and yields it as a node of the tree. */
const c_expr *add_untyped_node(codegen *gen, const tree *family, const char *hint);

/* Whether the kind has a C constructor. A draft of a copy needs one, even if the host has none. */
bool has_builder(const kind *built);

/* Writes the constructor's prototype to the header, and then the function. */
void define_constructor(codegen *gen, const kind *built);

void define_cast(fragment *header, const kind *target);

/* Defines the pat_type of a declared type. `details` are its last three members. */
void write_descriptor(fragment *out, const symbol *declared, const char *tag, const char *c_type,
                      const char *details);

#endif
