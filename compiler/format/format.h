/* The formatter: takes a file's syntax tree, yields its text in the one style. */
#ifndef PATC_FORMAT_FORMAT_H
#define PATC_FORMAT_FORMAT_H

#include "syntax/syntax.h"

/* `file` must have no errors. The result has the same tokens and comments in the same order, ends
 * its lines in LF, and has no byte order mark. */
const char *format_file(pool *memory, const syntax_file *file);

#endif
