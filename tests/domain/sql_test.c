/* Checks WHERE conditions: their text in both dialects, and that SQLite selects by them exactly the
 * rows that the tuple domain holds. */
#include "domain/fixtures.h"
#include "support/random.h"
#include "support/suite.h"

#include <math.h>
#include <sqlite3.h>

enum { COLUMNS = 4, POOL = 9, TABLE_ROWS = 150, MOST_PARAMETERS = 64 };

static pat_arena *arena;
static sqlite3 *database;
static random_source source;

static void start(void)
{
    arena = pat_arena_new(NULL, 0);
    source = (random_source){7};
    ck_assert(sqlite3_open(":memory:", &database) == SQLITE_OK);
}

static void stop(void)
{
    sqlite3_close(database);
    pat_arena_free(arena);
}

typedef struct {
    pat_scalar values[MOST_PARAMETERS];
    size_t count;
} parameters;

static bool collect(pat_scalar value, void *state)
{
    parameters *bound = state;
    if (bound->count == MOST_PARAMETERS)
        return false;
    bound->values[bound->count++] = value;
    return true;
}

static const char *sql_of(const pat_tuple_domain *tuple, pat_sql_options options)
{
    arena_text text = {.arena = arena};
    const pat_status status = pat_tuple_domain_print_sql(tuple, &options, arena_text_writer(&text));
    return status == PAT_OK ? text.data : pat_status_text(status);
}

static const struct {
    const char *tuple, *sqlite, *postgresql;
} spellings[] = {
    {"all", "1", "TRUE"},
    {"none", "0", "FALSE"},
    {"a: int {NULL}; b: int {all}", "(`a` IS NULL AND `b` IS NOT NULL)",
     "(\"a\" IS NULL AND \"b\" IS NOT NULL)"},
    {"a: {NULL, 1, [3, 5), 7}", "(`a` IN (1, 7) OR (`a` >= 3 AND `a` < 5) OR `a` IS NULL)",
     "(\"a\" IN (1, 7) OR (\"a\" >= 3 AND \"a\" < 5) OR \"a\" IS NULL)"},
    {"a: {not 1, 2}", "`a` NOT IN (1, 2)", "\"a\" NOT IN (1, 2)"},
    {"a: {not true}", "`a` <> 1", "\"a\" <> TRUE"},
    {"a: {(0.1, Infinity]}", "(`a` > 0.1 AND `a` <= 9e999)",
     "(\"a\" > '0.1'::float8 AND \"a\" <= 'Infinity'::float8)"},
    {"a: {'it''s'}", "`a` COLLATE BINARY = 'it''s'", "\"a\" = 'it''s'"},
    {"a: {(-inf, 'a\\''')}", "`a` COLLATE BINARY < 'a\\'''", "\"a\" COLLATE \"C\" < E'a\\\\'''"},
    {"'a\"`; --': {1}", "`a\"``; --` = 1", "\"a\"\"`; --\" = 1"},
};

START_TEST(spells_each_dialect)
{
    const pat_tuple_domain *tuple = tuple_from(arena, spellings[_i].tuple);
    ck_assert_str_eq(sql_of(tuple, (pat_sql_options){.dialect = PAT_SQLITE}), spellings[_i].sqlite);
    ck_assert_str_eq(sql_of(tuple, (pat_sql_options){.dialect = PAT_POSTGRESQL}),
                     spellings[_i].postgresql);
}
END_TEST

static pat_string name_of_column(pat_scalar key, void *state)
{
    (void)state;
    static const char *const names[COLUMNS] = {"select", "a`b", "two words", "flag"};
    return string_of(names[key.as.integer]);
}

static const pat_tuple_domain *first_column(const pat_domain *domain)
{
    return pat_tuple_domain_of(arena, &(pat_column_domain){pat_scalar_int64(0), domain}, 1);
}

START_TEST(binds_what_it_cannot_spell)
{
    const pat_tuple_domain *host =
        first_column(pat_domain_read(arena, &equatable_type, PAT_STRING("{not 4, 2}"), NULL));
    const pat_tuple_domain *nul =
        first_column(pat_domain_where(arena, PAT_EQ, pat_scalar_string(PAT_STRING("a\0"))));
    parameters bound = {.count = 0};
    pat_sql_options options = {.dialect = PAT_POSTGRESQL, .earlier_parameters = 2, .state = &bound};
    ck_assert_str_eq(sql_of(host, options), pat_status_text(PAT_INVALID));
    options.column_name = name_of_column;
    ck_assert_str_eq(sql_of(host, options), pat_status_text(PAT_INVALID));
    ck_assert_str_eq(sql_of(nul, options), pat_status_text(PAT_INVALID));
    options.bind = collect;
    ck_assert_str_eq(sql_of(host, options), "\"select\" NOT IN ($3, $4)");
    ck_assert_uint_eq(bound.count, 2);
    bound.count = MOST_PARAMETERS;
    ck_assert_str_eq(sql_of(host, options), pat_status_text(PAT_HOST_ERROR));
}
END_TEST

static pat_scalar random_value(size_t column)
{
    static const int64_t integers[POOL] = {INT64_MIN, -7, -1, 0, 1, 2, 3, 50, INT64_MAX};
    static const double reals[POOL] = {-INFINITY, -2.5, -0.0, 0, 0.1, 1, 1e21, 1e300, INFINITY};
    static const pat_string strings[POOL] = {{"", 0},     {"A", 1},     {"a", 1},
                                             {"a\0b", 3}, {"a ", 2},    {"it's", 4},
                                             {"\\", 1},   {"') --", 5}, {"\xC3\xA9", 2}};
    const size_t i = random_below(&source, POOL);
    const pat_scalar values[COLUMNS] = {pat_scalar_int64(integers[i]), pat_scalar_double(reals[i]),
                                        pat_scalar_string(strings[i]), pat_scalar_bool(i % 2)};
    return values[column];
}

