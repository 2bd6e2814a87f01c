// What the catalog proves of a query's rows: which columns are never NULL, and which are keys.
// PostgreSQL plans a prepared query again when one of its tables changes, so no proof goes stale.
import "terms.pat";

tree index {
    index(valid: bool, unique: bool, immediate: bool, partial: bool, columns: [index_column]);
}

tree index_column {
    /// The number is 0 for an expression. `usual` says that it compares as the column's type does.
    index_column(number: int, collation: int, usual: bool);
}

enum index_sort { any_index, unique_index, primary_index }

// The look-ups, in catalog.c.

extern fn read_indexes(TABLE: int): [index];
/// Bit N is set if an index of that sort has column N. All are, if one has a column beyond 55.
extern fn indexed_columns(TABLE: int, SORT: index_sort): int;
/// True under REPEATABLE READ and SERIALIZABLE.
extern fn keeps_snapshot(): bool;
extern fn has_children(TABLE: int): bool;
extern fn estimated_rows(TABLE: int): float;
extern fn is_declared_not_null(TABLE: int, COLUMN: int): bool;
extern fn is_leakproof(FUNCTION: int): bool;
/// Whether only identical strings are equal. True of 0, which is what other types have.
extern fn is_deterministic(COLLATION: int): bool;

/// The indexes that cover every row.
memo fn indexes(TABLE: int): [index] =
    [I for index(valid: true, partial: false) as I in read_indexes(TABLE)];

/// The bit of column NUMBER in the result of `indexed_columns`.
private fn bit(NUMBER: int): int = NUMBER > 0 ? 1 << min(NUMBER, 62) : 0;

/// Whether the table's constraints hold of every row that a scan of it yields. They do not bind
/// children, or foreign partitions, which a table with a unique index cannot have. Nor do they bind
/// deleted rows, which an old snapshot still sees.
fn keeps_constraints(ENTRY: node): bool {
    _ where keeps_snapshot() => false;
    range_tbl_entry(relation, TABLE, table, inh: CHILDREN) => !CHILDREN || !has_children(TABLE);
    range_tbl_entry(relation, TABLE, relkind: partitioned)
        => indexes(TABLE) is [.., index(unique: true), ..];
    _ => false;
}

/// The first case spares the commonest queries a copy of the list.
allow(uncovered_kinds)
fn entry(Q: node, INDEX: int): node {
    query(rtable: [FIRST, ..]) where INDEX == 1 => FIRST;
    query(rtable: ENTRIES) => ENTRIES[INDEX - 1];
}

// NULLs

/// Whether entry INDEX is in FROM, and no outer join pads it with NULLs.
private fn preserves(FROM: node, INDEX: int): bool {
    range_tbl_ref(INDEX) => true;
    from_expr(fromlist: [.., ITEM, ..]) where preserves(ITEM, INDEX) => true;
    join_expr(inner | left, larg: SIDE) where preserves(SIDE, INDEX) => true;
    join_expr(inner | right, rarg: SIDE) where preserves(SIDE, INDEX) => true;
    _ => false;
}

private fn yields_no_null(ENTRY: node, NUMBER: int): bool {
    range_tbl_entry(relation, relid: TABLE)
        => is_declared_not_null(TABLE, NUMBER) && keeps_constraints(ENTRY);
    range_tbl_entry(subquery: query(groupingSets: [], setOperations: null) as VIEW)
        let target_entry(expr: E) = VIEW.targetList[NUMBER - 1]
        => passes_no_null(E, VIEW);
    _ => false;
}

/// Whether E has a value in every row of the FROM of Q.
fn is_never_null(E: node, Q: node): bool {
    const(false, _) => true;
    relabel_type(ARGUMENT) => is_never_null(ARGUMENT, Q);
    var(INDEX, NUMBER, varlevelsup: 0)
        where NUMBER > 0
        let query(jointree: FROM) = Q
        => preserves(FROM, INDEX) && yields_no_null(entry(Q, INDEX), NUMBER);
    _ => false;
}

/// Whether E has a value in every row that passes the WHERE of Q.
fn passes_no_null(E: node, Q: node): bool =
    is_never_null(E, Q)
    || E is column
        && (let X = unlabeled(E) in where_terms(Q) is [.., null_test(is_not_null, X, false), ..]);

// Keys

/// Whether the operand is compared as its own type compares. Text as char(n) ignores some spaces.
private fn compares_as_itself(E: node): bool =
    E is plain
    && is_deterministic(collation_of(E))
    && !(E is relabel_type && type_name(E) == "bpchar");

/// Whether it is an equality that DISTINCT, GROUP BY and the usual unique index agree with.
fn is_exact_equality(E: node): bool {
    op_expr([A, B], "=", inputcollid: COLLATION)
        => (type_of(A) == type_of(B) || A is integer && B is integer)
            && compares_as_itself(A)
            && compares_as_itself(B)
            && is_deterministic(COLLATION)
            && (COLLATION != 0 || collation_of(A) == 0);
    _ => false;
}

private fn is_among(KEY: index_column, INDEX: int, COLUMNS: [node]): bool =
    KEY is index_column(usual: true)
    && KEY.number > 0
    && [C for var(INDEX, NUMBER, 0, varcollid: COLLATION) as C in COLUMNS
        where NUMBER == KEY.number && COLLATION == KEY.collation]
        != [];

