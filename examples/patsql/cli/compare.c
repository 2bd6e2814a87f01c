/* patsql compare and bisect: take queries, and yield whether the rules change their rows, and
 * which firing does. */
#include "cli/cli.h"

#include "run/rows.h"

typedef struct {
    session *state;
    pat_string text;
    result expected;
} comparison;

/* The query is the caller's to free. */
static const char *try_settings(const comparison *against, const plan_settings *settings,
                                planned_query *query)
{
    const session *state = against->state;
    *query = prepare_query(state->catalog, settings, against->text);
    if (!query->sql)
        return query->error.message;
    const result actual =
        fetch_rows(patsql_catalog_database(state->catalog), query->job->arena, query->sql);
    return difference(&against->expected, &actual, query->bound);
}

static comparison run_original(session *state, pat_string text)
{
    return (comparison){state, text,
                        fetch_rows(patsql_catalog_database(state->catalog), state->arena,
                                   copy_span(state->arena, text))};
}

static bool compare_query(session *state, pat_string text)
{
    const comparison against = run_original(state, text);
    planned_query query;
    const char *found = try_settings(&against, &state->call->settings, &query);
    if (query.sql && found)
        found = formatted(state->arena, "the rewritten query differs: %s", found);
    const bool same = query.sql ? fail_query(state, text, found) : succeeded(state, query.error);
    patsql_job_free(query.job);
    return same;
}

static const char *try_firings(const comparison *against, size_t firings, planned_query *query)
{
    plan_settings settings = against->state->call->settings;
    settings.stop_after = pat_int_optional_of((int64_t)firings);
    settings.coverage = NULL;
    return try_settings(against, &settings, query);
}

static bool changes_rows(const comparison *against, size_t firings)
{
    planned_query query;
    const bool changes = try_firings(against, firings, &query) != NULL;
    patsql_job_free(query.job);
    return changes;
}

static void print_plan_after(const comparison *against, size_t firings, const char *title)
{
    planned_query query;
    const char *found = try_firings(against, firings, &query);
    const char *plan = query.optimized ? patsql_explain(query.job, query.optimized) : NULL;
    printf("\n== %s ==\n%s", title, plan ? plan : "");
    if (found)
        printf("\nThen %s.\n", found);
    patsql_job_free(query.job);
}

/* The rows are right after `good` firings and wrong after `bad`. */
static void blame_firing(const comparison *against, const planned_query *whole)
{
    size_t good = 0;
    size_t bad = whole->fired.count;
    while (bad - good > 1) {
        const size_t middle = good + (bad - good) / 2;
        *(changes_rows(against, middle) ? &bad : &good) = middle;
    }
    const pat_rule *rule = whole->fired.items[bad - 1];
    printf("The rows change at firing %zu of %zu: %s (%s:%u)\n", bad, whole->fired.count,
           rule->name, rule->file, (unsigned)rule->line);
    print_plan_after(against, good, "before");
    print_plan_after(against, bad, "after");
}

static bool bisect_query(session *state, pat_string text)
{
    const comparison against = run_original(state, text);
    planned_query whole;
    const char *found = try_settings(&against, &state->call->settings, &whole);
    if (!whole.bound)
        succeeded(state, whole.error);
    else if (!found)
        printf("The rows do not change in %zu firings.\n", whole.fired.count);
    else if (against.expected.error)
        fail_query(state, text, found);
    else if (whole.fired.count == 0 || changes_rows(&against, 0))
        printf("The rows differ before any rule fires: %s.\n", found);
    else
        blame_firing(&against, &whole);
    patsql_job_free(whole.job);
    return !found;
}

const command compare_command = {
    "compare",   "FILE...",     "check that each optimized query returns the original's rows",
    run_scripts, compare_query, .counts = true};

const command bisect_command = {"bisect", "FILE...", "find the firing that changes a query's rows",
                                run_scripts, .on_query = bisect_query};
