/* Takes a parsed script, and yields what the patterns of checks.pat find in it. */
#ifndef SQLLINT_LINT_H
#define SQLLINT_LINT_H

#include "script.h"

/* Prints each finding, in the order of the text. False if there was one, or an error. */
bool lint_script(script *linted);

#endif
