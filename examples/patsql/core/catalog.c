/* Reads tables, indexes, statistics and functions from SQLite's pragmas, and keeps them. */
#include "core/catalog.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int arity; /* negative for any */
    function_class class;
} function;

struct patsql_catalog {
    sqlite3 *database;
    pat_arena *lasting;
    pat_arena *arena; /* for what a change of schema makes stale */
    table *tables;
    const char *trouble;
    VECTOR(function) functions;
    sqlite3_stmt *real_reader;
};

enum { DECIMAL = 10 };

/* A statement whose errors end its rows and are noted in the catalog. */
typedef struct {
    patsql_catalog *catalog;
    sqlite3_stmt *statement;
} lookup;

/* `format` is sqlite3_mprintf's: %w quotes a name and %Q a string. */
static lookup look_up(patsql_catalog *catalog, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    if (!sql)
        out_of_memory();
    lookup rows = {catalog, NULL};
    if (sqlite3_prepare_v2(catalog->database, sql, -1, &rows.statement, NULL) != SQLITE_OK)
        catalog->trouble = formatted(catalog->arena, "%s", sqlite3_errmsg(catalog->database));
    sqlite3_free(sql);
    return rows;
}

/* Finalizes the statement after its last row. */
static bool next_row(lookup *rows)
{
    if (rows->statement && sqlite3_step(rows->statement) == SQLITE_ROW)
        return true;
    patsql_catalog *catalog = rows->catalog;
    if (sqlite3_finalize(rows->statement) != SQLITE_OK)
        catalog->trouble = formatted(catalog->arena, "%s", sqlite3_errmsg(catalog->database));
    return false;
}

static const char *text_at(const lookup *rows, int index)
{
    const unsigned char *text = sqlite3_column_text(rows->statement, index);
    return text ? copy_span(rows->catalog->arena, span_of((const char *)text)) : "";
}

static int integer_at(const lookup *rows, int index)
{
    return sqlite3_column_int(rows->statement, index);
}

/* A column of NUMERIC affinity that is declared DATE, say, holds text as a rule. */
static plan_value_type declared_values(const char *type_name, affinity declared)
{
    if (declared == AFFINITY_BLOB)
        return PLAN_ANYTHING;
    if (declared != AFFINITY_NUMERIC)
        return cast_type(declared);
    const bool is_number =
        sqlite3_strlike("NUM%", type_name, 0) == 0 || sqlite3_strlike("DEC%", type_name, 0) == 0;
    return is_number ? PLAN_NUMBERS : PLAN_ANYTHING;
}

typedef struct {
    bool strict;
    bool has_rowid;
    bool is_virtual;
} table_traits;

static table_column read_column(const lookup *row, const table *owner, table_traits traits)
{
    enum { NAME = 1, TYPE = 2, NOT_NULL = 3, HIDDEN = 6 };
    table_column column = {.owner = owner, .name = text_at(row, NAME)};
    const char *type_name = text_at(row, TYPE);
    const bool keeps_anything = traits.strict && same_name(type_name, "ANY");
    column.affinity = keeps_anything ? AFFINITY_BLOB : affinity_of_declaration(type_name);
    column.type = traits.is_virtual ? PLAN_ANYTHING : declared_values(type_name, column.affinity);
    column.not_null = !traits.is_virtual && integer_at(row, NOT_NULL);
    column.hidden = integer_at(row, HIDDEN) == 1;
    const char *collation = "BINARY";
    sqlite3_table_column_metadata(row->catalog->database, owner->schema, owner->name, column.name,
                                  NULL, &collation, NULL, NULL, NULL);
    if (collation && !collation_named(collation, &column.collation))
        column.unknown_collation = copy_span(row->catalog->arena, span_of(collation));
    return column;
}

/* Returns the primary key's column if it has just one. */
static table_column *read_columns(patsql_catalog *catalog, table *found, table_traits traits)
{
    enum { PRIMARY_KEY = 5 };
    VECTOR(table_column) columns = {0};
    size_t key_length = 0;
    size_t key_index = 0;
    lookup rows = look_up(catalog, "PRAGMA \"%w\".table_xinfo(%Q)", found->schema, found->name);
    while (next_row(&rows)) {
        if (integer_at(&rows, PRIMARY_KEY)) {
            key_length++;
            key_index = columns.count;
        }
        PUSH(catalog->arena, columns, read_column(&rows, found, traits));
    }
    found->column_count = columns.count;
    PUSH(catalog->arena, columns,
         (table_column){found, "rowid", AFFINITY_INTEGER, PLAN_INTEGERS, .hidden = true});
    found->columns = columns.items;
    return key_length == 1 ? &columns.items[key_index] : NULL;
}

/* An index serves comparisons only as far as it collates as its columns do. It is a key if rows
 * that it tells apart also differ under the columns' own collations. */
