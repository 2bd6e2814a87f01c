/* Reads any bytes as a sqllogictest file, and takes its SQL through the tokenizer, the binder, the
 * rules and the printer. A plan that binds must keep its invariants and print. */
#include "slt/records.h"
#include "slt/runner.h"

#include <stdlib.h>

enum { MAX_STEPS = 200, STEP_INSTRUCTIONS = 1000, MAX_VALUE_BYTES = 10000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int runs_too_long(void *steps)
{
    return ++*(int *)steps > MAX_STEPS;
}

/* The SQL may touch nothing but its own database in memory. */
static int authorize(void *unused, int action, const char *first, const char *second,
                     const char *database, const char *trigger)
{
    (void)unused, (void)second, (void)database, (void)trigger;
    const bool is_lookup =
        action == SQLITE_PRAGMA && SPAN_AMONG(span_of(first), "table_xinfo", "index_list",
                                              "index_info", "index_xinfo", "function_list");
    return action == SQLITE_ATTACH || action == SQLITE_CREATE_VTABLE ||
                   (action == SQLITE_PRAGMA && !is_lookup)
               ? SQLITE_DENY
               : SQLITE_OK;
}

static void require_sound_plan(patsql_catalog *catalog, pat_string sql)
{
    const planned_query query = prepare_query(catalog, &(plan_settings){.checks = true}, sql);
    if (query.bound && !query.sql) {
        fprintf(stderr, "%.*s\n%s\n", SPAN(sql), query.error.message);
        abort();
    }
    patsql_job_free(query.job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *discard;
    discard = discard ? discard : fopen("/dev/null", "w");
    sqlite3 *database = NULL;
    int steps = 0;
    sqlite3_open(":memory:", &database);
    sqlite3_set_authorizer(database, authorize, NULL);
    sqlite3_progress_handler(database, STEP_INSTRUCTIONS, runs_too_long, &steps);
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
    patsql_catalog *catalog = patsql_catalog_new(database);
    const source_file file = {"input", pat_string_of((const char *)data, size)};
    slt_run run = {&(plan_settings){.no_rules = true}, true, discard, .arena = new_arena()};
    run_slt_file(&run, catalog, &file);
    write_slt_summary(&run, discard);
    pat_string rest = file.text;
    for (record next = next_record(&rest); next.kind != RECORD_NONE; next = next_record(&rest))
        if (next.kind == RECORD_QUERY)
            require_sound_plan(catalog, next.sql);
    pat_arena_free(run.arena);
    patsql_catalog_free(catalog);
    sqlite3_close(database);
    return 0;
}
