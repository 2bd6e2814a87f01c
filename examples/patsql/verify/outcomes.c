/* Takes a query that leaves choices to the engine, and yields whether it can give an outcome. There
 * may be too many outcomes to meet each, so their traits are compared: each row, and their number.
 */
#include "verify/outcomes.h"

/* While some trait is rarer than RAREST_TRAIT, others may not have been met at all. */
enum { SHUFFLES = 400, RAREST_TRAIT = 8, MOST_TRAITS = 200, KEY_BITS = 64 };

typedef struct {
    uint64_t trait;
    size_t runs;
    size_t last_run;
} sighting;

typedef VECTOR(sighting) sightings;

/* 1 and 1.0 are tied in a sort. */
static uint64_t hash_of_key(sqlite3_value *value)
{
    const int type = sqlite3_value_type(value);
    const double number = type == SQLITE_FLOAT ? sqlite3_value_double(value) : 0.5;
    const bool is_whole = number > INT32_MIN && number < INT32_MAX && number == (int32_t)number;
    return is_whole ? mixed(SQLITE_INTEGER, (uint64_t)(int64_t)number) : hash_of_value(value);
}

outcome run_once(const runner *runs, sqlite3_stmt *statement)
{
    outcome found = {0};
    uint64_t order = 0;
    while (sqlite3_step(statement) == SQLITE_ROW) {
        uint64_t row = 0;
        for (int i = 0; i < sqlite3_column_count(statement); i++) {
            sqlite3_value *value = sqlite3_column_value(statement, i);
            if (i < KEY_BITS && (runs->sorted_columns >> i & 1))
                order = mixed(order, hash_of_key(value));
            row = mixed(row, hash_of_value(value));
        }
        PUSH(runs->arena, found.rows, row);
        found.whole += row;
    }
    found.whole += order;
    found.failed = sqlite3_reset(statement) != SQLITE_OK;
    return found;
}

static uint64_t trait_of(const outcome *found, size_t index)
{
    return index < found->rows.count ? found->rows.items[index] : found->rows.count;
}

static size_t find_sighting(const sightings *seen, uint64_t trait)
{
    size_t at = 0;
    while (at < seen->count && seen->items[at].trait != trait)
        at++;
    return at;
}

static void note_traits(const runner *runs, sightings *seen, const outcome *found, size_t run)
{
    for (size_t i = 0; i <= found->rows.count; i++) {
        const size_t at = find_sighting(seen, trait_of(found, i));
        if (at == seen->count)
            PUSH(runs->arena, *seen, (sighting){.trait = trait_of(found, i)});
        seen->items[at].runs += seen->items[at].last_run != run;
        seen->items[at].last_run = run;
    }
}

static bool has_seen_traits(const sightings *seen, const outcome *found)
{
    for (size_t i = 0; i <= found->rows.count; i++)
        if (find_sighting(seen, trait_of(found, i)) == seen->count)
            return false;
    return true;
}

possibility possibility_of(const runner *runs, sqlite3_stmt *shuffled_query, const outcome *usual,
                           const outcome *actual)
{
    sightings seen = {0};
    bool varies = false;
    for (size_t run = 1; run <= SHUFFLES; run++) {
        /* An engine tends to choose alike wherever it meets the same rows, but need not. */
        runs->tables->salt = run % 2 ? mixed(run, 0) : 0;
        const outcome found = run_once(runs, shuffled_query);
        if (found.failed || seen.count > MOST_TRAITS)
            return IS_UNSURE;
        note_traits(runs, &seen, &found, run);
        varies = varies || found.whole != usual->whole;
        if (found.whole == actual->whole || (varies && has_seen_traits(&seen, actual)))
            return IS_POSSIBLE;
    }
    for (size_t i = 0; i < seen.count; i++)
        if (seen.items[i].runs < RAREST_TRAIT)
            return IS_UNSURE;
    return has_seen_traits(&seen, usual) ? IS_IMPOSSIBLE : IS_UNSURE;
}
