#include "base/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *allocated)
{
    if (allocated)
        return allocated;
    fputs("patc: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

pool *pool_new(void)
{
    return or_exit(pat_arena_new(NULL, 0));
}

void pool_free(pool *memory)
{
    pat_arena_free(memory);
}

void *pool_bytes(pool *memory, size_t size)
{
    return or_exit(pat_arena_allocate(memory, size > 0 ? size : 1));
}

void *pool_zeroed(pool *memory, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        bytes = SIZE_MAX;
    return memset(pool_bytes(memory, bytes), 0, bytes);
}

char *pool_copy(pool *memory, const char *bytes, size_t length)
{
    char *copy = pool_bytes(memory, length + 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *pool_vformat(pool *memory, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(small, sizeof small, format, arguments);
    char *result;
    if (length < sizeof small) {
        result = pool_copy(memory, small, length);
    } else {
        result = pool_zeroed(memory, length + 1, 1);
        vsnprintf(result, length + 1, format, again);
    }
    va_end(again);
    return result;
}

char *pool_format(pool *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *result = pool_vformat(memory, format, arguments);
    va_end(arguments);
    return result;
}

void *pool_make_room(pool *memory, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count == 0 ? 2 : count * 2;
    void *larger = pool_zeroed(memory, *capacity, size);
    return count == 0 ? larger : memcpy(larger, items, count * size);
}
