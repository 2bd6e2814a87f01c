// The relational plan and its scalar expressions: what a host's binder builds, what the rules
// rewrite, and what they may ask the host. SQLite defines what each operation computes.
//
// Values. An expression's value depends only on the values of its operands. SQL's implicit
// conversions and collations are spelt out by the binder, as `coerce` and `collate`, so a rule may
// put any expression in place of an equal one and still keeps affinity and collation. Values order
// as NULL, numbers, text (by bytes), blobs. The integer 1 equals the real 1.0 but is not the same
// value. Truth values are 1, 0 and NULL; a condition holds if its value, read as a number, is not
// 0.
//
// Columns. A column is a `col`, both where it is defined and where it is read. The invariants:
//  1. Every column that is read is in scope: an output of the operator's inputs, or in scope at the
//     expression whose subquery holds the operator (an outer column).
//  2. All `col`s with one id are equal, and every value of a column fits its type.
//  3. An id is defined once in the whole plan, and no operator has an output twice. So a second
//     copy of any part of a plan, a subquery included, needs `copy_id`.
//  4. A field that is documented as holding columns holds only `col`s, and never outer columns.
// An operator's outputs are a set. Position matters only in lists that pair up with another. Below
// the root, a rule may add outputs to an operator, and may remove those that nothing reads.
//
// Order. `order_by` and `top_n` yield ordered rows; `filter`, `project`, `limit`, `offset` and the
// body of a `cte` pass an order on. It is observed by `query`, `limit`, `offset` and `scalar`, and
// by aggregates such as group_concat. A join promises no order, but engines pass one on in
// practice, so a sort below a join stays unless nothing above could observe it.
//
// Failure. An operator evaluates its expressions only for the rows of its inputs, and only as many
// rows as are asked of it. `and`, `or`, `case` and `coalesce` go from left to right, and stop once
// the result is known. What may raise an error or never end is not evaluated for more rows after a
// rewrite than before. Running out of memory, or past a limit of the engine, does not count.
//
// Text. The literals in a plan must order by their bytes as they do in the engine. An engine that
// stores UTF-16 binds those with more than ASCII as calls.
module plan;

/// The values, besides NULL, that a column or expression can have. `booleans` are 0 and 1, and
/// `numbers` are integers and reals. Integer arithmetic yields `numbers`: overflow gives a real.
///
/// A type is a promise. The `loose_` types promise only what an affinity enforces. The numeric ones
/// also hold blobs, and text that spells no number: `loose_integers` holds 2.5 but never 2.0, and
/// `loose_reals` holds no integer. `loose_texts` holds texts and blobs.
enum value_type {
    nulls, booleans, integers, reals, numbers, texts, blobs, anything, loose_integers, loose_reals,
    loose_numbers, loose_texts
}

enum collation { binary, nocase, rtrim }

/// `semi` and `anti` yield each left row that has a match, or has none, and only the left columns.
/// `cross` is an inner join whose left input must stay the outer loop.
enum join_kind { inner, left, right, full, semi, anti, cross }

enum ranking { row_number, rank, dense_rank }

