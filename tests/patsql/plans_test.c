/* Plans written by hand: shapes that the printer must handle, and faults that the checker must
 * find. The table t has the ids 1 to 5 (id, a, b, r, s), and u has 6 to 8 (a, c, s). */
#include "patsql/fixture.h"

#include "pat/term.h"

#include <string.h>

#define T "scan(\"t\", [col(1), col(2), col(3), col(4, reals), col(5, texts)])"
#define U "scan(\"u\", [col(6), col(7), col(8, texts)])"
#define ONE_ROW "values([], [[]])"
#define SELECTING(column, plan) "query(" plan ", [" column "], [\"x\"])"
#define IDS(plan) SELECTING("col(1)", "order_by(" plan ", [key(col(1))])")
#define VALUE(expr) SELECTING("col(9, anything)", "values([col(9, anything)], [[" expr "]])")

static const plan_rel *read_plan(patsql_job *job, const char *text)
{
    const plan_rel *plan = NULL;
    ck_assert(patsql_bind(job, span_of("SELECT * FROM t, u")));
    pat_context *context = patsql_context(job);
    const pat_status status = pat_read(context, &plan_rel_type, span_of(text), (void *)&plan);
    ck_assert_msg(status == PAT_OK, "%s in %s", pat_context_message(context), text);
    return plan;
}

static const struct {
    const char *plan;
    const char *sql_has;
    const char *rows;
} printed[] = {
    {IDS("join(semi, " T ", " U ", eq(col(6), col(2)))"), "t.a IN (", "1 2 5 6"},
    {IDS("join(anti, " T ", " U ", eq(col(2), col(6)))"), "IS NOT TRUE", "3 4"},
    {IDS("join(anti, " T ", " U ", and([eq(col(2), col(6)), gt(col(3), integer(10))]))"),
     "IS NOT TRUE", "1 2 3 4 5"},
    {IDS("join(anti, " T ", " U ", gt(col(2), col(6)))"), "NOT EXISTS", "1 2 4"},
    {IDS("join(semi, " T ", " U ", gt(col(7), integer(999)))"), "EXISTS", ""},
    {IDS("join(semi, " T ", " U ", eq(col(5, texts), col(6)))"), "+t.s IN", ""},
    {IDS("filter(" T ", eq(coerce(col(5, texts), numbers), integer(10)))"), "CASE", "5"},
    {IDS("filter(" T ", eq(coerce(col(3), texts), text(\"10\")))"), "CASE", "1 5"},
    {IDS("filter(" T ", eq(col(2), text(\"1\")))"), "+t.a = '1'", ""},
    {IDS("filter(" T ", in_list(col(2), [scalar(order_by(" U
         ", [key(col(6), false, true)]), col(6))]))"),
     "IN", "1 2"},
    {IDS("top_per_partition(" T ", [col(2)], [key(col(1), true)], row_number, col(9), 1)"),
     "row_number() OVER", "2 3 4 6"},
    {SELECTING("col(9)", "union([col(9)], [branch(" T ", [col(2)])])"), "UNION", "NULL 1 2 3"},
    {SELECTING("col(9)",
               "aggregate(values([col(8)], []), [], [define(col(9), agg(\"count\", []))])"),
     "WHERE 0", "0"},
    {SELECTING("col(1)", "offset(offset(" T ", 9223372036854775807), 2)"), "OFFSET 2", ""},
    {VALUE("and([integer(5)])"), "NOT NOT", "1"},
    {VALUE("add(and([]), or([]))"), "1", "1"},
    {VALUE("in_list(null_value(), [])"), "WHERE 0", "0"},
    {VALUE("case([], coalesce([integer(3)]))"), "CASE", "3"},
    {VALUE("sub(integer(1), negate(integer(-2)))"), "1 - -(-2)", "-1"},
    {VALUE("call(\"hex\", [text(\"a\\x00'\")])"), "x'610027'", "'610027'"},
};

