/* Writes parameter, argument and initializer lists. */
#ifndef PATC_EMIT_LISTS_H
#define PATC_EMIT_LISTS_H

#include "emit/output.h"

#define STRINGS(...)                              \
    ((string_list){(const char *[]){__VA_ARGS__}, \
                   sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *), 0})

/* Writes `opening`, the items with commas, and `closing`. */
void list_line(unit *out, const char *opening, string_list items, const char *closing);

/* Writes `RESULT NAME(PARAMETERS)` and `ending`. */
void signature_line(unit *out, const char *result, const char *name, string_list parameters,
                    const char *ending);

#endif
