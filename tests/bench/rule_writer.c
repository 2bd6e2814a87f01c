/* Writes the generated inputs of the benchmarks to standard output.
 *
 *   rule_writer SHAPE COUNT   a module of COUNT rules, in the ruleset `all`
 *   rule_writer dispatch      the rulesets of dispatch_bench
 *   rule_writer baseline      the same rules as C functions, one each */
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPERATORS = 32, WIDE_FIELDS = 24, FEW = 10, MANY = 1000 };

static void write_tree(void)
{
    puts("tree term {\n    leaf();\n    number(value: int);\n    word(text: string);\n"
         "    plus(left: term, right: term) commutative;");
    for (size_t i = 0; i < OPERATORS; i++)
        printf("    op%zu(left: term, right: term);\n", i);
    fputs("    wide(", stdout);
    for (size_t i = 0; i < WIDE_FIELDS; i++)
        printf("f%zu: term, ", i);
    puts(");\n    row(items: [term]);\n}");
}

static void write_literal(size_t i)
{
    printf("op0(X, number(%zu)) => X", i);
}

static void write_commutative(size_t i)
{
    printf("plus(X, number(%zu)) => X", i);
}

static void write_string(size_t i)
{
    printf("op0(X, word(\"name_%04zu\")) => X", i);
}

static void write_kinds(size_t i)
{
    printf("op0(op%zu(X, _), op%zu) => X", i % OPERATORS, (i + i / OPERATORS) % OPERATORS);
}

/* As an optimizer's rules are: kinds, a literal, a guard, and a result to build. */
static void write_typical(size_t i)
{
    printf("op%zu(op%zu(X, number(%zu)), number(N)) where N > 0 => op%zu(X, number(N + %zu))",
           i % OPERATORS, i / OPERATORS % OPERATORS, i, (i + 1) % OPERATORS, i);
}

/* Each rule tests three of many fields, so a tree that copied rules would double at each level. */
static void write_scattered(size_t i)
{
    random_source random = {i};
    const size_t third = WIDE_FIELDS / 3;
    fputs("wide(", stdout);
    for (size_t part = 0; part < 3; part++) {
        const size_t field = part * third + random_below(&random, third);
        printf("f%zu: op%zu, ", field, random_below(&random, OPERATORS));
    }
    printf(") => number(%zu)", i);
}

/* Two of the spreads are choices, so each rule is a pair of loops that no switch can share. */
static void write_spreads(size_t i)
{
    printf("row([..A, number(%zu), ..B, op%zu(X, _), ..C]) => row([..A, X, ..B, ..C])", i,
           i % OPERATORS);
}

/* Five commutative kinds, one in another, give each rule 32 ways to match. */
static void write_nested(size_t i)
{
    printf("plus(plus(plus(plus(plus(X, number(%zu)), op%zu), op%zu), op%zu), word) => X", i,
           i % OPERATORS, i / OPERATORS % OPERATORS, i / OPERATORS / OPERATORS % OPERATORS);
}

static const struct {
    const char *name;
    void (*write)(size_t i);
    bool dispatched;
} shapes[] = {
    {"literal", write_literal, true},  {"kinds", write_kinds, true},
    {"string", write_string, true},    {"commutative", write_commutative, true},
    {"typical", write_typical, false}, {"scattered", write_scattered, false},
    {"spreads", write_spreads, false}, {"nested", write_nested, false},
};
enum { SHAPE_COUNT = sizeof shapes / sizeof shapes[0] };

static void write_rules(size_t shape, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        printf("rule %s_%zu: ", shapes[shape].name, i);
        shapes[shape].write(i);
        puts(";");
    }
}

static void write_dispatch(void)
{
    for (size_t shape = 0; shape < SHAPE_COUNT && shapes[shape].dispatched; shape++) {
        const char *name = shapes[shape].name;
        printf("ruleset few_%s;\n", name);
        write_rules(shape, 0, FEW);
        printf("ruleset other_%s;\n", name);
        write_rules(shape, FEW, MANY);
        printf("ruleset many_%s = few_%s, other_%s;\n", name, name, name);
    }
}

static void write_baseline(void)
{
    puts("#include \"bench/in_turn.h\"");
    for (size_t shape = 0; shape < SHAPE_COUNT && shapes[shape].dispatched; shape++) {
        const char *name = shapes[shape].name;
        for (size_t i = 0; i < MANY; i++)
            printf("static const dispatch_term *%s_%zu(const dispatch_term *node) "
                   "{ return try_%s(node, %zu, \"name_%04zu\"); }\n",
                   name, i, name, i, i);
        printf("const plain_rule %s_rules[RULE_COUNT] = {\n", name);
        for (size_t i = 0; i < MANY; i++)
            printf("    %s_%zu,\n", name, i);
        puts("};");
    }
}

int main(int count, char **words)
{
    if (count == 2 && strcmp(words[1], "baseline") == 0) {
        write_baseline();
        return EXIT_SUCCESS;
    }
    write_tree();
    if (count == 2 && strcmp(words[1], "dispatch") == 0) {
        write_dispatch();
        return EXIT_SUCCESS;
    }
    for (size_t shape = 0; count == 3 && shape < SHAPE_COUNT; shape++) {
        if (strcmp(words[1], shapes[shape].name) == 0) {
            puts("ruleset all;");
            write_rules(shape, 0, strtoul(words[2], NULL, 10));
            return EXIT_SUCCESS;
        }
    }
    fputs("usage: rule_writer SHAPE COUNT | dispatch | baseline\n", stderr);
    return 2;
}
