#include "base/printing.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *buffer;
    size_t room;
    size_t length; /* counts what did not fit, too */
} printer;

static void print_bytes(printer *out, const char *bytes, size_t length)
{
    if (out->length + length <= out->room)
        memcpy(out->buffer + out->length, bytes, length);
    out->length += length;
}

static void print_number(printer *out, size_t number)
{
    char digits[3 * sizeof number];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    print_bytes(out, digits + start, sizeof digits - start);
}

/* Gives what follows the conversion, or NULL if it is not `%s`, `%zu` or `%u`. */
static const char *print_conversion(printer *out, const char *conversion, va_list *arguments)
{
    if (conversion[1] == 's') {
        const char *string = va_arg(*arguments, const char *);
        print_bytes(out, string, strlen(string));
        return conversion + 2;
    }
    if (conversion[1] == 'z' && conversion[2] == 'u') {
        print_number(out, va_arg(*arguments, size_t));
        return conversion + 3;
    }
    if (conversion[1] != 'u')
        return NULL;
    print_number(out, va_arg(*arguments, unsigned));
    return conversion + 2;
}

/* The text between conversions is short, so a loop beats calls to strchr and memcpy. */
static const char *print_up_to_conversion(printer *out, const char *format)
{
    const printer before = *out;
    size_t length = before.length;
    for (; *format && *format != '%'; format++, length++) {
        if (length < before.room)
            before.buffer[length] = *format;
    }
    out->length = length;
    return format;
}

static bool print_plainly(printer *out, const char *format, va_list *arguments)
{
    while (*(format = print_up_to_conversion(out, format))) {
        format = print_conversion(out, format, arguments);
        if (!format)
            return false;
    }
    print_bytes(out, "", 1);
    return true;
}

size_t print_into(char *buffer, size_t room, const char *format, va_list arguments)
{
    printer out = {buffer, room, 0};
    va_list copy;
    va_copy(copy, arguments);
    const bool is_plain = print_plainly(&out, format, &copy);
    va_end(copy);
    if (is_plain)
        return out.length - 1;
    va_copy(copy, arguments);
    const size_t length = (size_t)vsnprintf(buffer, room, format, copy);
    va_end(copy);
    return length;
}
