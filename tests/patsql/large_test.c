/* Queries larger than SQLite takes as they are written, and queries past patsql's own limits. */
#include "patsql/fixture.h"

#include <string.h>

/* The query is `head`, `count` times `step` with its number for each `#` and the one before
 * for each `@`, then `tail`, and `count` times
 * `closing`. */
typedef struct {
    const char *head;
    const char *step;
    size_t count;
    const char *tail;
    const char *closing;
    const char *outcome; /* the rows, or the start of the error */
} large_query;

static const char *expand(const large_query *shape)
{
    buffer sql = {.arena = scratch};
    append(&sql, shape->head);
    for (size_t i = 1; i <= shape->count; i++) {
        for (const char *at = shape->step; *at; at++) {
            if (*at == '#' || *at == '@')
                append_format(&sql, "%zu", i - (*at == '@'));
            else
                append_span(&sql, pat_string_of(at, 1));
        }
    }
    append(&sql, shape->tail);
    for (size_t i = 0; i < shape->count; i++)
        append(&sql, shape->closing);
    return buffer_text(&sql);
}

static const char too_deep[] = "the query nests too deep";

static const large_query queries[] = {
    {"SELECT count(*) FROM t WHERE b IN (0", ", #0", 100000, ")", "", "5"},
    {"SELECT count(*) FROM t WHERE 0", " OR b = # + a", 2000, "", "", "4"},
    {"SELECT count(*) FROM t WHERE 1", " AND b <> -#", 10000, "", "", "5"},
    {"SELECT sum(v) FROM (SELECT 0 AS v", " UNION ALL SELECT # FROM u WHERE c = 0", 1000, ")", "",
     "500500"},
    {"SELECT count(*) FROM (SELECT a FROM t", " UNION SELECT #", 4500, ")", "", "4501"},
    {"SELECT count(*) FROM (SELECT b FROM t", " EXCEPT SELECT #00", 700, ")", "", "5"},
    {"SELECT count(*) FROM (SELECT 0", " UNION SELECT # EXCEPT SELECT -#", 600, ")", "", "601"},
    {"SELECT count(*) FROM t AS t0", " JOIN t AS t# ON t#.id = t@.id + 0", 200, "", "", "6"},
    {"SELECT count(*) FROM t AS t0", " LEFT JOIN u AS t# ON t#.c = t@.a", 100, "", "", "6"},
    {"SELECT sum(column1) FROM (VALUES (0)", ", (#)", 5000, ")", "", "12502500"},
    {"WITH c0 AS (SELECT 0 AS v)", ", c# AS (SELECT max(v) + 1 AS v FROM c@)", 100,
     " SELECT * FROM c100", "", "100"},
    {"", "SELECT max(a) + 1 AS a FROM (", 100, "SELECT 0 AS a", ")", "100"},
    {"", "SELECT a + a AS a FROM (", 10, "SELECT a FROM t WHERE id = 1", ")", "1024"},
    {"SELECT 0", " + a", 900, " FROM t WHERE id = 1", "", "900"},
    {"SELECT 0", " + a", 5000, " FROM t", "", too_deep},
    {"SELECT ", "(", 100000, "1", ")", too_deep},
    {"SELECT ", "NOT ", 100000, "1", "", too_deep},
    {"SELECT ", "CASE WHEN 1 THEN ", 5000, "1", " END", too_deep},
    {"", "SELECT * FROM (", 5000, "SELECT 1", ")", too_deep},
    {"SELECT 1", " UNION SELECT 1", 20000, "", "", too_deep},
    {"SELECT 1 FROM t", ", t", 20000, "", "", too_deep},
    {"SELECT 1", ", 1", 2000, "", "", "a result has at most 2000 columns"},
    {"WITH c0 AS (SELECT 0)", ", c# AS (SELECT * FROM c@)", 2000, " SELECT * FROM c2000", "",
     "subqueries, views and common tables nest more than"},
};

START_TEST(runs_or_is_refused)
{
    const large_query *shape = &queries[_i / 2];
    const planned_query query =
        prepare_query(catalog, &(plan_settings){.no_rules = _i % 2}, span_of(expand(shape)));
    if (query.sql)
        ck_assert_str_eq(rows_of(query.sql), shape->outcome);
    else
        ck_assert_msg(strncmp(query.error.message, shape->outcome, strlen(shape->outcome)) == 0,
                      "%s", query.error.message);
    patsql_job_free(query.job);
}
END_TEST

START_TEST(refuses_views_that_double_without_end)
{
    const large_query views = {"CREATE VIEW v0 AS SELECT 1 AS a;",
                               "CREATE VIEW v# AS SELECT x.a FROM v@ AS x, v@ AS y;",
                               40,
                               "",
                               "",
                               ""};
    run_setup(expand(&views));
    assert_same_rows(&(plan_settings){.checks = true}, "SELECT * FROM v4");
    patsql_job *job = patsql_job_new(catalog);
    ck_assert_ptr_null(patsql_bind(job, PAT_STRING("SELECT * FROM v40")));
    ck_assert_ptr_nonnull(strstr(patsql_last_error(job).message, "the views expand to a plan of"));
    patsql_job_free(job);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_database("patsql large queries", &tests);
    tcase_add_loop_test(tests, runs_or_is_refused, 0, 2 * ROWS(queries));
    tcase_add_test(tests, refuses_views_that_double_without_end);
    return suite;
}
