/* Arithmetic, comparison and logic on symbolic values. */
#include "verify/interpret.h"

#include <pat/generated.h>

static const struct {
    const char *head;
    const char *fits;
    bool (*fold)(int64_t left, int64_t right, int64_t *result);
} arithmetic[] = {
    [OP_ADD] = {"sum", "sum_fits", pat_add},
    [OP_SUBTRACT] = {"difference", "difference_fits", pat_subtract},
    [OP_MULTIPLY] = {"product", "product_fits", pat_multiply},
    [OP_DIVIDE] = {"quotient", "quotient_fits", pat_divide},
    [OP_REMAINDER] = {"remainder", "remainder_fits", pat_remainder},
};

static const char floats_reason[] = "it computes with floats, or orders floats or strings";

formula *checked_arithmetic(machine *self, operator op, formula *left, formula *right)
{
    if (left->tag == FORMULA_CONSTANT && right->tag == FORMULA_CONSTANT) {
        int64_t result;
        return arithmetic[op].fold(left->number, right->number, &result)
                   ? int_formula(self->table, result)
                   : end_with(self, ENDED_FAILING);
    }
    /* One order for both spellings spares the solver a proof that they commute. */
    const bool swaps = (op == OP_ADD || op == OP_MULTIPLY) && left->id > right->id;
    const formula_list operands = FORMULAS(swaps ? right : left, swaps ? left : right);
    if (!choose(self, apply(self->table, &bool_formula_type, arithmetic[op].fits, operands)))
        return end_with(self, ENDED_FAILING);
    return apply(self->table, &int_formula_type, arithmetic[op].head, operands);
}

static formula *float_arithmetic(machine *self, const expr *value, formula_list operands)
{
    if (value->op == OP_DIVIDE &&
        !choose(self, approximate(self, &bool_formula_type, "divides", operands, floats_reason)))
        return end_with(self, ENDED_FAILING);
    return approximate(self, value->type, pool_format(self->memory, "operator %d", value->op),
                       operands, floats_reason);
}

formula *compare(machine *self, operator op, formula *left, formula *right)
{
    formula_table *table = self->table;
    if (op == OP_EQUAL)
        return equality(table, left, right);
    if (op == OP_NOT_EQUAL)
        return negation(table, equality(table, left, right));
    if (left->type->tag != TYPE_INT)
        return approximate(self, &bool_formula_type, pool_format(self->memory, "operator %d", op),
                           FORMULAS(left, right), floats_reason);
    formula *less = op == OP_LESS || op == OP_GREATER_EQUAL ? less_than(table, left, right)
                                                            : less_than(table, right, left);
    return op == OP_LESS || op == OP_GREATER ? less : negation(table, less);
}

static formula *evaluate_logic(machine *self, const expr *value, const environment *bound)
{
    formula *left = demand(self, evaluate(self, value->operands.items[0], bound));
    if (!left)
        return NULL;
    const bool holds = choose(self, left);
    if (holds == (value->op == OP_OR))
        return bool_formula(self->table, holds);
    return evaluate(self, value->operands.items[1], bound);
}

formula *evaluate_operator(machine *self, const expr *value, const environment *bound)
{
    if (value->op == OP_AND || value->op == OP_OR)
        return evaluate_logic(self, value, bound);
    formula_list operands = {0};
    if (!evaluate_operands(self, value, bound, &operands) || operands.count == 0)
        return NULL;
    formula *first = operands.items[0];
    formula *last = operands.items[operands.count - 1];
    if (value->op <= OP_GREATER_EQUAL)
        return compare(self, value->op, first, last);
    if (value->op == OP_NOT)
        return negation(self->table, first);
    if (value->type->tag == TYPE_FLOAT)
        return float_arithmetic(self, value, operands);
    if (value->op == OP_NEGATE)
        return checked_arithmetic(self, OP_SUBTRACT, int_formula(self->table, 0), first);
    return checked_arithmetic(self, value->op, first, last);
}
