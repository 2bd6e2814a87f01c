/* patsql rewrite, run and coverage: take queries, and yield the optimized SQL, its rows, or only
 * the firings. */
#include "cli/cli.h"

/* SQLite's limits, such as 64 tables in a join, apply when it prepares a statement. */
static bool is_accepted(const session *state, pat_string text, const char *sql)
{
    sqlite3 *database = patsql_catalog_database(state->catalog);
    sqlite3_stmt *statement = NULL;
    const bool accepted = sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK;
    sqlite3_finalize(statement);
    return accepted || fail_query(state, text,
                                  formatted(state->arena, "SQLite refuses the rewritten query: %s",
                                            sqlite3_errmsg(database)));
}

static bool rewrite_query(session *state, pat_string text)
{
    const planned_query query = prepare_query(state->catalog, &state->call->settings, text);
    const bool done = succeeded(state, query.error) &&
                      (!state->call->settings.checks || is_accepted(state, text, query.sql));
    if (done && state->call->command == &rewrite_command)
        printf("%s;\n", query.sql);
    patsql_job_free(query.job);
    return done;
}

static bool run_query(session *state, pat_string text)
{
    const planned_query query = prepare_query(state->catalog, &state->call->settings, text);
    const bool done = succeeded(state, query.error) &&
                      fail_query(state, text,
                                 execute(patsql_catalog_database(state->catalog), state->arena,
                                         span_of(query.sql), print_row, NULL)
                                     .message);
    patsql_job_free(query.job);
    return done;
}

const command rewrite_command = {"rewrite",   "FILE...",     "print the optimized SQL",
                                 run_scripts, rewrite_query, .echoes_statements = true};

const command run_command = {"run",       "FILE...", "run the optimized SQL, and print its rows",
                             run_scripts, run_query, .prints_rows = true};

const command coverage_command = {
    "coverage",  "FILE...",     "count each rule's firings, and list the rules that never fire",
    run_scripts, rewrite_query, .counts = true};
