/* pat/trace.h as a host uses it: diffs, traces, pages and why. */
#include "traced-why.h"
#include "traced.h"

#include "base/text.h"
#include "support/suite.h"

#include <stdlib.h>

static pool *memory;
static pat_context *context;
static text written;

static void set_up(void)
{
    memory = pool_new();
    context = pat_context_new(memory, NULL);
    written = (text){.memory = memory};
}

static void tear_down(void)
{
    pat_context_free(context);
    pool_free(memory);
}

static const traced_expr *term(const char *spelled)
{
    const traced_expr *root = NULL;
    const pat_status status =
        pat_read(context, &traced_expr_type, pat_string_of(spelled, strlen(spelled)), &root);
    ck_assert_msg(status == PAT_OK, "%s", pat_context_message(context));
    return root;
}

static const char *diff(const traced_expr *before, const traced_expr *after)
{
    ck_assert_int_eq(
        pat_diff(context, &traced_expr_type, &before, &after, false, text_writer(&written)),
        PAT_OK);
    return text_string(&written);
}

static void assert_written(const char *name, const char *wanted)
{
    ck_assert_msg(strstr(text_string(&written), wanted), "%s: no \"%s\" in:\n%.2000s", name, wanted,
                  text_string(&written));
}

#define WIDE "text(\"0123456789012345678901234567890123456789012345678901234567890123456789\")"
#define SIX "number(1), number(2), number(3), number(4), number(5), number(6)"

static const struct {
    const char *name, *before, *after, *diff;
} diffs[] = {
    {"short terms are whole", "negate(number(1))", "negate(number(2))",
     "- negate(number(1))\n+ negate(number(2))\n"},
    {"equal terms", "number(1)", "number(1)", "  number(1)\n"},
    {"one field", "call(\"f\", [" WIDE "], 1, number(0))",
     "call(\"f\", [" WIDE "], null, number(0))",
     "  call\n    name: \"f\"\n    arguments: [" WIDE "]\n-   limit: 1\n+   limit: null\n"
     "    filter: number(0)\n"},
    {"list items come, change and go",
     "call(\"f\", [" SIX ", " WIDE ", number(7), number(8), number(9), number(10)])",
     "call(\"f\", [number(0), " SIX ", " WIDE ", number(70), number(9), number(11), number(12)])",
     "  call\n    name: \"f\"\n    arguments: list\n+     number(0)\n      number(1)\n"
     "      ... 5 more\n      " WIDE "\n-     number(7)\n+     number(70)\n-     number(8)\n"
     "      number(9)\n-     number(10)\n+     number(11)\n+     number(12)\n"
     "    limit: null\n    filter: null\n"},
    {"a node comes above one that changes", "add(" WIDE ", number(1))",
     "negate(add(" WIDE ", number(2)))",
     "+ negate\n    operand: add\n      left: " WIDE "\n-     right: number(1)\n"
     "+     right: number(2)\n"},
    {"or goes", "negate(add(" WIDE ", number(2)))", "add(" WIDE ", number(1))",
     "- negate\n    operand: add\n      left: " WIDE "\n-     right: number(2)\n"
     "+     right: number(1)\n"},
    {"a subtree that moves takes one line", "negate(negate(add(" WIDE ", " WIDE ")))",
     "add(" WIDE ", " WIDE ")",
     "- negate\n-   operand: negate\n"
     "-     operand: "
     "add(text(\"0123456789012345678901234567890123456789012345678901234567890123456789\")...\n"
     "+ add(" WIDE ", text(\"01234...\n"},
};

START_TEST(draws_diffs)
{
    const char *drawn = diff(term(diffs[_i].before), term(diffs[_i].after));
    ck_assert_msg(strcmp(drawn, diffs[_i].diff) == 0, "%s: got\n%s", diffs[_i].name, drawn);
}
END_TEST

static const traced_expr *tower(int64_t bottom, size_t height, bool shared)
{
    const traced_expr *node = traced_new_number(context, bottom);
    for (size_t i = 0; i < height; i++)
        node = shared ? traced_new_add(context, node, node) : traced_new_negate(context, node);
    return node;
}

START_TEST(finds_a_difference_at_any_depth)
{
    diff(tower(1, 200000, false), tower(2, 200000, false));
    assert_written("deep", "199953 levels down");
    assert_written("deep", " 2\n");
}
END_TEST