static const pat_domain *random_domain(size_t column)
{
    const pat_domain *domain = pat_domain_none(arena, random_value(column).type);
    for (size_t steps = random_below(&source, 6); steps > 0; steps--) {
        const pat_comparison comparison =
            random_percent(&source, 50) ? PAT_EQ : (pat_comparison)random_below(&source, 6);
        const pat_domain *term = pat_domain_where(arena, comparison, random_value(column));
        domain = random_percent(&source, 70) ? pat_domain_union(arena, domain, term)
                                             : pat_domain_subtract(arena, domain, term);
    }
    if (random_percent(&source, 50))
        domain = pat_domain_complement(arena, domain);
    return pat_domain_with_null(arena, domain, random_percent(&source, 50));
}

static void bind_value(sqlite3_stmt *statement, int number, pat_scalar value)
{
    if (!value.type)
        sqlite3_bind_null(statement, number);
    else if (value.type == &pat_scalar_type_double)
        sqlite3_bind_double(statement, number, value.as.real);
    else if (value.type == &pat_scalar_type_string)
        sqlite3_bind_text(statement, number, value.as.bytes.data, (int)value.as.bytes.length, NULL);
    else
        sqlite3_bind_int64(statement, number,
                           value.type == &pat_scalar_type_bool ? value.as.boolean
                                                               : value.as.integer);
}

static sqlite3_stmt *prepare(const char *format, const char *condition, const parameters *bound)
{
    char *text = sqlite3_mprintf(format, condition);
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, text, -1, &statement, NULL) != SQLITE_OK)
        ck_abort_msg("%s in %.200s", sqlite3_errmsg(database), text);
    sqlite3_free(text);
    for (size_t i = 0; i < bound->count; i++)
        bind_value(statement, (int)i + 1, bound->values[i]);
    return statement;
}

static parameters table[TABLE_ROWS];

static void fill_table(void)
{
    ck_assert(sqlite3_exec(database,
                           "CREATE TABLE t(\"select\" INTEGER, \"a`b\" REAL, "
                           "\"two words\" TEXT COLLATE NOCASE, flag BOOLEAN)",
                           NULL, NULL, NULL) == SQLITE_OK);
    for (size_t row = 0; row < TABLE_ROWS; row++) {
        for (size_t i = 0; i < COLUMNS; i++)
            collect(random_percent(&source, 15) ? pat_scalar_null() : random_value(i), &table[row]);
        sqlite3_stmt *insert = prepare("INSERT INTO t VALUES (%s)", "?, ?, ?, ?", &table[row]);
        ck_assert(sqlite3_step(insert) == SQLITE_DONE);
        sqlite3_finalize(insert);
    }
}

static bool holds_row(const pat_tuple_domain *tuple, const parameters *row)
{
    bool holds = !pat_tuple_domain_is_none(tuple);
    pat_column_domain column;
    for (size_t i = 0; holds && pat_tuple_domain_column(tuple, i, &column); i++)
        pat_domain_includes(column.domain, row->values[column.key.as.integer], &holds);
    return holds;
}

static void check_against_sqlite(const pat_tuple_domain *tuple, bool binding)
{
    parameters bound = {.count = 0};
    const char *condition = sql_of(
        tuple, (pat_sql_options){PAT_SQLITE, name_of_column, binding ? collect : NULL, 0, &bound});
    sqlite3_stmt *query = prepare("SELECT %s FROM t ORDER BY rowid", condition, &bound);
    for (size_t row = 0; row < TABLE_ROWS; row++) {
        if (sqlite3_step(query) != SQLITE_ROW ||
            sqlite3_column_int(query, 0) != holds_row(tuple, &table[row]))
            ck_abort_msg("row %zu of %.500s", row, condition);
    }
    sqlite3_finalize(query);
}

START_TEST(sqlite_selects_the_same_rows)
{
    fill_table();
    for (int round = 0; round < 1500; round++, pat_arena_reset(arena)) {
        pat_column_domain columns[COLUMNS];
        size_t count = 0;
        for (size_t i = 0; i < COLUMNS; i++) {
            columns[count] = (pat_column_domain){pat_scalar_int64((int64_t)i), random_domain(i)};
            count += random_percent(&source, 40);
        }
        check_against_sqlite(pat_tuple_domain_of(arena, columns, count), round % 2 == 1);
    }
}
END_TEST

START_TEST(long_chains_stay_within_the_limits_of_sqlite)
{
    static const size_t counts[] = {32, 33, 1024, 1025, 1100};
    pat_range *ranges = pat_arena_allocate(arena, 1100 * sizeof *ranges);
    for (int64_t i = 0; i < 1100; i++)
        ranges[i] = (pat_range){{PAT_EXACTLY, pat_scalar_int64(50 - 3 * i)},
                                {PAT_BELOW, pat_scalar_int64(52 - 3 * i)}};
    fill_table();
    for (int i = 0; i < ROWS(counts); i++)
        check_against_sqlite(
            first_column(pat_domain_of_ranges(arena, &pat_scalar_type_int64, ranges, counts[i])),
            false);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("domain SQL");
    TCase *tests = tcase_create("SQL");
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_loop_test(tests, spells_each_dialect, 0, ROWS(spellings));
    tcase_add_test(tests, binds_what_it_cannot_spell);
    tcase_add_test(tests, sqlite_selects_the_same_rows);
    tcase_add_test(tests, long_chains_stay_within_the_limits_of_sqlite);
    suite_add_tcase(suite, tests);
    return suite;
}