static void read_index(patsql_catalog *catalog, table *found, const char *name, bool unique)
{
    enum { COLUMN = 1, COLLATION = 4, IS_KEY = 5 };
    column_vector key = {0};
    size_t usable = 0;
    size_t position = 0;
    lookup rows = look_up(catalog, "PRAGMA \"%w\".index_xinfo(%Q)", found->schema, name);
    for (; next_row(&rows); position++) {
        const int ordinal = integer_at(&rows, COLUMN);
        if (!integer_at(&rows, IS_KEY))
            continue;
        if (ordinal < 0 || (size_t)ordinal >= found->column_count) {
            unique = false;
            continue;
        }
        const table_column *column = &found->columns[ordinal];
        const bool alike = same_name(text_at(&rows, COLLATION), collation_name(column->collation));
        unique = unique && (alike || column->collation == PLAN_BINARY);
        usable += alike && usable == position;
        PUSH(catalog->arena, key, column);
    }
    if (unique)
        PUSH(catalog->arena, found->keys, key);
    key.count = usable;
    if (usable)
        PUSH(catalog->arena, found->indexes, key);
}

/* Returns whether the primary key has an index, which the rowid never does. */
static bool read_indexes(patsql_catalog *catalog, table *found)
{
    enum { NAME = 1, UNIQUE = 2, ORIGIN = 3, PARTIAL = 4 };
    bool primary = false;
    lookup rows = look_up(catalog, "PRAGMA \"%w\".index_list(%Q)", found->schema, found->name);
    while (next_row(&rows)) {
        primary = primary || same_name(text_at(&rows, ORIGIN), "pk");
        if (!integer_at(&rows, PARTIAL))
            read_index(catalog, found, text_at(&rows, NAME), integer_at(&rows, UNIQUE));
    }
    return primary;
}

static void add_rowid(patsql_catalog *catalog, table *found, table_column *rowid)
{
    column_vector key = {0};
    rowid->not_null = true;
    found->rowid = rowid;
    PUSH(catalog->arena, key, rowid);
    PUSH(catalog->arena, found->keys, key);
    PUSH(catalog->arena, found->indexes, key);
}

/* Each end takes one probe of the column's index. */
static void read_range(patsql_catalog *catalog, table_column *column)
{
    const table *owner = column->owner;
    lookup rows =
        look_up(catalog,
                "SELECT low, high FROM (SELECT min(\"%w\") AS low FROM \"%w\".\"%w\"), "
                "(SELECT max(\"%w\") AS high FROM \"%w\".\"%w\") WHERE high < ''",
                column->name, owner->schema, owner->name, column->name, owner->schema, owner->name);
    while (next_row(&rows)) {
        column->has_range = true;
        column->low = sqlite3_column_double(rows.statement, 0);
        column->high = sqlite3_column_double(rows.statement, 1);
    }
}

/* A row of sqlite_stat1 is the number of rows, then the rows for each value of the first column. */
static void read_statistics(patsql_catalog *catalog, table *found)
{
    if (sqlite3_table_column_metadata(catalog->database, found->schema, "sqlite_stat1", NULL, NULL,
                                      NULL, NULL, NULL, NULL) != SQLITE_OK)
        return;
    lookup rows = look_up(catalog,
                          "SELECT stat, (SELECT cid + 1 FROM pragma_index_info(idx, %Q)) "
                          "FROM \"%w\".sqlite_stat1 WHERE tbl = %Q",
                          found->schema, found->schema, found->name);
    while (next_row(&rows)) {
        char *rest = NULL;
        const int64_t count = strtoll(text_at(&rows, 0), &rest, DECIMAL);
        const int64_t repeats = strtoll(rest, NULL, DECIMAL);
        const int position = integer_at(&rows, 1);
        found->rows = count > found->rows ? count : found->rows;
        if (repeats > 0 && position > 0 && (size_t)position <= found->column_count)
            found->columns[position - 1].distinct = count / repeats;
    }
    for (size_t i = 0; found->rows >= 0 && i < found->column_count; i++) {
        table_column *column = &found->columns[i];
        if (column == found->rowid)
            column->distinct = found->rows;
        if (column->affinity >= AFFINITY_NUMERIC && leads_an_index(column))
            read_range(catalog, column);
    }
}

static void read_table(patsql_catalog *catalog, table *found, table_traits traits)
{
    table_column *primary = read_columns(catalog, found, traits);
    const bool primary_is_indexed = read_indexes(catalog, found);
    const bool primary_is_rowid = primary && !primary_is_indexed && !traits.is_virtual;
    if (traits.has_rowid)
        add_rowid(catalog, found,
                  primary_is_rowid ? primary : &found->columns[found->column_count]);
    read_statistics(catalog, found);
}

