/* A C function as a tree of statements, which is written from top to bottom. Write what is
 * simplest: the printer leaves out dead code, unread locals and unused labels. */
#ifndef PATC_C_FUNCTION_H
#define PATC_C_FUNCTION_H

#include "c/expr.h"

typedef struct {
    const char *hint;
    const char *name;
    bool is_used;
    bool was_skipped; /* the search for live code has passed it as dead */
} c_label;

/* Where a statement came from, for a #line directive. `file` is NULL for none. */
typedef struct {
    const char *file;
    unsigned line;
} c_origin;

typedef enum {
    C_DECLARE, /* local, with value if there is one */
    C_EVALUATE,
    C_RETURN,
    C_GOTO,
    C_BREAK,
    C_CONTINUE,
    C_LABEL,
    C_COMMENT,
    /* These have a body. */
    C_IF,
    C_WHILE, /* for ever, if there is no condition */
    C_FOR,   /* local counts up from value */
    C_SWITCH,
    C_CASE, /* its labels are the operands of value */
    C_BLOCK,
    C_SCOPE /* a block only if a jump could pass its declarations, which C++ forbids */
} c_statement_tag;

typedef struct c_statement {
    c_statement_tag tag;
    bool is_closed;
    bool is_live;
    bool declares; /* its body does, once simplified */
    c_origin origin;
    const c_expr *local;
    const c_expr *value;
    const c_expr *condition;
    c_label *label;
    VECTOR(struct c_statement *) body;
    struct c_statement *otherwise;
    struct c_statement *outer;
    const struct c_statement *first; /* of its body, once simplified */
    const struct c_statement *next;
} c_statement;

typedef struct {
    pool *memory;
    c_exprs parameters;
    c_statement *body;
    c_statement *open; /* the block that is being written */
    c_origin origin;   /* of the statements that are being written */
} c_function;

c_function *c_function_new(pool *memory);
const c_expr *c_parameter(c_function *out, const char *type, const char *hint);

/* Gives `local`. If nothing reads that, `value` is not evaluated. */
const c_expr *c_declare(c_function *out, const c_expr *local, const c_expr *value);
const c_expr *c_declare_in(c_statement *block, const c_expr *local, const c_expr *value);
const c_expr *c_declare_array(c_function *out, const char *type, const char *hint, c_exprs items);

void c_evaluate(c_function *out, const c_expr *value);
void c_assign(c_function *out, const c_expr *target, const c_expr *value);
void c_return(c_function *out, const c_expr *value);
void c_return_if(c_function *out, const c_expr *condition, const c_expr *value);
void c_break(c_function *out);
void c_continue(c_function *out);
void c_comment(c_function *out, const char *content);

c_label *c_label_new(c_function *out, const char *hint);
void c_goto(c_function *out, c_label *label);
void c_put_label(c_function *out, c_label *label);

/* Each opens a block, which c_close ends. c_else ends an `if` and opens its other block. */
void c_open_if(c_function *out, const c_expr *condition);
void c_else(c_function *out);
void c_open_while(c_function *out, const c_expr *condition);
void c_open_for(c_function *out, const c_expr *counter, const c_expr *first,
                const c_expr *condition);
void c_open_switch(c_function *out, const c_expr *value);
void c_open_case(c_function *out, c_exprs labels); /* which never falls through */
void c_open_block(c_function *out);
void c_open_scope(c_function *out);
void c_close(c_function *out);

/* Opens a block whose statements stand nowhere until c_insert adds them. */
c_statement *c_open_aside(c_function *out);
void c_insert(c_function *out, const c_statement *aside);
void c_insert_first(c_function *out, const c_statement *aside); /* at the function's start */

/* In simplify.c, for the printer: links the statements that are to stay, and finds which variables
 * they use. */
void c_simplify(c_function *simplified);

#endif
