/* Takes a foreign tree, and reports what its bindings lack, or must not have, for rulesets to
 * change its nodes in place. */
#ifndef PATC_CHECK_IN_PLACE_H
#define PATC_CHECK_IN_PLACE_H

#include "base/diagnostic.h"
#include "ir/program.h"

void check_tree_in_place(diagnostics *found, const tree *family);

/* The kind's bindings must be complete. */
void check_kind_in_place(diagnostics *found, const kind *owner);

/* Ends "whose nodes ..." for a tree that cannot be built from shared parts. Else NULL. */
const char *obstacle_to_sharing(const tree *family);

#endif
