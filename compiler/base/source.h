/* A file's text, and places in it. */
#ifndef PATC_BASE_SOURCE_H
#define PATC_BASE_SOURCE_H

#include "base/pool.h"

typedef struct {
    const char *path; /* as the user would type it */
    const char *text; /* the bytes as they were saved, then a NUL */
    size_t length;
    VECTOR(uint32_t) line_starts;
} source;

/* The bytes [start, end) of a file. */
typedef struct {
    const source *file;
    uint32_t start;
    uint32_t end;
} span;

/* Both count from 1. A column counts characters, and a byte order mark is none. */
typedef struct {
    uint32_t line;
    uint32_t column;
} position;

/* Copies `bytes`. */
const source *source_from_buffer(pool *memory, const char *path, const char *bytes, size_t length);

/* NULL, with the cause in `*problem`, if the file is unreadable or too large. */
const source *source_from_file(pool *memory, const char *path, const char **problem);

position span_position(span place);

/* The span's text, with every line ending as LF. */
const char *span_text(pool *memory, span place);

/* From the start of `first` to the end of `last`. */
span span_between(span first, span last);

#endif
