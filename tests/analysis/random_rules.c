/* Writes seeded random rules, or the terms to try them on, for alarms.sh.
 *
 * The rules come in groups. Those of group G match `root(G, ...)`, and rule N yields `fired(N,
 * ...)`, so the output of `patc run` shows which rules ever fire. */
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(table) (sizeof(table) / sizeof((table)[0]))

enum { GROUPS = 60, RULES_IN_GROUP = 6 };

static random_source source;

static const char *pick(const char *const *choices, size_t count)
{
    return choices[random_below(&source, count)];
}

static void write_pattern(int depth);

static void write_number_pattern(void)
{
    static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">="};
    printf("(num with value %s %zu)", pick(comparisons, COUNT(comparisons)),
           random_below(&source, 3));
}

/* Each @ in a shape becomes a smaller pattern. */
static void write_pattern(int depth)
{
    static const char *const leaves[] = {"_",     "_",    "num", "pair", "list",
                                         "maybe", "zero", "#",   "#"};
    static const char *const shapes[] = {"pair(@, @)",
                                         "pair(left: @)",
                                         "!(@)",
                                         "(@ | @)",
                                         "maybe(null)",
                                         "maybe(@)",
                                         "list([])",
                                         "list([@])",
                                         "list([@, ..])",
                                         "list([.., @])",
                                         "list([@, @])",
                                         "list([.., @, ..])",
                                         "list(![.., @, ..])",
                                         "list([.., @, .., @, ..])"};
    const char *shape = depth == 0 || random_percent(&source, 25) ? pick(leaves, COUNT(leaves))
                                                                  : pick(shapes, COUNT(shapes));
    for (; *shape; shape++) {
        if (*shape == '@')
            write_pattern(depth - 1);
        else if (*shape == '#')
            write_number_pattern();
        else
            putchar(*shape);
    }
}

/* Each $ becomes the rule's number. Some results fail, and some equal the input. */
static void write_rule(size_t group, size_t number)
{
    static const char *const endings[] = {
        "=> fired($, 0)",
        "=> fired($, 0)",
        "=> fired($, 0)",
        "=> fired($, 6 / N)",
        "=> fired($, size(X))",
        "=> N > 1 ? ALL : fired($, 0)",
        "=> X is num ? fired($, 0) : ALL { count: N }",
        "where N < 1 || X is list => fired($, 0)",
        "where N >= 1 && N != 2 => fired($, 0)",
        "where size(X) > 0 => fired($, 0)",
        "where !(size(X) > 0) => fired($, 0)",
        "where X == num(N) => fired($, 0)",
        "let pair(A, B) = X where A != B => fired($, 0)",
        "let pair(A, A) = X => fired($, 0)",
        "let num(M) = X where M <= N => fired($, 0)",
        "let num(M) = X where N < M => fired($, 0)",
        "let list(L) = X where len(L) < 2 => fired($, len(L[0] is num ? L : []))"};
    printf("rule r%zu priority %d: root(%zu, (", number, random_percent(&source, 15), group);
    write_pattern((int)random_below(&source, 3));
    printf(") as X, N) as ALL ");
    for (const char *ending = pick(endings, COUNT(endings)); *ending; ending++)
        *ending == '$' ? printf("%zu", number) : putchar(*ending);
    printf(";\n");
}

static void write_rules(void)
{
    printf("tree top { root(group: int, item: item, count: int); fired(rule: int, value: int); }\n"
           "tree item {\n"
           "    num(value: int); pair(left: item, right: item) commutative;\n"
           "    list(items: [item]); maybe(inner: item?);\n"
           "}\n"
           "pattern zero = num(0) | list([]);\n"
           "fn size(X: item): int { num(N) => N; list(L) => len(L); }\n"
           "ruleset all;\n");
    for (size_t number = 0; number < (size_t)GROUPS * RULES_IN_GROUP; number++)
        write_rule(number / RULES_IN_GROUP, number);
}

static void write_terms(size_t group, int count)
{
    static const char *const small[] = {"num(0)",
                                        "num(1)",
                                        "num(3)",
                                        "list([])",
                                        "list([num(1)])",
                                        "maybe(null)",
                                        "pair(num(0), num(2))"};
    static const char *const wrappers[][2] = {{"", ""}, {"maybe(", ")"}, {"list([", "])"}};
    for (size_t i = 0; i < COUNT(small); i++) {
        for (size_t j = 0; j < COUNT(wrappers); j++)
            printf("root(%zu, %s%s%s, %d)\n", group, wrappers[j][0], small[i], wrappers[j][1],
                   count);
        for (size_t j = 0; j < COUNT(small); j++) {
            printf("root(%zu, pair(%s, %s), %d)\n", group, small[i], small[j], count);
            printf("root(%zu, list([%s, %s]), %d)\n", group, small[i], small[j], count);
            printf("root(%zu, list([%s, %s, %s]), %d)\n", group, small[i],
                   pick(small, COUNT(small)), small[j], count);
        }
    }
}

int main(int count, char **arguments)
{
    if (count != 3) {
        (void)fputs("usage: random_rules rules|terms SEED\n", stderr);
        return 2;
    }
    source.state = strtoull(arguments[2], NULL, 10);
    if (strcmp(arguments[1], "rules") == 0)
        write_rules();
    else
        for (size_t i = 0; i < (size_t)GROUPS * 3; i++)
            write_terms(i / 3, (int)(i % 3));
    return EXIT_SUCCESS;
}
