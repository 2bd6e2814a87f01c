/* The trees that a tree's nodes can hold, and what follows from them. */
#ifndef PATC_EMIT_REACH_H
#define PATC_EMIT_REACH_H

#include "ir/program.h"

typedef VECTOR(const tree *) tree_list;

bool lists_tree(tree_list trees, const tree *wanted);

/* Adds it unless it is there. */
void add_tree(pool *memory, tree_list *trees, const tree *added);

/* NULL if the field has no children. */
const tree *tree_held_by(const field *holder);

/* `root`, and the trees that it can hold at any depth. */
tree_list trees_within(pool *memory, const tree *root);

/* Whether the field has children in nested lists and optionals. */
bool is_nested(const field *holder);

/* Whether none of the trees within `root` is foreign or has a scope. */
bool is_mappable(pool *memory, const tree *root);

/* Whether none has a nested field either. The runtime has functions for such a tree, which link
 * none of the code for these. */
bool is_plain(pool *memory, const tree *root);

#endif
