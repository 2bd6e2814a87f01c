/* Times the rewrite driver: against a hand-written walk where nothing fires, and against itself on
 * ten times the nodes or firings. */
#include "arithmetic.h"
#include "bench/measure.h"
#include "support/random.h"

#include <pat.h>
#include <stdio.h>
#include <stdlib.h>

typedef const arithmetic_expr *expr;

typedef struct {
    pat_context *context;
    random_source random;
    int64_t steps; /* that each `pending` node takes, or -1 for a tree without any */
} maker;

static expr make_leaf(maker *make)
{
    const int64_t value = 2 + (int64_t)random_below(&make->random, 1000);
    expr leaf = random_percent(&make->random, 50) ? arithmetic_new_variable(make->context, value)
                                                  : arithmetic_new_number(make->context, value);
    return make->steps < 0 ? leaf : arithmetic_new_pending(make->context, leaf, make->steps);
}

static expr make_call(const maker *make, const expr *arguments, size_t count)
{
    return arithmetic_new_call(make->context, 0,
                               arithmetic_expr_list_copy(make->context, arguments, count));
}

/* Each of these makes a tree of about `size` nodes, besides the `pending` ones. */

static expr make_bushy(maker *make, size_t size)
{
    static const size_t arities[] = {1, 2, 2, 2, 2, 3, 2, 4};
    const size_t choice = random_below(&make->random, 8);
    const size_t arity = arities[choice];
    if (size <= arity)
        return make_leaf(make);
    expr parts[4] = {NULL};
    for (size_t i = 0; i < arity; i++)
        parts[i] = make_bushy(make, (size - 1 + i) / arity);
    if (choice == 0)
        return arithmetic_new_negate(make->context, parts[0]);
    if (choice == 5)
        return arithmetic_new_choose(make->context, parts[0], parts[1], parts[2]);
    if (choice > 5)
        return make_call(make, parts, arity);
    return (choice % 2 ? arithmetic_new_add : arithmetic_new_mul)(make->context, parts[0],
                                                                  parts[1]);
}

static expr make_deep(maker *make, size_t size)
{
    expr tree = make_leaf(make);
    for (size_t i = 0; i < size / 2; i++)
        tree = arithmetic_new_add(make->context, tree, make_leaf(make));
    return tree;
}

static expr make_mixed_chain(maker *make, size_t size)
{
    expr tree = make_leaf(make);
    for (size_t i = 0; i < size / 2; i++)
        tree =
            (i % 3 ? arithmetic_new_add : arithmetic_new_mul)(make->context, tree, make_leaf(make));
    return tree;
}

static expr make_wide(maker *make, size_t size)
{
    const size_t count = size / 3;
    expr *items =
        (expr *)pat_arena_allocate(pat_context_arena(make->context), count * sizeof(expr));
    for (size_t i = 0; i < count; i++)
        items[i] = make_deep(make, 2);
    return arithmetic_new_call(make->context, 0, (arithmetic_expr_list){items, count});
}

/* Each level uses the one below twice. */
static expr make_shared(maker *make, size_t size)
{
    expr tree = make_leaf(make);
    for (size_t i = 0; i < size / 2; i++)
        tree = arithmetic_new_choose(make->context, make_leaf(make), tree, tree);
    return tree;
}

typedef struct {
    expr node;
    size_t next;
} hand_frame;

typedef struct {
    pat_arena *input_arena;
    pat_arena *arena;
    pat_context *context;
    expr root;
    hand_frame *stack;
    size_t capacity;
} subject;

static bool is_number(expr node, int64_t value)
{
    return node->kind == ARITHMETIC_NUMBER && arithmetic_as_number(node)->value == value;
}

/* The child at `index`. Past the last, NULL, after counting the node if a rule would fire. */
static inline expr step_by_hand(expr node, size_t index, uint64_t *matches)
{
    switch (node->kind) {
    case ARITHMETIC_NEGATE:
        if (index == 0)
            return arithmetic_as_negate(node)->operand;
        *matches += is_number(arithmetic_as_negate(node)->operand, 0);
        return NULL;
    case ARITHMETIC_ADD:
        if (index < 2)
            return index ? arithmetic_as_add(node)->right : arithmetic_as_add(node)->left;
        *matches += is_number(arithmetic_as_add(node)->right, 0);
        return NULL;
    case ARITHMETIC_MUL:
        if (index < 2)
            return index ? arithmetic_as_mul(node)->right : arithmetic_as_mul(node)->left;
        *matches += is_number(arithmetic_as_mul(node)->right, 1);
        return NULL;
    case ARITHMETIC_CHOOSE: {
        const arithmetic_choose *choice = arithmetic_as_choose(node);
        if (index < 3)
            return (expr[]){choice->condition, choice->yes, choice->no}[index];
        *matches += is_number(choice->condition, 0);
        return NULL;
    }
    case ARITHMETIC_CALL: {
        const arithmetic_expr_list arguments = arithmetic_as_call(node)->arguments;
        return index < arguments.count ? arguments.items[index] : NULL;
    }
    case ARITHMETIC_PENDING:
        *matches += index;
        return index ? NULL : arithmetic_as_pending(node)->operand;
    default:
        return NULL;
    }
}

