/* What generated lists, walkers and bindings to foreign trees need. Like pat/generated.h, it is not
 * for hosts. */
#ifndef PAT_GENERATED_TREES_H
#define PAT_GENERATED_TREES_H

#include "pat/generated.h"
#include "pat/walk.h"

/* A function that a file may define and not use. */
#ifdef __GNUC__
#define PAT_INLINE static inline __attribute__((unused))
#else
#define PAT_INLINE static inline
#endif

/* A test that is true more often than not, as a matcher's early exits are. Compilers guess that of
 * conditions joined by `&&`, but not of early returns; a stronger hint would slow down the rest. */
#ifdef __has_builtin
#if __has_builtin(__builtin_expect_with_probability)
#define PAT_OFTEN(condition) __builtin_expect_with_probability(!!(condition), 1, 0.66)
#endif
#endif
#ifndef PAT_OFTEN
#define PAT_OFTEN(condition) (condition)
#endif

PAT_BEGIN_DECLARATIONS

/* Arena memory for `count` items. NULL if there are none, or on an error. */
static inline void *pat_allocate_items(pat_context *context, size_t count, size_t size)
{
    if (count > SIZE_MAX / 2 / size) {
        pat_context_fail(context, PAT_NO_MEMORY, "a list is too long for memory");
        return NULL;
    }
    return count ? pat_allocate(context, count * size) : NULL;
}

/* A copy in the arena, or the empty list on an error. */
static inline pat_list pat_copy_items(pat_context *context, const void *items, size_t count,
                                      size_t size)
{
    void *copy = pat_allocate_items(context, count, size);
    const pat_list list = {copy, copy ? count : 0};
    if (copy)
        memcpy(copy, items, count * size);
    return list;
}

/* NULL is the empty string. */
static inline pat_string pat_from_c_string(const char *text)
{
    return text ? pat_string_of(text, strlen(text)) : pat_string_of("", 0);
}

/* A copy in the arena that ends in a NUL, or NULL on an error. */
static inline const char *pat_to_c_string(pat_context *context, pat_string string)
{
    if (string.length && memchr(string.data, 0, string.length)) {
        pat_context_fail(context, PAT_INVALID, "a string with a NUL in it cannot be a C string");
        return NULL;
    }
    char *copy = (char *)pat_allocate(context, string.length + 1);
    if (copy && string.length)
        memcpy(copy, string.data, string.length);
    if (copy)
        copy[string.length] = '\0';
    return copy;
}

PAT_END_DECLARATIONS

#endif
