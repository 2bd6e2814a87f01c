/* Takes a term as its argument, and prints it simplified by the rules of arithmetic.pat. */
#include "arithmetic.h"

#include <stdio.h>
#include <string.h>

static bool print_simplified(pat_context *context, const char *term)
{
    const pat_type *type = &arithmetic_expr_type;
    const arithmetic_expr *before = NULL;
    const arithmetic_expr *after = NULL;
    if (pat_read(context, type, pat_string_of(term, strlen(term)), &before) != PAT_OK ||
        arithmetic_simplify(context, before, &after) != PAT_OK)
        return false;
    const char *text = pat_to_text(context, type, &after);
    return text && puts(text) >= 0;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: tiny 'add(number(0), variable(\"x\"))'\n", stderr);
        return 2;
    }
    pat_arena *arena = pat_arena_new(NULL, 0);
    pat_context *context = arena ? pat_context_new(arena, NULL) : NULL;
    const bool done = context && print_simplified(context, arguments[1]);
    if (!done)
        fprintf(stderr, "tiny: %s\n", context ? pat_context_message(context) : "out of memory");
    pat_context_free(context);
    pat_arena_free(arena);
    return done ? 0 : 1;
}