START_TEST(cuts_short_the_diff_of_an_exponential_term)
{
    diff(tower(1, 90, true), tower(2, 90, true));
    assert_written("shared", "the rest of this diff is left out");
}
END_TEST

static const struct {
    const char *rule, *term, *answer;
    bool while_rewriting;
} questions[] = {
    {"negate_twice", "number(1)", "the node is `number`, expected `negate`", false},
    {"negate_twice", "negate(number(1))", "`operand` is `number`, expected `negate`", false},
    {"negate_positive", "negate(number(-1))", "the guard `N > 0` is false", false},
    {"negate_positive", "negate(number(-1))", "\n  N = -1\n", false},
    {"identity", "call(\"f\", [])", "`name` is \"f\", expected `\"id\"`", false},
    {"identity", "call(\"id\", [])", "`arguments` has 0 elements, expected 1", false},
    {"identity", "call(\"id\", [number(1)], 2)", "`limit` is 2, expected null", false},
    {"filtered", "call(\"when\", [])", "`filter` is null, expected a value", false},
    {"filtered", "call(\"when\", [], 3, number(1))", "is 3, expected more than `3`", false},
    {"first_of", "call(\"first\", [])", "`ARGUMENTS[0]` failed", false},
    {"fold", "add(number(9223372036854775807), number(1))", "`A + B` failed", false},
    {"sorted", "call(\"set\", [number(1)])", "the result equals the node", false},
    {"not_text", "negate(add(text(\"x\"), text(\"x\")))", "expected a match of `!text`", false},
    {"add_zero", "add(number(1), number(0))", "the earlier rule `fold` (traced.pat:24) wins",
     false},
    {"add_zero", "add(text(\"x\"), number(0))", "`add_zero` fires\n", false},
    {"negate_positive", "add(negate(text(\"x\")), negate(number(0)))",
     "nearest miss inside the term\n  at negate(number(0))", false},
    {"negate_twice", "add(number(1), negate(negate(number(2))))", "inside the term, it fires",
     false},
    {"negate_positive", "add(negate(number(1)), negate(number(2)))", "fires 2 times", true},
    {"negate_positive", "negate(add(number(1), number(-3)))", "\n  N = -2\n", true},
    {"add_zero", "negate(add(number(1), number(0)))", "the earlier rule `fold`", true},
    {"there", "text(\"a\")", "not in the ruleset", true},
};

static pat_status ask(const char *rule, const char *spelled, bool while_rewriting)
{
    const pat_why_question question = {.table = &pat_why_of_traced,
                                       .rule = rule,
                                       .rules = while_rewriting ? &traced_simplify_ruleset : NULL,
                                       .while_rewriting = while_rewriting};
    return pat_why(context, &question, &traced_expr_type, (const pat_node *)term(spelled),
                   text_writer(&written));
}

START_TEST(says_why)
{
    ck_assert_int_eq(ask(questions[_i].rule, questions[_i].term, questions[_i].while_rewriting),
                     PAT_OK);
    assert_written(questions[_i].term, questions[_i].answer);
}
END_TEST

START_TEST(refuses_an_unknown_rule)
{
    ck_assert_int_eq(ask("absent", "number(1)", false), PAT_INVALID);
    ck_assert_uint_eq(written.length, 0);
}
END_TEST

static pat_status rewrite_traced(pat_trace *trace, const traced_expr *root)
{
    pat_trace_begin(trace, context, &traced_expr_type, (const pat_node *)root);
    return traced_simplify(context, root, &root);
}

START_TEST(counts_over_several_rewrites_and_survives_a_question)
{
    pat_trace *trace = pat_trace_new(&(pat_trace_options){.rules = &traced_simplify_ruleset});
    const traced_expr *root = term("add(number(1), number(2))");
    ck_assert_int_eq(rewrite_traced(trace, root), PAT_OK);
    ck_assert_int_eq(ask("fold", "add(number(1), number(2))", false), PAT_OK);
    ck_assert_int_eq(traced_simplify(context, root, &root), PAT_OK);
    ck_assert_uint_eq(pat_trace_firings(trace, pat_ruleset_rule(&traced_simplify_ruleset, 0)), 2);
    ck_assert_int_eq(pat_trace_write_coverage(trace, text_writer(&written)), PAT_OK);
    assert_written("coverage", "      2  fold (traced.pat:24)\n  never  add_zero");
    ck_assert_int_eq(pat_trace_write_html(trace, "", text_writer(&written)), PAT_INVALID);
    pat_trace_free(trace);
}
END_TEST