static bool grow_stack(subject *tree)
{
    const size_t capacity = tree->capacity * 2 + 64;
    hand_frame *grown = realloc(tree->stack, capacity * sizeof *grown);
    if (!grown)
        return false;
    tree->stack = grown;
    tree->capacity = capacity;
    return true;
}

/* The same patterns in post-order, with a stack on the heap. It neither rebuilds nor sees sharing.
 */
static uint64_t walk_by_hand(subject *tree)
{
    uint64_t matches = 0;
    size_t depth = 0;
    for (hand_frame top = {tree->root, 0};;) {
        expr child = step_by_hand(top.node, top.next++, &matches);
        if (!child) {
            if (!depth)
                return matches;
            top = tree->stack[--depth];
        } else if (child->kind > ARITHMETIC_NUMBER) {
            if (depth == tree->capacity && !grow_stack(tree))
                return UINT64_MAX;
            tree->stack[depth++] = top;
            top = (hand_frame){child, 0};
        }
    }
}

static uint64_t run_by_hand(void *state, size_t count)
{
    uint64_t matches = 0;
    for (size_t i = 0; i < count; i++)
        matches += walk_by_hand(state);
    return matches;
}

static uint64_t run_driver(void *state, size_t count)
{
    const subject *tree = state;
    for (size_t i = 0; i < count; i++) {
        expr result = NULL;
        pat_arena_reset(tree->arena);
        require_result(arithmetic_simplify(tree->context, tree->root, &result) == PAT_OK,
                       "simplify");
    }
    return pat_context_firings(tree->context);
}

typedef struct {
    const char *name;
    expr (*make)(maker *make, size_t size);
} tree_form;

static subject make_subject(tree_form form, size_t size, int64_t steps)
{
    subject tree = {.input_arena = pat_arena_new(NULL, 0), .arena = pat_arena_new(NULL, 0)};
    maker make = {pat_context_new(tree.input_arena, NULL), {1}, steps};
    tree.context = pat_context_new(tree.arena, NULL);
    require_result(make.context && tree.context, "pat_context_new");
    tree.root = form.make(&make, size);
    pat_context_free(make.context);
    require_result((run_driver(&tree, 1) == 0) == (steps < 0), "the count of firings");
    return tree;
}

static void free_subject(const subject *tree)
{
    pat_context_free(tree->context);
    pat_arena_free(tree->arena);
    pat_arena_free(tree->input_arena);
    free(tree->stack);
}

static void compare_with_hand(tree_form form, size_t size)
{
    subject tree = make_subject(form, size, -1);
    require_result(walk_by_hand(&tree) == 0, "the walk by hand");
    double times[2];
    measure_together((workload[]){{run_driver, &tree}, {run_by_hand, &tree}}, 2, times);
    char name[64];
    (void)snprintf(name, sizeof name, "%s, %zu nodes, each", form.name, size);
    print_cost(name, times[0] / tree.root->size, times[1] / tree.root->size, 2);
    free_subject(&tree);
}

static void compare_growth(const char *name, subject large, subject small)
{
    enum { TARGET = 12 };
    double times[2];
    measure_together((workload[]){{run_driver, &large}, {run_driver, &small}}, 2, times);
    print_cost(name, times[0], times[1], TARGET);
    const double bytes[] = {(double)pat_arena_size(large.arena),
                            (double)pat_arena_size(small.arena)};
    printf("  %-42s %9.2f MB %9.2f MB %9.2fx the memory target at most %dx: %s\n", "",
           bytes[0] / 1e6, bytes[1] / 1e6, bytes[0] / bytes[1], TARGET,
           bytes[0] <= TARGET * bytes[1] ? "met" : "MISSED");
    free_subject(&large);
    free_subject(&small);
}

int main(void)
{
    const tree_form forms[] = {
        {"bushy", make_bushy}, {"deep", make_deep}, {"wide", make_wide}, {"shared", make_shared}};
    print_heading("A ruleset where nothing fires", "by hand");
    for (size_t i = 0; i < 3; i++)
        for (size_t size = 200; size < 10000000; size *= 70)
            compare_with_hand(forms[i], size);
    for (size_t size = 200; size < 10000000; size *= 70)
        compare_with_hand((tree_form){"deep in two kinds", make_mixed_chain}, size);
    print_heading("Ten times the nodes: 1,000,000", "100,000");
    for (size_t i = 0; i < 4; i++)
        compare_growth(forms[i].name, make_subject(forms[i], 1000000, 0),
                       make_subject(forms[i], 100000, 0));
    print_heading("Ten times the firings: 100 at each leaf", "10");
    for (size_t i = 0; i < 4; i++)
        compare_growth(forms[i].name, make_subject(forms[i], 20000, 99),
                       make_subject(forms[i], 20000, 9));
    return 0;
}