/* A temporary table hides the others of its name. */
static table *locate(patsql_catalog *catalog, const char *name, table_traits *traits)
{
    enum { SCHEMA, NAME, TYPE, WITHOUT_ROWID = 4, STRICT = 5 };
    table *found = NULL;
    const char *stored = same_name(name, "sqlite_schema") ? "sqlite_master" : name;
    lookup rows = look_up(catalog, "PRAGMA table_list(%Q)", stored);
    while (next_row(&rows)) {
        if (found && !same_name(text_at(&rows, SCHEMA), "temp"))
            continue;
        found = NEW(catalog->arena, table, 1);
        *found = (table){text_at(&rows, NAME), text_at(&rows, SCHEMA), .definition = "",
                         .is_view = same_name(text_at(&rows, TYPE), "view"), .rows = -1};
        *traits = (table_traits){integer_at(&rows, STRICT), !integer_at(&rows, WITHOUT_ROWID),
                                 same_name(text_at(&rows, TYPE), "virtual")};
    }
    return found;
}

const table *find_table(patsql_catalog *catalog, const char *name)
{
    catalog->trouble = NULL;
    for (const table *known = catalog->tables; known; known = known->next)
        if (same_name(known->name, name))
            return known;
    table_traits traits = {0};
    table *found = locate(catalog, name, &traits);
    if (!found)
        return NULL;
    lookup rows = look_up(
        catalog, "SELECT sql FROM \"%w\".sqlite_master WHERE name = %Q AND type <> 'trigger'",
        found->schema, found->name);
    while (next_row(&rows))
        found->definition = text_at(&rows, 0);
    if (!found->is_view)
        read_table(catalog, found, traits);
    if (catalog->trouble)
        return NULL;
    found->next = catalog->tables;
    catalog->tables = found;
    return found;
}

const char *catalog_trouble(const patsql_catalog *catalog)
{
    return catalog->trouble;
}

bool leads_an_index(const table_column *column)
{
    for (size_t i = 0; i < column->owner->indexes.count; i++)
        if (column->owner->indexes.items[i].items[0] == column)
            return true;
    return false;
}

static void read_functions(patsql_catalog *catalog)
{
    enum { NAME, TYPE = 2, ARITY = 4, FLAGS = 5 };
    lookup rows = look_up(catalog, "PRAGMA function_list");
    while (next_row(&rows)) {
        const pat_string name = span_of(text_at(&rows, NAME));
        function entry = {copy_span(catalog->lasting, name), integer_at(&rows, ARITY),
                          FUNCTION_AGGREGATE};
        if (same_name(text_at(&rows, TYPE), "s"))
            entry.class = integer_at(&rows, FLAGS) & SQLITE_DETERMINISTIC ? FUNCTION_SCALAR
                                                                          : FUNCTION_VOLATILE;
        else if (SPAN_AMONG(name, "row_number", "rank", "dense_rank", "percent_rank", "cume_dist",
                            "ntile", "lag", "lead", "first_value", "last_value", "nth_value"))
            entry.class = FUNCTION_WINDOW;
        PUSH(catalog->lasting, catalog->functions, entry);
    }
}

function_class classify_function(patsql_catalog *catalog, const char *name, size_t arity)
{
    if (catalog->functions.count == 0)
        read_functions(catalog);
    function_class best = FUNCTION_UNKNOWN;
    for (size_t i = 0; i < catalog->functions.count; i++) {
        const function *entry = &catalog->functions.items[i];
        if (strcmp(entry->name, name) != 0)
            continue;
        if (entry->arity >= 0 && (size_t)entry->arity == arity)
            return entry->class;
        if (entry->arity < 0)
            best = entry->class;
        else if (best == FUNCTION_UNKNOWN)
            best = FUNCTION_WRONG_ARITY;
    }
    return best;
}

double read_real(patsql_catalog *catalog, const char *digits)
{
    if (!catalog->real_reader)
        catalog->real_reader = look_up(catalog, "SELECT CAST(?1 AS REAL)").statement;
    sqlite3_stmt *reader = catalog->real_reader;
    const bool read = reader && sqlite3_bind_text(reader, 1, digits, -1, NULL) == SQLITE_OK &&
                      sqlite3_step(reader) == SQLITE_ROW;
    const double value = read ? sqlite3_column_double(reader, 0) : strtod(digits, NULL);
    sqlite3_reset(reader);
    return value;
}

patsql_catalog *patsql_catalog_new(sqlite3 *database)
{
    pat_arena *lasting = new_arena();
    patsql_catalog *catalog = NEW(lasting, patsql_catalog, 1);
    *catalog = (patsql_catalog){database, lasting, .arena = new_arena()};
    return catalog;
}

void patsql_catalog_free(patsql_catalog *catalog)
{
    if (!catalog)
        return;
    sqlite3_finalize(catalog->real_reader);
    pat_arena_free(catalog->arena);
    pat_arena_free(catalog->lasting);
}

sqlite3 *patsql_catalog_database(const patsql_catalog *catalog)
{
    return catalog->database;
}

void patsql_catalog_forget(patsql_catalog *catalog)
{
    catalog->tables = NULL;
    catalog->trouble = NULL;
    pat_arena_reset(catalog->arena);
}