START_TEST(gives_the_page_each_firing_and_its_path)
{
    pat_trace *trace = pat_trace_new(&(pat_trace_options){.keep_trees = true});
    ck_assert_int_eq(rewrite_traced(trace, term("call(\"f\", [text(\"x\"), negate(number(1))])")),
                     PAT_OK);
    ck_assert_int_eq(pat_trace_write_html(trace, "<\"title\">", text_writer(&written)), PAT_OK);
    assert_written("title", "{\"title\":\"\\u003c\\u0022title\\u0022>\"");
    assert_written("step", "\"rule\":0,\"path\":[1]}");
    assert_written("kinds", "[\"call\",\"name\",\"arguments\",\"limit\",\"filter\"]");
    pat_trace_free(trace);
}
END_TEST

START_TEST(leaves_out_the_steps_that_would_swell_a_page)
{
    enum { WIDTH = 5000 };
    const traced_expr **items = NEW_ARRAY(memory, const traced_expr *, WIDTH);
    for (size_t i = 0; i < WIDTH; i++)
        items[i] = tower((int64_t)i + 1, 1, false);
    const traced_expr *root = traced_new_call(
        context, PAT_STRING("f"), (traced_expr_list){items, WIDTH}, (pat_int_optional){0}, NULL);
    pat_trace *trace = pat_trace_new(&(pat_trace_options){.keep_trees = true});
    ck_assert_int_eq(rewrite_traced(trace, root), PAT_OK);
    ck_assert_int_eq(pat_trace_write_html(trace, "", text_writer(&written)), PAT_OK);
    assert_written("wide", "\"leftOut\":4");
    pat_trace_free(trace);
}
END_TEST

static bool refuse_to_write(const char *bytes, size_t length, void *state)
{
    (void)state, (void)bytes, (void)length;
    return false;
}

START_TEST(a_failed_writer_ends_the_rewrite)
{
    pat_trace *trace = pat_trace_new(&(pat_trace_options){.steps.write = refuse_to_write});
    ck_assert_int_eq(rewrite_traced(trace, term("negate(number(1))")), PAT_HOST_ERROR);
    pat_trace_free(trace);
}
END_TEST

static void *allocate_while_allowed(size_t size, void *allowed)
{
    return (*(int *)allowed)-- > 0 ? malloc(size) : NULL;
}

static void release(void *block, size_t size, void *allowed)
{
    (void)allowed, (void)size;
    free(block);
}

START_TEST(runs_out_of_memory_cleanly_at_every_allocation)
{
    const traced_expr *root = tower(1, 300, false);
    pat_status status = PAT_NO_MEMORY;
    int allowance = 0;
    for (; status == PAT_NO_MEMORY; allowance++) {
        int allowed = allowance;
        const pat_allocator scarce = {allocate_while_allowed, release, &allowed};
        pat_context_clear_error(context);
        pat_trace *trace = pat_trace_new(&(pat_trace_options){
            &traced_simplify_ruleset, text_writer(&written), true, true, &scarce});
        status = trace ? rewrite_traced(trace, root) : PAT_NO_MEMORY;
        if (status == PAT_OK)
            status = pat_trace_write_html(trace, "title", text_writer(&written));
        pat_trace_free(trace);
    }
    ck_assert_int_eq(status, PAT_OK);
    ck_assert_int_gt(allowance, 4);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("trace");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, draws_diffs, 0, ROWS(diffs));
    tcase_add_test(tests, finds_a_difference_at_any_depth);
    tcase_add_test(tests, cuts_short_the_diff_of_an_exponential_term);
    tcase_add_loop_test(tests, says_why, 0, ROWS(questions));
    tcase_add_test(tests, refuses_an_unknown_rule);
    tcase_add_test(tests, counts_over_several_rewrites_and_survives_a_question);
    tcase_add_test(tests, gives_the_page_each_firing_and_its_path);
    tcase_add_test(tests, leaves_out_the_steps_that_would_swell_a_page);
    tcase_add_test(tests, a_failed_writer_ends_the_rewrite);
    tcase_add_test(tests, runs_out_of_memory_cleanly_at_every_allocation);
    Suite *suite = suite_create("trace");
    suite_add_tcase(suite, tests);
    return suite;
}
