/* Times SQLite on each TPC-H query as written and as the rule library rewrites it: first with
 * primary keys only, then with two indexes and statistics. The two forms must give the same rows.
 * Usage: tpch_bench TPCH_FOLDER DATA_SCRIPT [QUERY_NUMBER...] */
#include "bench/measure.h"
#include "patsql.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUERY_COUNT = 22, MOST_ROUNDS = 9, FILE_LIMIT = 1 << 16, NAME_LIMIT = 4096 };

static const double enough_nanoseconds = 1e9; /* spent on one form of a query */
static const double decorrelation_target = 20;
static const double slowdown_target = 1.2;
static const double rounding_tolerance = 1e-9; /* a new join order adds reals in a new order */

typedef struct {
    sqlite3 *database;
    const char *folder;
    bool wanted[QUERY_COUNT + 1];
} benchmark;

/* The caller frees the text. */
static char *read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    char *text = calloc(FILE_LIMIT + 1, 1);
    require_result(file && text && fread(text, 1, FILE_LIMIT, file) < FILE_LIMIT, path);
    (void)fclose(file);
    return text;
}

static void execute(sqlite3 *database, const char *sql)
{
    const int status = sqlite3_exec(database, sql, NULL, NULL, NULL);
    require_result(status == SQLITE_OK, sqlite3_errmsg(database));
}

static void execute_file(sqlite3 *database, const char *path)
{
    char *script = read_text(path);
    execute(database, script);
    free(script);
}

static void draw(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const int64_t low = sqlite3_value_int64(arguments[0]);
    const size_t choices = (size_t)(sqlite3_value_int64(arguments[1]) - low + 1);
    sqlite3_result_int64(call, low + (int64_t)random_below(sqlite3_user_data(call), choices));
}

static void pick(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    sqlite3_result_value(call, arguments[random_below(sqlite3_user_data(call), (size_t)count)]);
}

static void generate_data(const benchmark *bench, const char *script, random_source *random)
{
    char schema[NAME_LIMIT];
    (void)snprintf(schema, sizeof schema, "%s/schema.sql", bench->folder);
    execute_file(bench->database, schema);
    sqlite3_create_function(bench->database, "draw", 2, SQLITE_UTF8, random, draw, NULL, NULL);
    sqlite3_create_function(bench->database, "pick", -1, SQLITE_UTF8, random, pick, NULL, NULL);
    execute_file(bench->database, script);
}

/* One form of a query: its best time so far, and the values of its last run. */
typedef struct {
    const char *sql;
    double best;
    double spent;
    sqlite3_value **values;
    size_t count;
    size_t capacity;
} form;

static void forget_values(form *query)
{
    while (query->count > 0)
        sqlite3_value_free(query->values[--query->count]);
}

static void keep_value(form *query, const sqlite3_value *value)
{
    if (query->count == query->capacity) {
        query->capacity = 2 * query->capacity + 1;
        sqlite3_value **grown = realloc(query->values, query->capacity * sizeof(sqlite3_value *));
        require_result(grown != NULL, "realloc");
        query->values = grown;
    }
    query->values[query->count++] = sqlite3_value_dup(value);
}

static void run_once(sqlite3 *database, form *query)
{
    forget_values(query);
    const double start = thread_nanoseconds();
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(database, query->sql, -1, &statement, NULL);
    require_result(statement != NULL, sqlite3_errmsg(database));
    while (sqlite3_step(statement) == SQLITE_ROW) {
        for (int i = 0; i < sqlite3_column_count(statement); i++)
            keep_value(query, sqlite3_column_value(statement, i));
    }
    require_result(sqlite3_finalize(statement) == SQLITE_OK, query->sql);
    const double taken = thread_nanoseconds() - start;
    query->best = query->spent == 0 || taken < query->best ? taken : query->best;
    query->spent += taken;
}