tree rel {
    /// The root, and only the root. Yields `columns`, which may repeat, in that order under
    /// `names`.
    query(source: rel, columns: [expr], names: [string]);

    /// The rows of a table that satisfy `constraint`, whose keys are ids of `columns`. The host
    /// knows which of the table's columns an id stands for, so any that is not needed can be left
    /// out. A constraint compares as `binary`, and is only for numeric and text columns. For a
    /// column of a `loose_` type, a range with no upper bound also holds the texts and blobs that
    /// sort above it, and a range of ints holds the fractions within it.
    scan(table: string, columns: [expr], constraint: tuple_domain?);

    /// A use of a view. The host expands these before it runs the rules.
    view(name: string, columns: [expr]);

    /// Literal rows, each parallel to `columns`. With no rows, the empty relation.
    /// `values([], [[]])` is the input of a SELECT without FROM.
    values(columns: [expr], rows: [[expr]]);

    filter(source: rel, predicate: expr);

    /// Yields the columns `kept` from the source and those `computed` from the source's columns.
    project(source: rel, kept: [expr], computed: [definition]);

    /// Neither input reads the other's columns. To pair all rows, `on` is `integer(1)`.
    join(kind: join_kind, left: rel, right: rel, on: expr);

    /// One row for each group of the columns `keys`, which it passes on; NULLs group together.
    /// Without keys there is exactly one row, even for no input. Each of `aggregates` is an `agg`
    /// or a `bare`. With keys and no aggregates this is DISTINCT.
    aggregate(source: rel, keys: [expr], aggregates: [definition]);

    /// Adds `functions`, each an `over`, to the source's columns. `partition` holds columns.
    window(source: rel, partition: [expr], order: [sort_key], functions: [definition]);

    /// Adds `column`, each row's `ranking` in its partition, and keeps the rows where that is at
    /// most `count`.
    top_per_partition(
        source: rel,
        partition: [expr],
        order: [sort_key],
        ranking: ranking,
        column: expr,
        count: int);

    order_by(source: rel, order: [sort_key]);

    /// The first `count` rows. No count in a plan is negative.
    limit(source: rel, count: int);

    /// All but the first `count` rows.
    offset(source: rel, count: int);

    /// The same as `limit(order_by(source, order), count)`.
    top_n(source: rel, order: [sort_key], count: int);

    /// Set operations define new `columns`, which each of one or more branches feeds by position.
    /// All but `union_all` remove duplicates, with NULLs equal and by the collations of `columns`.
    union_all(columns: [expr], branches: [set_input]);
    union(columns: [expr], branches: [set_input]);
    intersect(columns: [expr], branches: [set_input]);

    /// The rows of the first branch that no later branch has.
    except(columns: [expr], branches: [set_input]);

    /// WITH: yields `body`, in which each `cte_scan` of `id` reads the rows of `definition`, all
    /// from one evaluation. `materialized` means that the query's author asked not to inline it.
    cte(id: int, definition: rel, body: rel, materialized: bool = false);

    /// Defines `columns`, each a copy of the column at its position in `origins`: an output of the
    /// `cte`'s definition, or one of the `recursive`'s columns.
    cte_scan(id: int, columns: [expr], origins: [expr]);

    /// WITH RECURSIVE. A queue starts with the rows of `seed`. A row is taken from it (the first by
    /// `order`) and yielded, and `steps` add their rows to the queue, with the `cte_scan` of `id`
    /// standing for that one row. `distinct` admits no row twice, and `count` ends the loop.
    /// In each step only filters, projections and joins stand above that scan, which is not on the
    /// right of a semi or anti join or inside a subquery.
    recursive(
        id: int,
        columns: [expr],
        seed: set_input,
        steps: [set_input],
        order: [sort_key],
        distinct: bool = false,
        count: int?);

    /// A query that the host keeps as written. It reads no outer column. The rules assume that it
    /// is volatile and ordered, and that it may raise an error or never end.
    opaque(sql: string, columns: [expr]);

    /// A table-valued function: pairs each row of `source` with each row that the call yields for
    /// it, in `columns`. With `on`, which reads both, it is a left join. It may raise an error.
    table_call(source: rel, function: string, arguments: [expr], columns: [expr], on: expr?);

    /// A limit and an offset that are known only when the query runs. They read no column.
    slice(source: rel, count: expr, skip: expr);

    /// All rows of a table, which the query's author wants read as `hint` says: INDEXED BY, say.
    hinted_scan(table: string, columns: [expr], hint: string);
}

