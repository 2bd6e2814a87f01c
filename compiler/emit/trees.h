/* The parts of emit_types_and_trees. Each takes a checked declaration, and writes to the module's
 * header or to new fragments. */
#ifndef PATC_EMIT_TREES_H
#define PATC_EMIT_TREES_H

#include "emit/tree_parts.h"

void emit_extern_type(emitter *owner, const opaque_type *declared);

/* nodes.c */
void declare_generated_tree(fragment *header, const tree *family);
void emit_generated_kind(emitter *owner, const kind *declared);

/* foreign_read.c */
void declare_foreign_tree(fragment *header, const tree *family);
void declare_foreign_kind(fragment *header, const kind *declared);

/* foreign_write.c */
void emit_foreign_constructors(emitter *owner, const kind *built);

/* Each of these writes a member of a descriptor, and gives its name or address, or "NULL". */
const char *write_child_setter(fragment *out, const kind *owner);
const char *write_change(fragment *out, const kind *owner);

/* foreign_operations.c */
const char *write_walked_kind(fragment *out, const tree *family);
const char *write_host_operation(fragment *out, const tree *family, const char *word);
const char *write_in_place(fragment *out, const tree *family);

/* children.c */
const char *write_map_children(fragment *out, const tree *family);

/* descriptors.c */
void emit_enum_descriptor(emitter *owner, const enumeration *declared);
void emit_tree_descriptor(emitter *owner, const tree *family);

void emit_walkers(fragment *header, const tree *family);

#endif
