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

/* Those that the kinds have in a node's contents. */
uint64_t bits_of(kind_set kinds);

/* Whether none of the trees within `root` is foreign, has a scope, or shares a bit with another. A
 * walk then needs only a node's contents to keep out of a tree that it has no use for. */
bool is_mappable(pool *memory, const tree *root);

/* Whether none of them is foreign, or has a scope or a nested field. The runtime has functions for
 * such a tree, which link none of the code for these. */
bool is_plain(pool *memory, const tree *root);

#endif
