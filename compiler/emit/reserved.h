/* The names that C, C++, libc and the runtime keep for themselves. */
#ifndef PATC_EMIT_RESERVED_H
#define PATC_EMIT_RESERVED_H

#include "base/map.h"

/* The table that is_reserved reads. */
map reserved_names(pool *memory);

/* No reserved name ends in `_`, so adding one always frees a name. */
bool is_reserved(const map *reserved, const char *name);

#endif
