/* Lists of names as messages show them. */
#ifndef PATC_BASE_WORDS_H
#define PATC_BASE_WORDS_H

#include "base/text.h"

/* "`a`, `b` and `c`", with `conjunction` for "and". A long list ends in "and 7 more". */
const char *join_quoted(pool *memory, string_list names, const char *conjunction);

#endif
