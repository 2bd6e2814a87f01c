/* A host's own mutable nodes. */
#ifndef TESTS_RUNTIME_CELLS_H
#define TESTS_RUNTIME_CELLS_H

#include <pat/context.h>

typedef enum { CELL_ATOM, CELL_NEST, CELL_FORK, CELL_ROW, CELL_FROZEN, CELL_UNBOUND } cell_tag;

typedef struct cell {
    cell_tag tag;
    int64_t value;
    struct cell *first;
    struct cell *second;
    struct cell **items;
    size_t count;
} cell;

static inline cell *new_cell(pat_context *context, cell fields)
{
    cell *made = pat_arena_allocate(pat_context_arena(context), sizeof fields);
    if (made)
        *made = fields;
    else
        pat_context_fail(context, PAT_NO_MEMORY, NULL);
    return made;
}

static inline cell *new_atom(pat_context *context, int64_t value)
{
    return new_cell(context, (cell){.tag = CELL_ATOM, .value = value});
}

static inline cell *new_nest(pat_context *context, cell *first)
{
    return new_cell(context, (cell){.tag = CELL_NEST, .first = first});
}

static inline cell *new_fork(pat_context *context, cell *first, cell *second)
{
    return new_cell(context, (cell){.tag = CELL_FORK, .first = first, .second = second});
}

static inline cell *new_row(pat_context *context, cell **items, size_t count)
{
    return new_cell(context, (cell){.tag = CELL_ROW, .items = items, .count = count});
}

#endif