static bool same_value(sqlite3_value *value, sqlite3_value *other)
{
    const int type = sqlite3_value_type(value);
    if (type != sqlite3_value_type(other))
        return false;
    if (type == SQLITE_FLOAT) {
        const double number = sqlite3_value_double(value);
        return fabs(number - sqlite3_value_double(other)) <= rounding_tolerance * fabs(number);
    }
    return type == SQLITE_NULL || strcmp((const char *)sqlite3_value_text(value),
                                         (const char *)sqlite3_value_text(other)) == 0;
}

static bool same_rows(const form *query, const form *other)
{
    bool same = query->count == other->count;
    for (size_t i = 0; same && i < query->count; i++)
        same = same_value(query->values[i], other->values[i]);
    return same;
}

static void compare(sqlite3 *database, const char *name, form forms[2], bool should_gain)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (size_t i = 0; i < 2; i++) {
            if (forms[i].spent < enough_nanoseconds)
                run_once(database, &forms[i]);
        }
    }
    require_result(forms[0].count > 0 && same_rows(&forms[0], &forms[1]), name);
    if (should_gain)
        print_speedup(name, forms[1].best, forms[0].best, decorrelation_target);
    else
        print_cost(name, forms[1].best, forms[0].best, slowdown_target);
    for (size_t i = 0; i < 2; i++) {
        forget_values(&forms[i]);
        free(forms[i].values);
    }
}

static const char *rewrite(patsql_job *job, const char *text)
{
    pat_string script = pat_string_of(text, strlen(text));
    const plan_rel *plan = patsql_bind(job, patsql_next_statement(&script).text);
    plan = plan ? patsql_optimize(job, plan) : NULL;
    const char *sql = plan ? patsql_sql(job, plan) : NULL;
    require_result(sql != NULL, sql ? "" : patsql_last_error(job).message);
    return sql;
}

static void print_table(const benchmark *bench, const char *title, bool has_indexes)
{
    print_heading(title, "as written");
    patsql_catalog *catalog = patsql_catalog_new(bench->database);
    for (int number = 1; number <= QUERY_COUNT; number++) {
        if (!bench->wanted[number])
            continue;
        char name[NAME_LIMIT];
        (void)snprintf(name, sizeof name, "%s/queries/%02d.sql", bench->folder, number);
        char *text = read_text(name);
        patsql_job *job = patsql_job_new(catalog);
        form forms[2] = {{.sql = text}, {.sql = rewrite(job, text)}};
        const bool should_gain = !has_indexes && (number == 17 || number == 20 || number == 22);
        (void)snprintf(name, sizeof name, "query %d", number);
        compare(bench->database, name, forms, should_gain);
        patsql_job_free(job);
        free(text);
    }
    patsql_catalog_free(catalog);
}

int main(int count, char **arguments)
{
    if (count < 3) {
        (void)fprintf(stderr, "usage: tpch_bench TPCH_FOLDER DATA_SCRIPT [QUERY_NUMBER...]\n");
        return 2;
    }
    benchmark bench = {.folder = arguments[1]};
    for (int number = 1; number <= QUERY_COUNT; number++) {
        bench.wanted[number] = count == 3;
        for (int i = 3; i < count; i++)
            bench.wanted[number] |= strtol(arguments[i], NULL, 10) == number;
    }
    require_result(sqlite3_open(":memory:", &bench.database) == SQLITE_OK, "sqlite3_open");
    execute(bench.database, "PRAGMA temp_store = MEMORY");
    random_source random = {1};
    generate_data(&bench, arguments[2], &random);

    print_table(&bench, "TPC-H on SQLite, primary keys only", false);
    execute(bench.database, "CREATE INDEX lineitem_part ON lineitem(l_partkey, l_suppkey);"
                            "CREATE INDEX orders_customer ON orders(o_custkey); ANALYZE");
    print_table(&bench, "TPC-H on SQLite, two indexes and ANALYZE", true);
    sqlite3_close(bench.database);
    return 0;
}
