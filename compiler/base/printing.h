/* vsnprintf, but several times quicker for the conversions that most generated C is made with. */
#ifndef PATC_BASE_PRINTING_H
#define PATC_BASE_PRINTING_H

#include <stdarg.h>
#include <stddef.h>

/* Gives the length of the whole text. If that is below `room`, `buffer` has the text and a NUL.
 * `arguments` can be used again. */
size_t print_into(char *buffer, size_t room, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

#endif
