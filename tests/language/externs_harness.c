/* The host that externs.pat is tested with: a catalog of one table, and a counter. */
#include "externs.h"

#include <pat/harness.h>

#include <string.h>

typedef struct {
    int64_t calls;
} host;

void *pat_host_new(pat_arena *arena)
{
    host *made = pat_arena_allocate(arena, sizeof *made);
    if (made)
        made->calls = 0;
    return made;
}

bool externs_next(pat_context *context, int64_t *result)
{
    host *own = pat_context_host(context);
    *result = ++own->calls;
    return true;
}

bool externs_table_rows(pat_context *context, pat_string table, int64_t *result)
{
    (void)context;
    *result = 1500;
    return table.length == strlen("orders") && memcmp(table.data, "orders", table.length) == 0;
}

bool externs_first_even(pat_context *context, pat_int_list l, pat_int_optional *result)
{
    (void)context;
    *result = (pat_int_optional){0};
    for (size_t i = 0; i < l.count && !result->present; i++)
        if (l.items[i] % 2 == 0)
            *result = (pat_int_optional){.value = l.items[i], .present = true};
    return true;
}

bool externs_negated(pat_context *context, const terms_expr *e, const terms_expr **result)
{
    *result = terms_new_not(context, e);
    return *result != NULL;
}

bool externs_make_span(pat_context *context, int64_t low, int64_t high, externs_span *result)
{
    (void)context;
    *result = (host_span){low, high};
    return true;
}

bool externs_width(pat_context *context, externs_span s, int64_t *result)
{
    (void)context;
    *result = s.from < s.to ? s.to - s.from : s.from - s.to;
    return true;
}

bool externs_open_handle(pat_context *context, int64_t n, externs_handle *result)
{
    (void)context;
    *result = (unsigned)n;
    return true;
}
