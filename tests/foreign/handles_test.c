/* Integer handles into a memo as a foreign tree, and an extern type with bindings. */
#include "handles.h"

#include "support/in_context.h"

static Memo memo;

static void use_empty_memo(void)
{
    memo.count = 0;
    pat_context_free(context);
    context = pat_context_new(arena, &memo);
}

START_TEST(handle_zero_is_a_node)
{
    use_empty_memo();
    const Group scan = intern_scan(&memo, 0);
    const handles_plan *root = handles_plan_of(intern_limit(&memo, scan, 9));
    const handles_limited_scan match = handles_match_limited_scan(context, root);
    ck_assert(scan == 0 && match.present && match.count == 9);
    ck_assert_uint_eq(handles_plan_handle(match.scan), scan);
}
END_TEST

START_TEST(a_rewrite_finds_groups_that_exist)
{
    use_empty_memo();
    const Group three = intern_limit(&memo, intern_scan(&memo, 2), 3);
    const Group inputs[] = {three, intern_limit(&memo, three, 7)};
    const handles_plan *root = handles_plan_of(intern_merge(&memo, inputs, 2, NO_GROUP));
    ck_assert_str_eq(
        text_of(&handles_plan_type, root),
        "merge([limit(scan(2, dollars(2)), 3), limit(limit(scan(2, dollars(2)), 3), 7)], "
        "null)");
    ck_assert_int_eq(handles_optimize(context, root, &root), PAT_OK);
    ck_assert_uint_eq(handles_plan_handle(root), three);
}
END_TEST

START_TEST(handles_can_link_a_list)
{
    use_empty_memo();
    const Group scan = intern_scan(&memo, 0);
    const Group second = intern_merge(&memo, &scan, 1, intern_merge(&memo, &scan, 1, scan));
    const handles_last_resort match = handles_match_last_resort(context, handles_group_of(second));
    ck_assert(match.present && handles_group_handle(match.last) == scan);
    ck_assert(!handles_match_last_resort(context, handles_group_of(scan)).present);
}
END_TEST

START_TEST(a_full_memo_is_an_error)
{
    use_empty_memo();
    const Group group = intern_limit(&memo, intern_limit(&memo, intern_scan(&memo, 0), 7), 3);
    for (int64_t table = 1; memo.count < MEMO_CAPACITY; table++)
        intern_scan(&memo, table);
    const handles_plan *result = NULL;
    ck_assert_int_eq(handles_optimize(context, handles_plan_of(group), &result), PAT_NO_MEMORY);
    ck_assert_uint_eq(handles_plan_handle(result), group);
    expect_error(PAT_NO_MEMORY, "the host could not build a `limit`");
}
END_TEST

START_TEST(an_extern_type_goes_by_its_bindings)
{
    const Cost costs[] = {{305}, {399}, {400}};
    Cost read = {0};
    ck_assert(pat_equal(context, &handles_cost_type, &costs[0], &costs[1]));
    ck_assert(!pat_equal(context, &handles_cost_type, &costs[1], &costs[2]));
    ck_assert_uint_eq(pat_hash(context, &handles_cost_type, &costs[0]),
                      pat_hash(context, &handles_cost_type, &costs[1]));
    ck_assert_int_eq(pat_read(context, &handles_cost_type, PAT_STRING("dollars(4)"), &read),
                     PAT_OK);
    ck_assert_int_eq(read.cents, 400);
}
END_TEST

Suite *test_suite(void)
{
    return suite_in_context("handles",
                            (const TTest *[]){handle_zero_is_a_node,
                                              a_rewrite_finds_groups_that_exist,
                                              handles_can_link_a_list, a_full_memo_is_an_error,
                                              an_extern_type_goes_by_its_bindings, NULL},
                            NULL);
}
