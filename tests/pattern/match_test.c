/* What run-time patterns match and capture, and that they print as patterns that patc accepts. */
#include "samples.h"

#include "check/check.h"

static const pat_pattern *any_plan(void)
{
    return any(&plans_rel_type);
}

static const pat_pattern *constant_plan(void)
{
    const plans_rel *constant = plan("limit(scan(\"t\"), 1)");
    return pat_pattern_equal(context, &plans_rel_type, (const void *)&constant);
}

static const pat_pattern *closed_inner(void)
{
    return as(with(limit_over_project(), "count", number(3)),
              &(pat_capture){"TOP", &plans_rel_type});
}

static const pat_pattern *even_count(void)
{
    return with(of_kind("limit"), "count",
                pat_pattern_matching(context, any(&pat_int_type), &is_even));
}

static const pat_pattern *two_rows(void)
{
    return pat_pattern_with_property(context, any_plan(), &rows, number(2));
}

static const pat_pattern *with_condition(void)
{
    return with(of_kind("join"), "on", any(&plans_expr_type));
}

static const pat_pattern *without_condition(void)
{
    static const pat_type optional = {
        PAT_TYPE_OPTIONAL, "expr?", sizeof(void *), &plans_expr_type, NULL, NULL, NULL};
    const plans_expr *missing = NULL;
    return with(of_kind("join"), "on",
                pat_pattern_equal(context, &optional, (const void *)&missing));
}

static const pat_pattern *estimated_outer(void)
{
    const plans_side side = PLANS_OUTER;
    return with(with(of_kind("join"), "side", pat_pattern_equal(context, &plans_side_type, &side)),
                "estimate", any(&pat_float_type));
}

static const pat_pattern *self_join(void)
{
    const pat_pattern *side = as(any_plan(), &CHILD);
    return with(with(of_kind("join"), "left", side), "right", side);
}

static const pat_pattern *compiled_with_step(void)
{
    return with(compiled(), "count", number(3));
}

static const pat_pattern *compiled_inside(void)
{
    return with(of_kind("project"), "source", compiled());
}

#define T "scan(\"t\")"

static const struct {
    const pat_pattern *(*build)(void);
    const char *text, *hit, *miss;
} cases[] = {
    {any_plan, "any", T, NULL},
    {constant_plan, "limit(" T ", 1)", "limit(" T ", 1)", "limit(" T ", 2)"},
    {limit_over_project, "limit with source matching project as CHILD", "limit(project(" T "), 1)",
     "limit(" T ", 1)"},
    {limit_over_project, "limit with source matching project as CHILD", "limit(project(" T "), 1)",
     "project(project(" T "))"},
    {closed_inner, "limit with source matching (project as CHILD) with count == 3 as TOP",
     "limit(project(" T "), 3)", "limit(project(" T "), 4)"},
    {even_count, "limit with count matching any matching is_even", "limit(" T ", 2)",
     "limit(" T ", 3)"},
    {two_rows, "any with rows == 2", "values([7, 8])", "values([7])"},
    {two_rows, "any with rows == 2", "values([7, 8])", T},
    {with_condition, "join with on matching any", "join(inner, " T ", " T ", column(\"a\"))",
     "join(inner, " T ", " T ")"},
    {without_condition, "join with on matching null", "join(inner, " T ", " T ")",
     "join(inner, " T ", " T ", column(\"a\"))"},
    {estimated_outer, "join with side == outer with estimate matching any",
     "join(outer, " T ", " T ", null, 0.5)", "join(outer, " T ", " T ")"},
    {self_join, "join with left matching (any as CHILD) with right matching any as CHILD",
     "join(inner, " T ", " T ")", "join(inner, " T ", scan(\"u\"))"},
    {compiled_with_step, "limit_over_project with count == 3", "limit(project(" T "), 3)",
     "limit(project(" T "), 4)"},
    {compiled_inside, "project with source matching limit_over_project",
     "project(limit(project(" T "), 3))", "project(limit(" T ", 3))"},
};

START_TEST(matches_and_misses)
{
    const pat_pattern *built = cases[_i].build();
    const plans_rel *hit = plan(cases[_i].hit);
    const pat_match match = pat_pattern_match(context, built, (const void *)&hit, NULL);
    ck_assert_msg(match.present, "%s: %s", cases[_i].text, pat_context_message(context));
    ck_assert(match.value == (const void *)&hit && match.type == &plans_rel_type);
    ck_assert(pat_pattern_matches(context, built, (const void *)&hit));
    if (cases[_i].miss) {
        const plans_rel *miss = plan(cases[_i].miss);
        ck_assert_msg(!pat_pattern_matches(context, built, (const void *)&miss), "%s",
                      cases[_i].text);
    }
    ck_assert_int_eq(pat_context_status(context), PAT_OK);
}
END_TEST

static void check_with_patc(const char *printed)
{
    pool *memory = pool_new();
    diagnostics found = {.memory = memory};
    const char *code =
        pool_format(memory, "import \"plans.pat\"; fn f(PLAN: rel): bool = PLAN is (%s);", printed);
    const source *file =
        source_from_buffer(memory, "tests/pattern/printed.pat", code, strlen(code));
    check_program(memory, file, &(check_options){0}, &found);
    ck_assert_msg(found.error_count == 0, "%s: %s", printed, found.all.items[0]->message);
    pool_free(memory);
}

START_TEST(prints_as_pat)
{
    const char *printed = pat_pattern_to_text(context, cases[_i].build());
    ck_assert_str_eq(printed, cases[_i].text);
    check_with_patc(printed);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_in_context("match", (const TTest *[]){NULL}, &tests);
    tcase_add_loop_test(tests, matches_and_misses, 0, ROWS(cases));
    tcase_add_loop_test(tests, prints_as_pat, 0, ROWS(cases));
    return suite;
}
