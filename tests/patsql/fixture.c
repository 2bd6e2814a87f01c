/* Opens the test database, and compares rows. */
#include "patsql/fixture.h"

#include "run/rows.h"
#include "run/source.h"

patsql_catalog *catalog;
pat_arena *scratch;

void run_setup(const char *sql)
{
    sqlite3 *database = patsql_catalog_database(catalog);
    const int status = sqlite3_exec(database, sql, NULL, NULL, NULL);
    ck_assert_msg(status == SQLITE_OK, "%s", sqlite3_errmsg(database));
    patsql_catalog_forget(catalog);
}

static void open_database(void)
{
    sqlite3 *database = NULL;
    source_file schema;
    scratch = new_arena();
    ck_assert_int_eq(sqlite3_open(":memory:", &database), SQLITE_OK);
    ck_assert(read_source(scratch, "tests/patsql/schema.sql", &schema, stderr));
    catalog = patsql_catalog_new(database);
    run_setup(schema.text.data);
}

static void close_database(void)
{
    sqlite3 *database = patsql_catalog_database(catalog);
    patsql_catalog_free(catalog);
    ck_assert_int_eq(sqlite3_close(database), SQLITE_OK);
    pat_arena_free(scratch);
}

Suite *suite_with_database(const char *name, TCase **tests)
{
    Suite *suite = suite_create(name);
    *tests = tcase_create(name);
    tcase_add_checked_fixture(*tests, open_database, close_database);
    suite_add_tcase(suite, *tests);
    return suite;
}

const char *rows_of(const char *sql)
{
    const result found = fetch_rows(patsql_catalog_database(catalog), scratch, sql);
    buffer text = {.arena = scratch};
    for (size_t row = 0; row < found.rows.count; row++) {
        append_separator(&text, row, " ");
        for (size_t i = 0; i < found.rows.items[row].width; i++) {
            append_separator(&text, i, "|");
            append(&text, found.rows.items[row].cells[i].text);
        }
    }
    return found.error ? found.error : buffer_text(&text);
}

void assert_same_rows(const plan_settings *settings, const char *sql)
{
    sqlite3 *database = patsql_catalog_database(catalog);
    const planned_query query = prepare_query(catalog, settings, span_of(sql));
    ck_assert_msg(query.sql, "%s\n%.3000s", query.error.message, sql);
    const result expected = fetch_rows(database, query.job->arena, sql);
    const result actual = fetch_rows(database, query.job->arena, query.sql);
    const char *found = difference(&expected, &actual, query.bound);
    ck_assert_msg(!found, "%s rules, %s\n%.3000s", settings->no_rules ? "without" : "with", found,
                  sql);
    patsql_job_free(query.job);
}