START_TEST(prints_what_the_plan_means)
{
    patsql_job *job = patsql_job_new(catalog);
    const plan_rel *plan = read_plan(job, printed[_i].plan);
    const char *sql = patsql_check(job, plan) ? patsql_sql(job, plan) : NULL;
    ck_assert_msg(sql, "%s", patsql_last_error(job).message);
    ck_assert_msg(strstr(sql, printed[_i].sql_has), "%s", sql);
    ck_assert_str_eq(rows_of(sql), printed[_i].rows);
    patsql_job_free(job);
}
END_TEST

static const struct {
    const char *plan;
    const char *error;
} broken[] = {
    {T, "the root of the plan is no `query`"},
    {SELECTING("col(6)", T), "in `query`, a#6 is no output of the input"},
    {IDS("filter(" T ", col(7))"), "in `filter`, c#7 is read but is not in scope"},
    {IDS("filter(project(" T ", [col(1)], []), exists(filter(" U ", col(2))))"),
     "in `filter`, a#2 is read but is not in scope"},
    {IDS("join(inner, " T ", filter(" U ", col(1)), integer(1))"),
     "in `filter`, id#1 is read but is not in scope"},
    {IDS("filter(join(semi, " T ", " U ", integer(1)), col(6))"),
     "in `filter`, a#6 is read but is not in scope"},
    {IDS("join(inner, " T ", " T ", integer(1))"), "in `scan`, id#1 is defined twice"},
    {IDS("filter(" T ", or([exists(" U "), exists(" U ")]))"), "in `scan`, a#6 is defined twice"},
    {IDS("project(" T ", [col(1), col(1)], [])"), "in `project`, id#1 is an output twice"},
    {IDS("filter(" T ", col(2, texts))"), "in `filter`, a#2 has two types or two collations"},
    {IDS("aggregate(" T ", [integer(1)], [])"),
     "in `aggregate`, an expression stands where a column must"},
    {IDS("filter(" T ", agg(\"count\", []))"),
     "in `filter`, an aggregate or window function stands within an expression"},
    {IDS("limit(" T ", -1)"), "in `limit`, the count is negative"},
    {IDS("union([col(9)], [branch(" T ", [])])"),
     "in `union`, a branch has the wrong number of columns"},
    {IDS("cte_scan(9, [], [])"), "in `cte_scan`, #9 is read outside its `cte`"},
};

START_TEST(finds_each_broken_invariant)
{
    patsql_job *job = patsql_job_new(catalog);
    ck_assert(!patsql_check(job, read_plan(job, broken[_i].plan)));
    ck_assert_str_eq(patsql_last_error(job).message, broken[_i].error);
    patsql_job_free(job);
}
END_TEST

static const pat_node *drop_all_columns(pat_context *context, const pat_node *node, void *state)
{
    (void)state;
    const plan_rel *rel = (const plan_rel *)node;
    if (rel->kind != PLAN_SCAN)
        return NULL;
    return (const pat_node *)plan_new_scan(context, plan_as_scan(rel)->table, (plan_expr_list){0},
                                           plan_as_scan(rel)->constraint);
}

static bool check_firing(pat_context *context, const pat_firing *firing, void *job)
{
    (void)context;
    return patsql_check_firing(job, firing);
}

START_TEST(names_the_rule_that_breaks_a_plan)
{
    patsql_job *job = patsql_job_new(catalog);
    pat_context *context = patsql_context(job);
    const pat_host_rule faulty = {{"faulty", .tree = &plan_rel_type}, .apply = drop_all_columns};
    const pat_node *plan = (const pat_node *)read_plan(job, IDS(T));
    pat_context_set_hook(context, check_firing, job);
    pat_rewrite(context, pat_ruleset_extend(scratch, NULL, &faulty, 1, PAT_HOST_RULES_LAST),
                &plan_rel_type, plan, &plan);
    ck_assert_ptr_nonnull(strstr(pat_context_message(context),
                                 "the rule `faulty` breaks the plan: in `order_by`, id#1 is no"));
    patsql_job_free(job);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_database("patsql plans", &tests);
    tcase_add_loop_test(tests, prints_what_the_plan_means, 0, ROWS(printed));
    tcase_add_loop_test(tests, finds_each_broken_invariant, 0, ROWS(broken));
    tcase_add_test(tests, names_the_rule_that_breaks_a_plan);
    return suite;
}
