/* Times the rule library on each query of a corpus, beside DuckDB's rule passes. As on DuckDB's
 * side, a query counts with its best of five runs, and all other queries run between two of those.
 * The two sides take turns, and each query's best figure of all turns is compared.
 *
 *   library_bench time CORPUS_FOLDER                       prints a query and its microseconds a
 * line library_bench compare FIGURES_FOLDER CORPUS_FOLDER...  reads CORPUS.pat.tsv and
 * CORPUS.duckdb.tsv */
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
    char name[NAME_LIMIT];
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

static double figure_of(const char *figures, const char *folder, const char *side,
                        const query *timed)
{
    char path[NAME_LIMIT];
    (void)snprintf(path, sizeof path, "%s/%s.%s.tsv", figures, last_part(folder), side);
    return 1000 * peer_figure(path, timed->name);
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

typedef struct {
    query *items;
    size_t count;
} query_list;

/* Empty if the folder has no queries. */
static query_list read_queries(const char *folder)
{
    char pattern[NAME_LIMIT];
    (void)snprintf(pattern, sizeof pattern, "%s/queries/*.sql", folder);
    glob_t paths;
    if (glob(pattern, 0, NULL, &paths) != 0)
        return (query_list){0};
    const query_list queries = {calloc(paths.gl_pathc, sizeof(query)), paths.gl_pathc};
    require_result(queries.items != NULL, "calloc");
    for (size_t i = 0; i < queries.count; i++) {
        const char *file = last_part(paths.gl_pathv[i]);
        (void)snprintf(queries.items[i].name, NAME_LIMIT, "%.*s", (int)strcspn(file, "."), file);
        queries.items[i].sql = read_whole_file(paths.gl_pathv[i]);
    }
    globfree(&paths);
    return queries;
}

static void free_queries(query_list queries)
{
    for (size_t i = 0; i < queries.count; i++)
        free(queries.items[i].sql);
    free(queries.items);
}

static void time_corpus(const char *folder)
{
    const query_list queries = read_queries(folder);
    time_queries(folder, queries.items, queries.count);
    for (size_t i = 0; i < queries.count; i++)
        printf("%s\t%.2f\n", queries.items[i].name, queries.items[i].ours / 1000);
    free_queries(queries);
}

static void compare_corpus(const char *figures, const char *folder)
{
    const query_list queries = read_queries(folder);
    for (size_t i = 0; i < queries.count; i++) {
        queries.items[i].ours = figure_of(figures, folder, "pat", &queries.items[i]);
        queries.items[i].duckdb = figure_of(figures, folder, "duckdb", &queries.items[i]);
    }
    if (queries.count)
        print_corpus(last_part(folder), queries.items, queries.count);
    else
        printf("  %s was not measured: it needs %s/queries (set DATA).\n", last_part(folder),
               folder);
    free_queries(queries);
}

int main(int count, char **arguments)
{
    require_result(count > 2, "usage: library_bench time CORPUS | compare FIGURES CORPUS...");
    if (strcmp(arguments[1], "time") == 0) {
        time_corpus(arguments[2]);
        return 0;
    }
    print_heading("The rule library on one query", "DuckDB");
    for (int i = 3; i < count; i++)
        compare_corpus(arguments[2], arguments[i]);
    return 0;
}
