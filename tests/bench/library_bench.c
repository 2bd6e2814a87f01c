/* Times the rule library on each query of a corpus, beside DuckDB's rule passes. As on DuckDB's
 * side, a query counts with its best of five runs, and all other queries run between two of those.
 * Usage: library_bench FIGURES_FOLDER CORPUS_FOLDER... */
#include "bench/measure.h"
#include "bench/timed_rewrite.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 5, NAME_LIMIT = 4096 };

static const double speedup_target = 10;

typedef struct {
    char *sql;
    double ours;
    double duckdb; /* 0 if it was not measured */
} query;

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void load_if_present(sqlite3 *database, const char *folder, const char *name)
{
    char path[NAME_LIMIT];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    if (access(path, F_OK) != 0)
        return;
    char *script = read_whole_file(path);
    execute_script(database, script);
    free(script);
}

static void time_queries(const char *folder, query *queries, size_t count)
{
    sqlite3 *database = NULL;
    require_result(sqlite3_open(":memory:", &database) == SQLITE_OK, "sqlite3_open");
    load_if_present(database, folder, "schema.sql");
    load_if_present(database, folder, "data.sql");
    patsql_catalog *catalog = patsql_catalog_new(database);
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            const double nanoseconds = time_rewrite(catalog, queries[i].sql);
            if (round == 0 || nanoseconds < queries[i].ours)
                queries[i].ours = nanoseconds;
        }
    }
    patsql_catalog_free(catalog);
    sqlite3_close(database);
}

static double duckdb_nanoseconds(const char *figures, const char *folder, const char *query_path)
{
    char path[NAME_LIMIT];
    char name[NAME_LIMIT];
    const char *file = last_part(query_path);
    (void)snprintf(path, sizeof path, "%s/%s.tsv", figures, last_part(folder));
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
    return 1000 * peer_figure(path, name);
}

static int compare_numbers(double first, double second)
{
    return (first > second) - (first < second);
}

/* Queries that DuckDB has no figure for come first, in the order of our time. */
static int by_speedup(const void *first, const void *second)
{
    const query *one = first;
    const query *other = second;
    const int order = compare_numbers(one->duckdb / one->ours, other->duckdb / other->ours);
    return order ? order : compare_numbers(one->ours, other->ours);
}

static void print_corpus(const char *corpus, query *queries, size_t count)
{
    qsort(queries, count, sizeof *queries, by_speedup);
    size_t first = 0;
    while (queries[count - 1].duckdb > 0 && queries[first].duckdb <= 0)
        first++;
    const query *median = &queries[(first + count - 1) / 2];
    char name[NAME_LIMIT];
    (void)snprintf(name, sizeof name, "%s, median of %zu queries", corpus, count - first);
    print_speedup(name, median->ours, median->duckdb, speedup_target);
    if (median->duckdb > 0)
        print_speedup("  the query with the lowest ratio", queries[first].ours,
                      queries[first].duckdb, 0);
    if (first)
        printf("    %zu left out, since DuckDB gave no figure\n", first);
}

static void measure_corpus(const char *figures, const char *folder)
{
    char pattern[NAME_LIMIT];
    (void)snprintf(pattern, sizeof pattern, "%s/queries/*.sql", folder);
    glob_t paths;
    if (glob(pattern, 0, NULL, &paths) != 0) {
        printf("  %s was not measured: it needs %s (set DATA).\n", last_part(folder), pattern);
        return;
    }
    query *queries = calloc(paths.gl_pathc, sizeof *queries);
    require_result(queries != NULL, "calloc");
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        queries[i].sql = read_whole_file(paths.gl_pathv[i]);
        queries[i].duckdb = duckdb_nanoseconds(figures, folder, paths.gl_pathv[i]);
    }
    time_queries(folder, queries, paths.gl_pathc);
    print_corpus(last_part(folder), queries, paths.gl_pathc);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        free(queries[i].sql);
    free(queries);
    globfree(&paths);
}

int main(int count, char **arguments)
{
    require_result(count > 2, "usage: library_bench FIGURES_FOLDER CORPUS_FOLDER...");
    print_heading("The rule library on one query", "DuckDB");
    for (int i = 2; i < count; i++)
        measure_corpus(arguments[1], arguments[i]);
    return 0;
}