private fn bits(COLUMNS: [node], INDEX: int): int {
    [var(INDEX, NUMBER, varlevelsup: 0), ..REST] => bit(NUMBER) | bits(REST, INDEX);
    [_, ..REST] => bits(REST, INDEX);
    [] => 0;
}

/// A deferrable key may be broken until its transaction commits, so `primary_index` leaves it out.
/// The indexes themselves are slow to read, and are read only for a column of some other key.
private fn has_key(TABLE: int, INDEX: int, COLUMNS: [node], KEYED: int): bool {
    _ where KEYED == 0 => false;
    _ let PRIMARY = indexed_columns(TABLE, primary_index)
        where PRIMARY >= 0 && (KEYED & ~PRIMARY == 0 || PRIMARY != 0 && PRIMARY & ~KEYED == 0)
        => PRIMARY & ~KEYED == 0;
    _ let [.., index(unique: true, immediate: true, columns: KEY), ..] = indexes(TABLE)
        where [K for K in KEY where !is_among(K, INDEX, COLUMNS)] == []
        => true;
    _ => false;
}

/// Whether no two rows of entry INDEX have equal values, other than NULLs, in COLUMNS.
fn covers_key(Q: node, INDEX: int, COLUMNS: [node]): bool {
    _ let KNOWN = bits(COLUMNS, INDEX)
        where KNOWN != 0
        let range_tbl_entry(relation, relid: TABLE) as ENTRY = entry(Q, INDEX)
        => has_key(TABLE, INDEX, COLUMNS, KNOWN & indexed_columns(TABLE, unique_index))
            && keeps_constraints(ENTRY);
    _ => false;
}

/// The columns that an exact equality in TERMS ties to a column of entry INDEX.
private fn tied_to(INDEX: int, TERMS: [node]): [node] =
    [unlabeled(B)
     for op_expr(args: [column as A, column as B] | [column as B, column as A]) as E in TERMS
     where unlabeled(A) is var(varno: INDEX) && is_exact_equality(E)];

/// Whether the KNOWN columns fix the row of each of ITEMS: of one by its key, and so on from there.
private fn fixes_rows(ITEMS: [node], Q: node, KNOWN: [node]): bool {
    [range_tbl_ref(INDEX)] => covers_key(Q, INDEX, KNOWN);
    [..BEFORE, range_tbl_ref(INDEX), ..AFTER]
        where covers_key(Q, INDEX, KNOWN)
        let query(jointree: FROM) = Q
        => fixes_rows([..BEFORE, ..AFTER], Q, [..KNOWN, ..tied_to(INDEX, inner_terms(FROM))]);
    _ => false;
}

/// Whether CLAUSES, which refer to TARGETS, would tell all the rows of the FROM and WHERE of Q
/// apart if there were no NULLs. This is the quick half of the next test.
fn may_tell_rows_apart(CLAUSES: [node], TARGETS: [node], Q: node): bool =
    let query(jointree: FROM) = Q
    in fixes_rows(inner_items(FROM), Q, [referent(TARGETS, CLAUSE) for CLAUSE in CLAUSES]);

fn tells_rows_apart(CLAUSES: [node], TARGETS: [node], Q: node): bool =
    may_tell_rows_apart(
        [CLAUSE for sort_group_clause(eqop: EQUALITY) as CLAUSE in CLAUSES
         let var as E = referent(TARGETS, CLAUSE)
         where passes_no_null(E, Q) && grouping(E, 0) is sort_group_clause(eqop: EQUALITY)],
        TARGETS,
        Q);

// Indexes

/// The table and the number of the column that E reads, through any views.
fn origin(E: node, Q: node): [int] {
    relabel_type(ARGUMENT) => origin(ARGUMENT, Q);
    var(INDEX, NUMBER, varlevelsup: 0)
        let range_tbl_entry(relation, relid: TABLE) = entry(Q, INDEX)
        => [TABLE, NUMBER];
    var(INDEX, NUMBER, varlevelsup: 0)
        let range_tbl_entry(subquery: query as VIEW) = entry(Q, INDEX)
        let target_entry(expr: OUTPUT) = VIEW.targetList[NUMBER - 1]
        => origin(OUTPUT, VIEW);
    _ => [];
}

/// A quick test, which is true of a column in an index's expression or condition too.
fn is_in_an_index(E: node, Q: node): bool {
    var(INDEX, NUMBER, varlevelsup: 0)
        let range_tbl_entry(relation, relid: TABLE) = entry(Q, INDEX)
        => indexed_columns(TABLE, any_index) & bit(NUMBER) != 0;
    _ let [TABLE, NUMBER] = origin(E, Q) => indexed_columns(TABLE, any_index) & bit(NUMBER) != 0;
    _ => false;
}

fn leads_an_index(E: node, Q: node): bool {
    _ let [TABLE, NUMBER] = origin(E, Q)
        => indexes(TABLE) is [.., index(columns: [index_column(number: NUMBER), ..]), ..];
    _ => false;
}

/// Whether an index would serve the bare column, and no index on an expression might serve better.
fn is_indexed(E: node, Q: node): bool {
    _ where leads_an_index(E, Q) => true;
    _ let [TABLE, NUMBER] = origin(E, Q)
        let NUMBERS = [N for index_column(number: N) inside indexes(TABLE)]
        => contains(NUMBERS, NUMBER) && !contains(NUMBERS, 0);
    _ => false;
}