tree expr means int? {
    /// `collation` decides which texts are equal, and their order, where rows are grouped, sorted,
    /// partitioned or made distinct by this column. It has no effect on any expression.
    col(id: int, type: value_type = integers, collation: collation = binary);

    null_value();
    integer(value: int);
    real(value: float);
    text(value: string);
    blob(value: string);

    /// A value that is given when the query runs, such as `$1`.
    parameter(name: string);

    /// Arithmetic reads text as a number. Division or remainder by zero is NULL.
    add(left: expr, right: expr) commutative;
    sub(left: expr, right: expr);
    mul(left: expr, right: expr) commutative;
    div(left: expr, right: expr);
    mod(left: expr, right: expr);
    negate(operand: expr);

    bit_and(left: expr, right: expr) commutative;
    bit_or(left: expr, right: expr) commutative;
    shift_left(left: expr, right: expr);
    shift_right(left: expr, right: expr);
    bit_not(operand: expr);

    concatenate(left: expr, right: expr);

    /// Comparisons convert nothing: 1 is less than '0'. They are NULL if an operand is.
    eq(left: expr, right: expr) commutative;
    ne(left: expr, right: expr) commutative;
    lt(left: expr, right: expr);
    le(left: expr, right: expr);
    gt(left: expr, right: expr);
    ge(left: expr, right: expr);

    /// IS NOT DISTINCT FROM: never NULL.
    same(left: expr, right: expr) commutative;
    is_null(operand: expr);

    /// `and([ge(operand, low), le(operand, high)])`, with the operand evaluated once.
    between(operand: expr, low: expr, high: expr);

    /// The `or` of `eq(operand, item)` for all items, with the operand evaluated once.
    in_list(operand: expr, items: [expr]);

    /// Ignores the case of ASCII letters, whatever the collation. With ESCAPE it is a `call`.
    like(operand: expr, mask: expr);

    /// Three-valued logic. These yield booleans: `and([integer(5)])` is 1, `and([])` is 1 and
    /// `or([])` is 0.
    and(terms: [expr]);
    or(terms: [expr]);
    not(operand: expr);

    /// 1 if the operand holds, and otherwise 0: never NULL.
    is_true(operand: expr);

    /// The result of the first arm whose condition holds.
    case(arms: [arm], otherwise: expr);

    /// The result of the first arm whose condition is `eq` to the operand, which is evaluated once.
    switch(operand: expr, arms: [arm], otherwise: expr);

    /// The first of one or more operands that is not NULL.
    coalesce(operands: [expr]);

    /// NULL if the operands are `eq`, and otherwise `left`.
    null_if(left: expr, right: expr);

    /// CAST, to `integers`, `reals`, `numbers`, `texts` or `blobs`.
    cast(operand: expr, type: value_type);

    /// Applies an affinity. To `numbers`, text that spells a number becomes that number; to
    /// `texts`, a number becomes text. Other values stay as they are.
    coerce(operand: expr, type: value_type);

    /// The operand's value. What compares values (a comparison, `between`, `in_list`, `in_query`,
    /// `switch`, `null_if`, min, max, a DISTINCT aggregate) does so by bytes, unless its operands
    /// are wrapped in this: then all of them are, alike. It stands nowhere else. So a rule that
    /// matches a bare `col` or literal as an operand has a binary comparison before it.
    collate(operand: expr, collation: collation);

    /// A function whose result depends only on its arguments. The rules know nothing else of it,
    /// whatever its name: it may raise an error, or give a value for NULL. See `known_call`.
    call(function: string, arguments: [expr]);

    /// A function such as random(). A call is never duplicated, dropped or moved.
    volatile_call(function: string, arguments: [expr]);

    exists(query: rel);

    /// The query's output `column` in its first row, or NULL if it has no row.
    scalar(query: rel, column: expr);

    /// IN: the `or`, over the query's rows, of the `and` of `eq(operands[i], members[i])`. Members
    /// are expressions over the query's outputs.
    in_query(operands: [expr], query: rel, members: [expr]);

    /// An aggregate function over the rows that pass `filter`; count(*) has no arguments.
    /// Stands only as the value of one of an `aggregate`'s definitions, as does `bare`.
    /// The names count, sum, total, avg, min, max and group_concat are part of the plan's language
    /// and mean what they do in SQLite. Any other aggregate is unknown, and may raise an error.
    agg(function: string, arguments: [expr], distinct: bool = false, filter: expr?);

    /// A column that is neither grouped nor aggregated. All of an `aggregate`'s come from one row
    /// of the group: the row that gave its min or max, if it has one (which must then stay), and
    /// otherwise any. NULL if there is no row.
    bare(column: expr);

    /// A window function, only as the value of one of a `window`'s definitions. Without a frame it
    /// sees the partition up to the current row's last peer. The names of `agg` and of SQL's
    /// ranking and offset functions have their standard meanings.
    over(function: string, arguments: [expr], frame: window_frame?, filter: expr?);

    /// A `call` with what the catalog says of its function: the `type` of its results, whether it
    /// is `strict` (NULL if any argument is), and whether some arguments make it raise an error.
    known_call(
        function: string,
        arguments: [expr],
        type: value_type = anything,
        strict: bool = false,
        may_raise: bool = false);
}

/// What the host knows of the values in a table's column. These are estimates, good for choosing
/// between plans and never for proving a rewrite right. `low` and `high` are for numeric columns.
tree estimates {
    statistics(distinct: int, null_fraction: float = 0.0, low: float?, high: float?);
}

enum frame_unit { by_rows, by_range, by_groups }

enum frame_edge { unbounded_preceding, preceding, current_row, following, unbounded_following }

enum frame_exclusion { exclude_nothing, exclude_current_row, exclude_group, exclude_ties }

/// The offsets are constants, present for the edges `preceding` and `following`.
tree window_frame {
    frame(
        unit: frame_unit,
        start: frame_edge,
        end: frame_edge,
        start_offset: expr?,
        end_offset: expr?,
        exclusion: frame_exclusion = exclude_nothing);
}

/// WHEN and THEN.
tree arm {
    when(condition: expr, result: expr);
}

/// Sorts by a column, under that column's collation. NULL is the lowest value unless `nulls_high`.
tree sort_key {
    key(column: expr, descending: bool = false, nulls_high: bool = false);
}

