/* The baseline of dispatch_bench: each rule is a hand-written function, and an engine that has
 * looked up the node's kind calls those of that kind in turn, as Trino and Calcite do. */
#ifndef TESTS_BENCH_IN_TURN_H
#define TESTS_BENCH_IN_TURN_H

#include "dispatch.h"

enum { RULE_COUNT = 1000, OPERATOR_COUNT = 32, NAME_LENGTH = 9 };

typedef const dispatch_term *(*plain_rule)(const dispatch_term *node);

extern const plain_rule literal_rules[RULE_COUNT];
extern const plain_rule kinds_rules[RULE_COUNT];
extern const plain_rule string_rules[RULE_COUNT];
extern const plain_rule commutative_rules[RULE_COUNT];

static inline bool is_number(const dispatch_term *node, int64_t value)
{
    return node->kind == DISPATCH_NUMBER && dispatch_as_number(node)->value == value;
}

static inline size_t left_operator(size_t rule)
{
    return rule % OPERATOR_COUNT;
}

static inline size_t right_operator(size_t rule)
{
    return (rule + rule / OPERATOR_COUNT) % OPERATOR_COUNT;
}

/* Each is called with constants, so that it compiles to the tests of one rule. */
static inline const dispatch_term *try_literal(const dispatch_term *node, int64_t rule,
                                               const char *name)
{
    (void)name;
    return is_number(dispatch_as_op0(node)->right, rule) ? dispatch_as_op0(node)->left : NULL;
}

static inline const dispatch_term *try_kinds(const dispatch_term *node, size_t rule,
                                             const char *name)
{
    (void)name;
    const dispatch_op0 *top = dispatch_as_op0(node);
    const bool matches = top->left->kind == DISPATCH_OP0 + left_operator(rule) &&
                         top->right->kind == DISPATCH_OP0 + right_operator(rule);
    return matches ? dispatch_as_op0(top->left)->left : NULL;
}

static inline const dispatch_term *try_string(const dispatch_term *node, size_t rule,
                                              const char *name)
{
    (void)rule;
    const dispatch_op0 *top = dispatch_as_op0(node);
    if (top->right->kind != DISPATCH_WORD)
        return NULL;
    const pat_string text = dispatch_as_word(top->right)->text;
    return text.length == NAME_LENGTH && memcmp(text.data, name, NAME_LENGTH) == 0 ? top->left
                                                                                   : NULL;
}

static inline const dispatch_term *try_commutative(const dispatch_term *node, int64_t rule,
                                                   const char *name)
{
    (void)name;
    const dispatch_plus *top = dispatch_as_plus(node);
    if (is_number(top->right, rule))
        return top->left;
    return is_number(top->left, rule) ? top->right : NULL;
}

#endif
