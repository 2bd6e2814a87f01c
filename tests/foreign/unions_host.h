/* A host whose nodes are a tagged union, with arrays, C strings and an enum of its own. */
#ifndef TESTS_FOREIGN_UNIONS_HOST_H
#define TESTS_FOREIGN_UNIONS_HOST_H

#include <pat/context.h>

#include <string.h>

/* UNIONS_NUMBER is also what patc would call the kind, so the generated name has to give way. */
typedef enum { UNIONS_NUMBER = 3, TAG_NAME, TAG_BINARY = 40, TAG_CALL, TAG_COMMENT } Tag;
typedef enum { OP_PLUS = '+', OP_TIMES = '*', OP_POWER = '^' } Operator;

typedef struct Expr {
    Tag tag;
    union {
        int number;
        struct {
            const char *name;
            const char *table; /* or NULL */
            bool has_width;
            short width;
        } name;
        struct {
            Operator op;
            struct Expr *left;
            struct Expr *right;
        } binary;
        struct {
            const char *function;
            size_t function_length;
            struct Expr **arguments;
            unsigned arity;
            struct Expr *filter; /* or NULL */
        } call;
    } as;
} Expr;

static inline Expr *keep(pat_context *context, Expr expr)
{
    Expr *kept = (Expr *)pat_arena_allocate(pat_context_arena(context), sizeof expr);
    if (kept)
        *kept = expr;
    return kept;
}

static inline Expr tagged(Tag tag)
{
    Expr expr;
    memset(&expr, 0, sizeof expr);
    expr.tag = tag;
    return expr;
}

static inline Expr *make_number(pat_context *context, int64_t value)
{
    Expr expr = tagged(UNIONS_NUMBER);
    expr.as.number = (int)value;
    if (expr.as.number == value)
        return keep(context, expr);
    pat_context_fail(context, PAT_HOST_ERROR, "the number does not fit");
    return NULL;
}

static inline Expr *make_name(pat_context *context, const char *name, const char *table,
                              int64_t width, bool has_width)
{
    Expr expr = tagged(TAG_NAME);
    expr.as.name.name = name;
    expr.as.name.table = table;
    expr.as.name.has_width = has_width;
    expr.as.name.width = (short)width;
    return keep(context, expr);
}

static inline Expr *make_binary(pat_context *context, Operator op, Expr *left, Expr *right)
{
    Expr expr = tagged(TAG_BINARY);
    expr.as.binary.op = op;
    expr.as.binary.left = left;
    expr.as.binary.right = right;
    return keep(context, expr);
}

static inline Expr *make_call(pat_context *context, const char *function, size_t function_length,
                              Expr **arguments, size_t arity, Expr *filter)
{
    Expr expr = tagged(TAG_CALL);
    expr.as.call.function = function;
    expr.as.call.function_length = function_length;
    expr.as.call.arguments = arguments;
    expr.as.call.arity = (unsigned)arity;
    expr.as.call.filter = filter;
    return keep(context, expr);
}

#endif
