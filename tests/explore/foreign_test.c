/* pat_explore on a host's own structs, within a generated tree. Their constructor for numbers
 * refuses some that the search tries. */
#include "unions-why.h"
#include "unions.h"

#include "support/in_context.h"

/* Objects to any firing that loses or adds the name of a table. */
static pat_verdict compare_tables(pat_context *judging, const pat_node *before,
                                  const pat_node *after, const char **reason, void *state)
{
    (void)reason;
    (void)state;
    const char *old = pat_to_text(judging, &unions_statement_type, (const void *)&before);
    const char *changed = pat_to_text(judging, &unions_statement_type, (const void *)&after);
    return !strstr(old, "wide") == !strstr(changed, "wide") ? PAT_VERDICT_SAME
                                                            : PAT_VERDICT_DIFFERENT;
}

START_TEST(searches_foreign_nodes)
{
    const pat_explore_host host = {&unions_statement_type, .compare = compare_tables};
    const pat_explore_options options = {
        &pat_why_of_unions, .rule = pat_ruleset_rule(&unions_simplify_ruleset, (size_t)_i)};
    pat_exploration found;
    ck_assert_msg(pat_explore(context, &host, &options, &found) == PAT_OK, "%s",
                  pat_context_message(context));
    if (strcmp(options.rule->name, "qualify") == 0)
        ck_assert_str_eq(strstr(found.test, "\ntest"),
                         "\ntest qualify: name(\"\", null, 9) unchanged;\n");
    else
        ck_assert_uint_eq(found.agreed, 100);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_in_context("explore foreign", (const TTest *const[]){NULL}, &tests);
    tcase_add_loop_test(tests, searches_foreign_nodes, 0,
                        (int)pat_ruleset_rule_count(&unions_simplify_ruleset));
    return suite;
}
