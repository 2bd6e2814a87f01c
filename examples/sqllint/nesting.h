/* libpg_query packs its tree by recursion, and crashes on a deep one. This takes SQL text, and
 * yields from its tokens alone whether the tree could be too deep. */
#ifndef SQLLINT_NESTING_H
#define SQLLINT_NESTING_H

#include <stdbool.h>
#include <stddef.h>

/* If so, `*offset` is where the limit is passed. Text that does not scan is left to the parser. */
bool nests_too_deep(const char *sql, size_t *offset);

#endif