/// An input of a set operation. `columns` are outputs of `source`, and may repeat.
tree set_input {
    branch(source: rel, columns: [expr]);
}

/// A new column and its value.
tree definition {
    define(column: expr, value: expr);
}

// What the rules ask the host. A fact about a scan is stated in that scan's column ids, and is left
// out if it needs a column that the scan does not have.

/// An id that no column or `cte` has yet.
extern impure fn fresh_id(): int;

/// A fresh id that stands for the same column of a table as ID does, and has its name.
extern impure fn copy_id(ID: int): int;

/// The position, in its table, of the column that a scan calls ID.
extern fn column_position(ID: int): int;

/// Sets of columns in which no two rows agree, unless one of those columns is NULL in them.
extern fn table_keys(SCAN: rel): [[int]];

extern fn table_not_null(SCAN: rel): [int];

/// CHECK constraints. For each row of the table, each of them holds or is NULL.
extern fn table_checks(SCAN: rel): [expr];

/// The leading columns of each index that can look rows up, the primary key included.
extern fn table_indexes(SCAN: rel): [[int]];

/// An estimate of the table's rows, if it has been analyzed.
extern fn table_rows(SCAN: rel): int?;

extern fn column_statistics(SCAN: rel, ID: int): estimates?;

/// The narrowest type that holds the values of both.
fn either_type(A: value_type, B: value_type): value_type {
    _ where A == B || B == nulls => A;
    nulls => B;
    booleans | integers where B is (booleans | integers) => integers;
    _ where is_numeric(A) && is_numeric(B) => numbers;
    _ where loosened(A) == loosened(B) => loosened(A);
    _ where is_loosely_numeric(A) && is_loosely_numeric(B) => loose_numbers;
    _ => anything;
}

/// The type of a column that has the affinity for these values, but does not enforce their type.
fn loosened(TYPE: value_type): value_type {
    booleans | integers => loose_integers;
    reals => loose_reals;
    numbers => loose_numbers;
    texts => loose_texts;
    _ => TYPE;
}

/// Whether none of the values is a text that spells a number.
private fn is_loosely_numeric(TYPE: value_type): bool =
    is_numeric(TYPE) || TYPE is (loose_integers | loose_reals | loose_numbers);

fn is_numeric(TYPE: value_type): bool = TYPE is (nulls | booleans | integers | reals | numbers);

private fn common_type(EXPRESSIONS: [expr], SO_FAR: value_type): value_type {
    [FIRST, ..REST] => common_type(REST, either_type(SO_FAR, type_of(FIRST)));
    _ => SO_FAR;
}

/// A type that holds every value of the expression: the type for a column that it defines.
fn type_of(E: expr): value_type {
    col(type: TYPE) | cast(type: TYPE) | known_call(type: TYPE) => TYPE;
    null_value => nulls;
    integer(0 | 1) => booleans;
    integer | bit_and | bit_or | shift_left | shift_right | bit_not => integers;
    real => reals;
    text | concatenate => texts;
    blob => blobs;
    add | sub | mul | div | mod | negate => numbers;
    eq | ne | lt | le | gt | ge | same | is_null | between | in_list | like => booleans;
    and | or | not | is_true | exists | in_query => booleans;
    (case | switch) as CHOICE
        => common_type([ARM.result for ARM in CHOICE.arms], type_of(CHOICE.otherwise));
    coalesce(OPERANDS) => common_type(OPERANDS, nulls);
    null_if(left: VALUE) | collate(operand: VALUE) | scalar(column: VALUE) | bare(VALUE)
        => type_of(VALUE);
    (agg | over) as CALL => result_type(CALL.function, CALL.arguments);
    parameter | coerce | call | volatile_call => anything;
}

/// The type of an aggregate or window function.
private fn result_type(FUNCTION: string, ARGUMENTS: [expr]): value_type {
    "count" | "row_number" | "rank" | "dense_rank" | "ntile" => integers;
    "avg" | "total" | "percent_rank" | "cume_dist" => reals;
    "sum" => numbers;
    "group_concat" => texts;
    "min" | "max" | "first_value" | "last_value" => common_type(ARGUMENTS, nulls);
    _ => anything;
}

test type_of: coalesce([col(1), integer(0), null_value()]) => integers;
test type_of: case([when(col(1), real(0.5))], integer(2)) => numbers;
test type_of: agg("max", [col(1, texts)]) => texts;
test type_of: call("length", [col(1, texts)]) => anything;
test type_of: coalesce([col(1, loose_integers), integer(7)]) => loose_integers;
test type_of: coalesce([col(1, loose_reals), integer(7)]) => loose_numbers;
test type_of: coalesce([col(1, loose_integers), text("7")]) => anything;
