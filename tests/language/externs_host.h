/* The host's types that externs.pat declares. */
#ifndef TESTS_LANGUAGE_EXTERNS_HOST_H
#define TESTS_LANGUAGE_EXTERNS_HOST_H

#include <stdbool.h>
#include <stdint.h>

/* Its ends may come in either order, so equal spans can differ in their bytes. */
typedef struct {
    int64_t from;
    int64_t to;
} host_span;

static inline bool host_span_equal(host_span left, host_span right)
{
    return (left.from == right.from && left.to == right.to) ||
           (left.from == right.to && left.to == right.from);
}

static inline uint64_t host_span_hash(host_span span)
{
    return (uint64_t)span.from + (uint64_t)span.to;
}

#endif
