/* Random queries must return SQLite's own rows, with the rules and without. They are drawn from a
 * grammar in which every query has one right answer. PATSQL_QUERIES sets how many, for a long run,
 * and PATSQL_SEED where to start. */
#include "patsql/fixture.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A relation has the columns i and j, integers, and v and w, of any affinity and collation.
 * In a production, `$X` expands the symbol X. `$<` opens a scope with a new alias, `$>` closes it,
 * `$0` and `$1` are the newest alias and the one before, and `$?` is any that is in scope. The
 * first `leaves` productions do not recurse without end. */
typedef struct {
    char name;
    size_t leaves;
    const char *productions[32];
} symbol;

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long productions span lines. */
static const symbol grammar[] = {
    {'R',
     5,
     {"SELECT a AS i, b AS j, s AS v, r AS w FROM t",
      "SELECT id AS i, a AS j, a AS v, s AS w FROM t",
      "SELECT a AS i, c AS j, s AS v, a AS w FROM u",
      "SELECT n AS i, v AS j, k AS v, n AS w FROM keyed",
      "SELECT rowid AS i, length(nc) AS j, $M AS v, $M AS w FROM mixed",
      "$<SELECT $S FROM $F AS $0$>", "$<SELECT $S FROM $F AS $0 WHERE $P$>",
      "$<SELECT $0.* FROM $F AS $0 WHERE $P AND $P$>",
      "$<$<SELECT $S FROM $F AS $1 $J $F AS $0 ON $O$>$>",
      "$<$<SELECT $1.i, $0.j, $1.v, $0.w FROM $F AS $1 $J $F AS $0 ON $O WHERE $P$>$>",
      "$<SELECT $0.i, $A AS j, $A AS v, $0.i + 1 AS w FROM $F AS $0 GROUP BY $0.i$>",
      "$<SELECT $0.i, $0.j, $A AS v, $A AS w FROM $F AS $0 WHERE $P GROUP BY 1, 2 HAVING $A $C "
      "$N$>",
      "$<SELECT $A AS i, $A AS j, $A AS v, count(DISTINCT $0.v) AS w FROM $F AS $0 WHERE $P$>",
      "$<SELECT count(*) AS i, $A AS j, 1 AS v, NULL AS w FROM $F AS $0 GROUP BY $0.v$>",
      "$<SELECT DISTINCT $0.i, $I AS j, $0.i AS v, 'x' AS w FROM $F AS $0$>",
      "$<SELECT $0.i, $W AS j, $0.v, $0.w FROM $F AS $0$>",
      "SELECT i, j, i AS v, j AS w FROM (SELECT i, j FROM $F ORDER BY i$D, j$D LIMIT $L)",
      "SELECT i, j, +j AS v, 2 AS w FROM (SELECT +i AS i, +j AS j FROM $F $U SELECT +j, +i FROM "
      "$F)",
      "$<SELECT * FROM (WITH c$0 AS $F SELECT x.i, y.j, x.v, y.w FROM c$0 AS x $J c$0 AS y ON x.i "
      "= y.j)$>"}},
    {'M', 6, {"n", "d", "x", "tx", "nc", "rt"}},
    {'S', 2, {"$I AS i, $I AS j, $V AS v, $V AS w", "$0.j AS i, $0.i AS j, $0.w AS v, $V AS w"}},
    {'J', 6, {"JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"}},
    {'O', 4, {"$1.i = $0.i", "$1.j = $0.i AND $P", "$1.v = $0.v", "$P"}},
    {'U', 4, {"UNION", "UNION ALL", "INTERSECT", "EXCEPT"}},
    {'D', 4, {"", " DESC", " NULLS LAST", " DESC NULLS FIRST"}},
    {'L', 4, {"0", "1", "3", "2 OFFSET 1"}},
    {'N', 6, {"0", "1", "2", "3", "10", "-1"}},
    {'C', 9, {"=", "=", "<>", "<", "<=", ">", ">=", "IS", "IS NOT"}},
    {'A',
     6,
     {"count(*)", "count($0.j)", "sum($0.j)", "min($0.j)", "max($0.i + 1)",
      "count(DISTINCT $0.j) FILTER (WHERE $0.i > 1)"}},
    {'W',
     4,
     {"rank() OVER (PARTITION BY $0.i ORDER BY $0.j$D)", "dense_rank() OVER (ORDER BY $0.v)",
      "sum($0.j) OVER (ORDER BY $0.i)", "count(*) OVER (PARTITION BY $0.w)"}},
    {'I',
     6,
     {"$?.i", "$?.j", "$0.i", "$0.j", "$N", "NULL", "($I + $I)", "($I - $I)", "($I * $N)",
      "($I / $I)", "(- $I)", "coalesce($I, $I)", "nullif($I, $I)", "($P)",
      "CASE WHEN $P THEN $I ELSE $I END", "CASE $V WHEN $V THEN $I WHEN $V THEN $I END",
      "$<(SELECT $A FROM $F AS $0 WHERE $K)$>"}},
    {'V',
     9,
     {"$?.v", "$?.w", "$0.v", "$0.w", "$?.i", "'1'", "'ABC'", "2.0", "'y'", "$I", "(+ $V)",
      "CAST($V AS TEXT)", "CAST($V AS INTEGER)", "($V || '')", "coalesce($V, $V)"}},
    {'K', 4, {"$0.i = $1.i", "$0.j = $1.i AND $P", "$0.v = $1.v", "$P"}},
    {'P',
     4,
     {"$0.i $C $N",
      "$?.j $C $?.i",
      "$?.v $C $0.w",
      "$0.j IS NULL",
      "$I $C $I",
      "$V $C $V",
      "$V $C $V",
      "$V COLLATE NOCASE $C $V",
      "($P AND $P)",
      "($P OR $P)",
      "(NOT $P)",
      "$V IN ($V, $V)",
      "$I NOT IN ($N, $I)",
      "$V BETWEEN $V AND $V",
      "($P) IS NOT TRUE",
      "$<EXISTS (SELECT 1 FROM $F AS $0 WHERE $K)$>",
      "$<NOT EXISTS (SELECT 1 FROM $F AS $0 WHERE $K)$>",
      "$V IN $<(SELECT $0.v FROM $F AS $0)$>",
      "$I IN $<(SELECT $0.j FROM $F AS $0 WHERE $K)$>",
      "$I NOT IN $<(SELECT $0.i FROM $F AS $0 WHERE $P)$>"}},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

enum { MAX_SCOPES = 64, DEPTH = 3 };

typedef struct {
    random_source random;
    buffer sql;
    size_t aliases[MAX_SCOPES];
    size_t scope_count;
    size_t first_visible;
    size_t alias_count;
} generator;

static void expand(generator *state, const char *production, size_t depth);

static void expand_symbol(generator *state, char name, size_t depth)
{
    const symbol *found = grammar;
    while (found->name != name)
        found++;
    size_t count = found->leaves;
    while (depth && found->productions[count])
        count++;
    const bool recurses = count > found->leaves;
    expand(state, found->productions[random_below(&state->random, count)], depth - recurses);
}

/* `$F`: a subquery in FROM, which here reads no outer column. */
static void expand_table(generator *state, size_t depth)
{
    const size_t first_visible = state->first_visible;
    state->first_visible = state->scope_count;
    append(&state->sql, "(");
    expand_symbol(state, 'R', depth);
    append(&state->sql, ")");
    state->first_visible = first_visible;
}

static void expand(generator *state, const char *production, size_t depth)
{
    for (const char *at = production; *at; at++) {
        if (*at != '$') {
            append_span(&state->sql, pat_string_of(at, 1));
            continue;
        }
        const char name = *++at;
        const size_t visible = state->scope_count - state->first_visible;
        if (name == '<') {
            state->aliases[state->scope_count++] = state->alias_count++;
        } else if (name == '>') {
            state->scope_count--;
        } else if (strchr("01?", name)) {
            const size_t back = name == '?' ? random_below(&state->random, visible) : name == '1';
            append_format(&state->sql, "r%zu", state->aliases[state->scope_count - 1 - back]);
        } else if (name == 'F') {
            expand_table(state, depth);
        } else {
            expand_symbol(state, name, depth);
        }
    }
}

static size_t setting(const char *name, size_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : otherwise;
}

/* SQLite 3.40 refuses a few sound queries that have FULL JOIN in a compound. */
static bool sqlite_takes(const char *sql)
{
    sqlite3_stmt *statement = NULL;
    const int status =
        sqlite3_prepare_v2(patsql_catalog_database(catalog), sql, -1, &statement, NULL);
    sqlite3_finalize(statement);
    return status == SQLITE_OK;
}

START_TEST(random_queries_keep_their_rows)
{
    const size_t first = setting("PATSQL_SEED", 0);
    const size_t count = setting("PATSQL_QUERIES", 1000);
    size_t skipped = 0;
    for (size_t seed = first; seed < first + count; seed++) {
        generator state = {{seed}, .sql = {.arena = scratch}};
        append_format(&state.sql, "/* seed %zu */ ", seed);
        expand_symbol(&state, 'R', DEPTH);
        if (!sqlite_takes(buffer_text(&state.sql)))
            skipped++;
        else
            assert_same_rows(&(plan_settings){.no_rules = _i == 0, .checks = true},
                             buffer_text(&state.sql));
        pat_arena_reset(scratch);
    }
    if (skipped)
        printf("%zu queries skipped, since SQLite refuses them\n", skipped);
    ck_assert_uint_le(skipped, count / 100);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_database("patsql random queries", &tests);
    tcase_add_loop_test(tests, random_queries_keep_their_rows, 0, 2);
    return suite;
}
