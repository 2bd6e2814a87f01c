/* The MD5 digest of RFC 1321, by which sqllogictest files state long results. */
#ifndef PATSQL_SLT_MD5_H
#define PATSQL_SLT_MD5_H

#include "core/memory.h"

/* In lower-case hexadecimal. */
const char *md5(pat_arena *arena, pat_string message);

#endif
