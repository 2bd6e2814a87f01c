/* The make rules in which compilers list what they read. */
#ifndef PATC_HARNESS_DEPFILE_H
#define PATC_HARNESS_DEPFILE_H

#include "base/text.h"

/* Each prerequisite also gets an empty rule, so that make goes on when one has been removed. */
pat_string depfile_text(pool *memory, string_list targets, string_list prerequisites);

/* Those of the file's first rule, whose target has no colon in it; none if it cannot be read. */
string_list read_prerequisites(pool *memory, const char *path);

#endif
