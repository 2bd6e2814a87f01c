/* The host that `patc test` links with the rule library: the catalog of the tables in samples.pat.
 * The last digit of an id is its column's position in the table. */
#include "plan.h"

#include <pat/harness.h>
#include <string.h>

enum { POSITIONS = 10, FIRST_FRESH_ID = 900, COPY_STEP = 100, ANALYZED_ROWS = 1000 };

typedef struct {
    int64_t fresh_ids;
    int64_t copies[COPY_STEP]; /* made so far of each id, so that tests can foretell the next */
} id_source;

void *pat_host_new(pat_arena *arena)
{
    id_source *ids = pat_arena_allocate(arena, sizeof *ids);
    if (ids)
        *ids = (id_source){0};
    return ids;
}

bool plan_fresh_id(pat_context *context, int64_t *result)
{
    id_source *ids = pat_context_host(context);
    *result = FIRST_FRESH_ID + ids->fresh_ids++;
    return true;
}

bool plan_copy_id(pat_context *context, int64_t id, int64_t *result)
{
    id_source *ids = pat_context_host(context);
    const int64_t original = (int64_t)((uint64_t)id % COPY_STEP);
    *result = original + COPY_STEP * ++ids->copies[original];
    return true;
}

bool plan_column_position(pat_context *context, int64_t id, int64_t *result)
{
    (void)context;
    *result = id % POSITIONS;
    return true;
}

static bool is_table(const plan_rel *scan, const char *name)
{
    const pat_string table = plan_as_scan(scan)->table;
    return table.length == strlen(name) && memcmp(table.data, name, table.length) == 0;
}

/* The ids that a scan of `table` gives the columns whose positions are among `digits`. */
static size_t find_columns(const plan_rel *scan, const char *table, const char *digits,
                           int64_t ids[POSITIONS])
{
    if (!is_table(scan, table))
        return 0;
    const plan_expr_list columns = plan_as_scan(scan)->columns;
    size_t count = 0;
    for (size_t i = 0; i < columns.count && count < POSITIONS; i++) {
        const int64_t id = plan_as_col(columns.items[i])->id;
        if (strchr(digits, '0' + (int)(id % POSITIONS)))
            ids[count++] = id;
    }
    return count;
}

bool plan_table_keys(pat_context *context, const plan_rel *scan, pat_int_list_list *result)
{
    int64_t ids[POSITIONS];
    pat_int_list keys[POSITIONS];
    const size_t count = find_columns(scan, "keyed", "13", ids);
    for (size_t i = 0; i < count; i++)
        keys[i] = pat_int_list_copy(context, &ids[i], 1);
    *result = pat_int_list_list_copy(context, keys, count);
    return true;
}

bool plan_table_indexes(pat_context *context, const plan_rel *scan, pat_int_list_list *result)
{
    return plan_table_keys(context, scan, result);
}

bool plan_table_not_null(pat_context *context, const plan_rel *scan, pat_int_list *result)
{
    int64_t ids[POSITIONS];
    const size_t count = is_table(scan, "keyed") ? find_columns(scan, "keyed", "12", ids)
                                                 : find_columns(scan, "digits", "2", ids);
    *result = pat_int_list_copy(context, ids, count);
    return true;
}

bool plan_table_checks(pat_context *context, const plan_rel *scan, plan_expr_list *result)
{
    enum { HIGHEST_DIGIT = 9 };
    int64_t ids[POSITIONS];
    const plan_expr *checks[POSITIONS];
    const size_t count = find_columns(scan, "digits", "12", ids);
    for (size_t i = 0; i < count; i++)
        checks[i] = plan_new_between(
            context, plan_new_col(context, ids[i], PLAN_INTEGERS, PLAN_BINARY),
            plan_new_integer(context, 0), plan_new_integer(context, HIGHEST_DIGIT));
    *result = plan_expr_list_copy(context, checks, count);
    return true;
}

bool plan_table_rows(pat_context *context, const plan_rel *scan, pat_int_optional *result)
{
    (void)context;
    *result = (pat_int_optional){.value = ANALYZED_ROWS, .present = is_table(scan, "analyzed")};
    return true;
}

bool plan_column_statistics(pat_context *context, const plan_rel *scan, int64_t id,
                            const plan_estimates **result)
{
    enum { DISTINCT_VALUES = 50 };
    const double null_fraction = 0.2;
    const pat_float_optional low = {.value = 0.0, .present = true};
    const pat_float_optional high = {.value = 100.0, .present = true};
    (void)id;
    *result = is_table(scan, "analyzed")
                  ? plan_new_statistics(context, DISTINCT_VALUES, null_fraction, low, high)
                  : NULL;
    return true;
}
