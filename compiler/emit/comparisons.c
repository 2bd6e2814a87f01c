#include "emit/comparisons.h"

#include "emit/c_text.h"
#include "emit/expressions.h"
#include "emit/types.h"

#include <string.h>

const char *operator_text(operator op)
{
    static const char *const spellings[] = {
        [OP_EQUAL] = "==",      [OP_NOT_EQUAL] = "!=", [OP_LESS] = "<",
        [OP_LESS_EQUAL] = "<=", [OP_GREATER] = ">",    [OP_GREATER_EQUAL] = ">=",
        [OP_ADD] = "+",         [OP_SUBTRACT] = "-",   [OP_MULTIPLY] = "*",
        [OP_DIVIDE] = "/",      [OP_REMAINDER] = "%",  [OP_AND] = "&&",
        [OP_OR] = "||",         [OP_NOT] = "!",        [OP_NEGATE] = "-"};
    return spellings[op];
}

void allow_tautologies(coder *code)
{
    code->has_pragma = true;
    need(code->out, "#ifdef __GNUC__\n"
                    "#pragma GCC diagnostic ignored \"-Wtautological-compare\"\n"
                    "#endif");
}

static const char *infix(coder *code, const char *left, operator op, const char *right)
{
    if (strcmp(left, right) == 0)
        allow_tautologies(code);
    return format(code, "%s %s %s", binary_operand(code->memory, left), operator_text(op),
                  binary_operand(code->memory, right));
}

/* Comparing trees can run out of memory, so the answer is held while the context is checked. */
static const char *checked(coder *code, const char *call)
{
    const char *same = declare(code, "bool", "same", call);
    stop_if(code, "pat_stopped(context)");
    return same;
}

static const char *equal_values(coder *code, const type *of, const char *left, const char *right)
{
    const type *content = of->tag == TYPE_OPTIONAL ? of->element : of;
    if (content->tag == TYPE_TREE)
        return checked(code, format(code, "pat_same_node(context, %s, %s, %s)",
                                    c_descriptor(code->out, content), left, right));
    switch (of->tag) {
    case TYPE_INT:
    case TYPE_BOOL:
    case TYPE_ENUM:
        return infix(code, left, OP_EQUAL, right);
    case TYPE_FLOAT:
        return format(code, "pat_same_float(%s, %s)", left, right);
    case TYPE_STRING:
        return format(code, "pat_same_string(%s, %s)", left, right);
    default:
        left = as_local(code, of, "left", left);
        right = as_local(code, of, "right", right);
        return checked(code, format(code, "pat_equal(context, %s, &%s, &%s)",
                                    c_descriptor(code->out, of), left, right));
    }
}

static const char *equal_to(coder *code, const char *left, const expr *right)
{
    const type *of = right->type->plain;
    const char *held = grouped(code->memory, left);
    if (right->tag == EXPR_NULL)
        return c_presence(code->out, of, held, false);
    if (right->tag == EXPR_LIST && right->operands.count == 0)
        return format(code, "%s.count == 0", held);
    if (right->tag == EXPR_BOOL)
        return right->integer ? held : negated(code->memory, left);
    if (right->tag == EXPR_WRAP && is_constant(right))
        return format(code, "%s && %s", c_presence(code->out, of, held, true),
                      equal_to(code, c_content(code->out, of, held), right->operands.items[0]));
    return equal_values(code, of, left, emit_expr(code, right));
}

const char *compare_with(coder *code, operator op, const char *left, const expr *right)
{
    if (op == OP_EQUAL)
        return equal_to(code, left, right);
    if (op == OP_NOT_EQUAL)
        return negated(code->memory, equal_to(code, left, right));
    const char *other = emit_expr(code, right);
    if (right->type->tag == TYPE_STRING)
        return infix(code, format(code, "pat_compare_strings(%s, %s)", left, other), op, "0");
    return infix(code, left, op, other);
}
