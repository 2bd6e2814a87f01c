/* Work that never ends gets an error that names its cause, and large honest work does not. */
#include "runtime/suite.h"

static const struct {
    const pat_ruleset *rules;
    const char *text;
    uint64_t steps, firings;
    const char *message;
} endless[] = {
    {&sample_endless_ruleset, "pair(boxed(box(leaf(1), label(\"old\"))), wrap(leaf(1)))", 0, 0,
     "`endless` does not settle; these rules loop: `to_mark`, `to_wrap`"},
    {&sample_endless_rounds_ruleset, "wrap(leaf(1))", 0, 0,
     "`endless_rounds` does not settle; these rules loop: `to_mark`, `to_wrap`"},
    {&sample_endless_ruleset, "pair(boxed(box(leaf(1), label(\"old\"))), wrap(leaf(1)))", 0, 100,
     "`endless` used up its budget of 100 firings; these rules kept firing: `to_mark`, `to_wrap`"},
    {&sample_growing_ruleset, "leaf(0)", 0, 0, "bytes; these rules kept firing: `grow`"},
    {&sample_growing_ruleset, "leaf(0)", 50000, 0, "50000 steps; these rules kept firing: `grow`"},
    {&sample_swelling_ruleset, "data(\"a\")", 0, 0, "bytes; these rules kept firing: `swell`"},
    {&sample_counting_ruleset, "leaf(4)", 0, 3, "3 firings; these rules kept firing: `count_down`"},
};

START_TEST(names_the_rules_that_go_on)
{
    const int row = _i / 2;
    const pat_ruleset *rules = _i % 2 ? repeated(endless[row].rules) : endless[row].rules;
    const sample_term *term = term_of(endless[row].text);
    pat_context_set_budget(context, endless[row].steps, endless[row].firings);
    ck_assert_ptr_eq(rewritten(rules, term), term);
    ck_assert_int_eq(pat_context_status(context), PAT_STEP_LIMIT);
    ASSERT_HOLDS(pat_context_message(context), endless[row].message);
    pat_context_clear_error(context);
    ck_assert_str_eq(rewritten_text(&sample_counting_ruleset, "leaf(3)"), "leaf(0)");
}
END_TEST

static const sample_term *many_leaves(size_t count, int64_t value)
{
    const sample_term **items = (const sample_term **)pat_allocate(context, count * sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = sample_new_leaf(context, value);
    return sample_new_many(context, (sample_term_list){items, count});
}

START_TEST(a_search_that_explodes_names_its_rule)
{
    /* Sharing must not pass for a large input. */
    const sample_term *tower = doubling_tower(term_of("nothing()"), 200);
    rewritten(&sample_exploding_ruleset, sample_new_pair(context, tower, many_leaves(1000, 1)));
    ck_assert_int_eq(pat_context_status(context), PAT_STEP_LIMIT);
    ASSERT_HOLDS(pat_context_message(context), " steps, in rule `explode` (");
}
END_TEST

START_TEST(the_budget_grows_with_the_input)
{
    const sample_term *result = rewritten(&sample_counting_ruleset, many_leaves(400000, 6));
    ck_assert(pat_same_node(context, &sample_term_type, result, many_leaves(400000, 0)));
    ck_assert_uint_eq(pat_context_firings(context), 2400000);
}
END_TEST

START_TEST(a_function_that_never_returns_ends)
{
    int64_t result;
    pat_context_set_budget(context, 100000, 0);
    ck_assert(!sample_forever(context, 1, &result));
    ck_assert_str_eq(pat_context_message(context), "`forever` used up its budget of 100000 steps");
}
END_TEST

START_TEST(the_stack_budget_can_be_set)
{
    const sample_term *term = sample_new_mark(context, wraps_around(term_of("nothing()"), 1000));
    pat_context_set_stack_budget(context, 4096);
    ck_assert_ptr_eq(rewritten(&sample_recursing_ruleset, term), term);
    ck_assert_int_eq(pat_context_status(context), PAT_TOO_DEEP);
    ASSERT_HOLDS(pat_context_message(context),
                 "recursion in `height` used up the stack budget of 4096 bytes, in rule `measure`");
    pat_context_clear_error(context);
    pat_context_set_stack_budget(context, 0);
    ck_assert_str_eq(term_text(rewritten(&sample_recursing_ruleset, term)), "leaf(1000)");
}
END_TEST

START_TEST(recursion_through_the_host_meets_the_stack_budget)
{
    bool result;
    host.probes_again = true;
    ck_assert(!sample_is_probed(context, term_of("wrap(nothing())"), &result));
    ck_assert_int_eq(pat_context_status(context), PAT_TOO_DEEP);
}
END_TEST

START_TEST(a_search_pays_for_as_much_of_a_list_as_it_reads)
{
    const sample_term *leaves = many_leaves(100000, 1);
    const sample_term_list items = sample_as_many(leaves)->items;
    bool result = false;
    pat_context_set_budget(context, 1000, 0);
    ck_assert(sample_has_positive(context, leaves, &result) && result);
    const sample_term **last = (const sample_term **)&items.items[items.count - 1];
    *last = term_of("wrap(nothing())");
    ck_assert(!sample_is_probed(context, sample_new_many(context, items), &result));
    ck_assert_int_eq(pat_context_status(context), PAT_STEP_LIMIT);
}
END_TEST

START_TEST(a_cancel_waits_for_the_next_call)
{
    const sample_term *term = term_of("leaf(1)");
    pat_context_cancel(context);
    ck_assert_ptr_eq(rewritten(&sample_counting_ruleset, term), term);
    ck_assert_int_eq(pat_context_status(context), PAT_CANCELLED);
    pat_context_clear_error(context);
    ck_assert_str_eq(term_text(rewritten(&sample_counting_ruleset, term)), "leaf(0)");
}
END_TEST

START_TEST(every_status_has_its_own_text)
{
    for (pat_status status = PAT_OK; status <= PAT_HOST_ERROR; status++)
        ck_assert_str_ne(pat_status_text(status), pat_status_text(status + 1));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("runtime budget");
    TCase *tests = add_context_case(suite);
    tcase_add_loop_test(tests, names_the_rules_that_go_on, 0, 2 * ROWS(endless));
    tcase_add_test(tests, a_search_that_explodes_names_its_rule);
    tcase_add_test(tests, the_budget_grows_with_the_input);
    tcase_add_test(tests, a_function_that_never_returns_ends);
    tcase_add_test(tests, the_stack_budget_can_be_set);
    tcase_add_test(tests, recursion_through_the_host_meets_the_stack_budget);
    tcase_add_test(tests, a_search_pays_for_as_much_of_a_list_as_it_reads);
    tcase_add_test(tests, a_cancel_waits_for_the_next_call);
    tcase_add_test(tests, every_status_has_its_own_text);
    return suite;
}
