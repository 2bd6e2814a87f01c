/* How the emitter reads and lays out its own C. */
#include "emit/c_text.h"
#include "support/suite.h"

#include <string.h>

#define FORTY "a_name_that_is_exactly_forty_bytes_long_"

static const struct {
    const char *code;
    bool reads;
} uses_of_x[] = {
    {"return x;", true},
    {"f(xx, x_2, max);", false},
    {"f(xx, x);", true},
    {"a.x + b->x", false},
    {"x = 1;", false},
    {"*x = 1;", true},
    {"f(\" x \", 'x');", false},
    {"f(\"\\\" x \");", false},
    {"f(\" x \", '\"', x);", true},
    {"/* it's x */ y / 2", false},
    {"/* it's\n * x */ y / x", true},
};

START_TEST(finds_the_reads_of_a_name)
{
    ck_assert_msg(reads_name(uses_of_x[_i].code, "x") == uses_of_x[_i].reads, "%s",
                  uses_of_x[_i].code);
}
END_TEST

static const struct {
    const char *name, *code, *laid_out;
} layouts[] = {
    {"blank lines", "a;\n\n\n\nb;\n", "a;\n\nb;\n"},
    {"a label", "    a;\n    done:;\n", "    a;\ndone:;\n"},
    {"arguments align", "f(" FORTY ", " FORTY ", " FORTY ");\n",
     "f(" FORTY ", " FORTY ",\n  " FORTY ");\n"},
    {"items hang", "int a[] = {" FORTY ", " FORTY ", " FORTY "};\n",
     "int a[] = {" FORTY ", " FORTY ",\n        " FORTY "};\n"},
    {"no parameter fits", "void " FORTY FORTY "(" FORTY " a, int b);\n",
     "void " FORTY FORTY "(\n        " FORTY " a, int b);\n"},
    {"a literal stays whole", "f(\"" FORTY ", " FORTY ", " FORTY "\");\n",
     "f(\"" FORTY ", " FORTY ", " FORTY "\");\n"},
    {"so does a directive", "#define F(" FORTY ", " FORTY ", " FORTY ")\n",
     "#define F(" FORTY ", " FORTY ", " FORTY ")\n"},
};

START_TEST(lays_out_lines)
{
    text out = {.memory = pool_new()};
    lay_out(&out, layouts[_i].code);
    ck_assert_msg(strcmp(text_string(&out), layouts[_i].laid_out) == 0, "%s: got\n%s",
                  layouts[_i].name, text_string(&out));
    pool_free(out.memory);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("C text");
    TCase *tests = tcase_create("C text");
    tcase_add_loop_test(tests, finds_the_reads_of_a_name, 0, ROWS(uses_of_x));
    tcase_add_loop_test(tests, lays_out_lines, 0, ROWS(layouts));
    suite_add_tcase(suite, tests);
    return suite;
}
