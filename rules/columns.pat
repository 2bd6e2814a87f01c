// Which columns a plan yields and reads, and how to put other expressions in their place.
import "expressions.pat";
import "samples.pat";

pattern set_operation = union_all | union | intersect | except;

/// The operators that yield some of their source's rows, as they are.
pattern row_selector = filter | order_by | limit | offset | top_n | slice;

fn no_columns(): int_set = set_of([]);

fn ids(COLUMNS: [expr]): int_set = set_of([ID for col(id: ID) in COLUMNS]);

/// Those of the columns whose values are the same throughout a group of equal ones.
fn exact_ids(COLUMNS: [expr]): int_set = set_of([ID for col(id: ID) matching is_exact in COLUMNS]);

fn id_of(COLUMN: expr): int {
    _ let col(id: ID) = COLUMN => ID;
}

fn is_among(COLUMN: expr, WANTED: int_set): bool = set_contains(WANTED, id_of(COLUMN));

fn among(COLUMNS: [expr], WANTED: int_set): [expr] =
    [COLUMN for col(id: ID) as COLUMN in COLUMNS where set_contains(WANTED, ID)];

fn defined(DEFINITIONS: [definition]): [expr] = [COLUMN for define(COLUMN, _) in DEFINITIONS];

fn computations(DEFINITIONS: [definition]): [expr] = [VALUE for define(_, VALUE) in DEFINITIONS];

/// Defines each of COLUMNS as the value at the same position.
fn pair_up(COLUMNS: [expr], VALUES: [expr]): [definition] =
    [define(COLUMNS[I], VALUES[I]) for I in indices(COLUMNS)];

fn sort_columns(ORDER: [sort_key]): [expr] = [KEY.column for KEY in ORDER];

fn sorts_by(ORDER: [sort_key]): int_set = ids(sort_columns(ORDER));

/// The columns that a plan yields.
fn columns_of(PLAN: rel): [expr] {
    (scan | view | values | set_operation | cte_scan | recursive | opaque | hinted_scan) as NODE
        => NODE.columns;
    table_call(source: INPUT, columns: COLUMNS) => [..columns_of(INPUT), ..COLUMNS];
    query(columns: COLUMNS) => unique(COLUMNS);
    row_selector as NODE => columns_of(NODE.source);
    project(_, COLUMNS, NEW) | aggregate(_, COLUMNS, NEW) => [..COLUMNS, ..defined(NEW)];
    join(semi | anti, LEFT, _, _) => columns_of(LEFT);
    join(_, LEFT, RIGHT, _) => [..columns_of(LEFT), ..columns_of(RIGHT)];
    window(INPUT, _, _, FUNCTIONS) => [..columns_of(INPUT), ..defined(FUNCTIONS)];
    top_per_partition(source: INPUT, column: RANK) => [..columns_of(INPUT), RANK];
    cte(body: BODY) => columns_of(BODY);
}

/// The ids of `columns_of(PLAN)`.
memo fn outputs(PLAN: rel): int_set {
    scan(columns: COLUMNS) => ids(COLUMNS);
    row_selector as NODE => outputs(NODE.source);
    join(semi | anti, LEFT, _, _) => outputs(LEFT);
    join(_, LEFT, RIGHT, _) => set_union(outputs(LEFT), outputs(RIGHT));
    _ => ids(columns_of(PLAN));
}

/// The columns that E needs to have in scope. A leaf is quicker to read than to remember.
fn reads(E: expr): int_set {
    col(id: ID) => set_of([ID]);
    literal => no_columns();
    eq(col(id: A), col(id: B)) => set_of([A, B]);
    _ => reads_below(E);
}

private memo fn reads_below(E: expr): int_set {
    strict_binary as OPERATOR => set_union(reads(OPERATOR.left), reads(OPERATOR.right));
    (and | or) as LOGIC => reads_of(LOGIC.terms);
    plain_test as TEST => set_of([id_of(TEST.operand)]);
    call(_, ARGUMENTS) | known_call(arguments: ARGUMENTS) | agg(_, ARGUMENTS, _, null)
        => reads_of(ARGUMENTS);
    exists(QUERY) | scalar(QUERY, _) => outer_columns(QUERY);
    in_query(OPERANDS, QUERY, MEMBERS)
        => set_union(reads_of(OPERANDS), beyond(QUERY, reads_of(MEMBERS)));
    _ => reads_of([PART for (col | subquery) as PART inside E]);
}

fn reads_of(EXPRESSIONS: [expr]): int_set = set_union_all([reads(E) for E in EXPRESSIONS]);

fn reads_in(DEFINITIONS: [definition]): int_set =
    set_union_all([reads(VALUE) for define(_, VALUE) in DEFINITIONS]);

fn reads_any(E: expr, COLUMNS: int_set): bool {
    col(id: ID) => set_contains(COLUMNS, ID);
    // Most terms are one of these, and are quicker to look at than to look up.
    eq(col(id: A), col(id: B)) => set_contains(COLUMNS, A) || set_contains(COLUMNS, B);
    comparison as TEST
        let col(id: ID) = TEST.left
        where TEST.right is literal
        => set_contains(COLUMNS, ID);
    _ => set_overlaps(reads(E), COLUMNS);
}

fn reads_only(E: expr, COLUMNS: int_set): bool = set_subset(reads(E), COLUMNS);

/// The columns that a subquery's plan reads from the queries around it.
memo fn outer_columns(PLAN: rel): int_set {
    scan | view | cte_scan | opaque | hinted_scan => no_columns();
    table_call(INPUT, _, ARGUMENTS, COLUMNS, ON)
        => beyond(
            INPUT,
            set_subtract(reads_of([..ARGUMENTS, ..[E for any as E in [ON]]]), ids(COLUMNS)));
    values(_, ROWS) => reads_of([..ROW for ROW in ROWS]);
    filter(INPUT, PREDICATE) => beyond(INPUT, reads(PREDICATE));
    project(INPUT, _, NEW) | aggregate(INPUT, _, NEW) | window(INPUT, _, _, NEW)
        => beyond(INPUT, reads_in(NEW));
    join(_, LEFT, RIGHT, ON) => beyond(LEFT, beyond(RIGHT, reads(ON)));
    (query | top_per_partition | order_by | limit | offset | top_n | slice) as NODE
        => outer_columns(NODE.source);
    set_operation as SET => outer_columns_of(SET.branches);
    cte(_, DEFINITION, BODY, _) => set_union(outer_columns(DEFINITION), outer_columns(BODY));
    recursive(seed: SEED, steps: STEPS) => outer_columns_of([SEED, ..STEPS]);
}

private fn outer_columns_of(BRANCHES: [set_input]): int_set =
    set_union_all([outer_columns(INPUT) for branch(INPUT, _) in BRANCHES]);

/// The outer columns of an operator that reads READ above INPUT.
private fn beyond(INPUT: rel, READ: int_set): int_set =
    set_union(outer_columns(INPUT), set_subtract(READ, outputs(INPUT)));

fn is_correlated(PLAN: rel): bool = len(outer_columns(PLAN)) > 0;

test outer_columns: filter(u(), link()) => set_of([1]);
test outer_columns: filter(t(), exists(filter(u(), link()))) => set_of([]);
test reads: in_query([col(2)], filter(u(), link()), [col(12)]) => set_of([1, 2]);

/// Every `cte_scan` in a plan, subqueries included.
memo fn cte_scans(PLAN: rel): [rel] {
    cte(_, DEFINITION, BODY, _) => [..cte_scans(DEFINITION), ..cte_scans(BODY)];
    _ => [USE for cte_scan as USE inside PLAN];
}

fn uses(BODY: rel, ID: int): [rel] = [USE for cte_scan(id: ID) as USE in cte_scans(BODY)];

/// The terms of a condition that may be tested elsewhere, where the columns BARRED are not.
fn movable(CONDITION: expr, BARRED: int_set): [expr] =
    [TERM for TERM in conjuncts(CONDITION) where !reads_any(TERM, BARRED) && is_movable(TERM)];

/// E, with each column that DEFINITIONS define replaced by its value.
fn inlined(E: expr, DEFINITIONS: [definition]): expr =
    E replacing { col as COLUMN let [.., define(COLUMN, VALUE), ..] = DEFINITIONS => VALUE; };

fn all_inlined(EXPRESSIONS: [expr], DEFINITIONS: [definition]): [expr] =
    [inlined(E, DEFINITIONS) for E in EXPRESSIONS];

/// Each mention of one of COLUMNS, repeats included.
fn mentions(EXPRESSIONS: [expr], COLUMNS: int_set): [int] =
    [ID for col(id: ID) inside EXPRESSIONS where set_contains(COLUMNS, ID)];

/// The columns whose definitions take work to evaluate.
fn costly(DEFINITIONS: [definition]): int_set = ids([C for define(C, !trivial) in DEFINITIONS]);

/// Whether READERS can inline DEFINITIONS without repeating work, or moving a call that is
/// volatile or unknown.
fn can_inline(DEFINITIONS: [definition], READERS: [expr]): bool {
    _ let USES = mentions(READERS, costly(DEFINITIONS))
        => len(set_of(USES)) == len(USES)
            && [CALL for (volatile_call | call) as CALL inside DEFINITIONS] is [];
}

/// Yields the columns of INPUT and the NEW ones.
fn extended(INPUT: rel, NEW: [definition]): rel = project(INPUT, columns_of(INPUT), NEW);

/// The empty relation with the columns of PLAN. Missing if that would drop a volatile call.
fn emptied(PLAN: rel): rel? = is_stable_plan(PLAN) ? values(columns_of(PLAN), []) : null;

/// The rows of INPUT, with NULL for each column of the ABSENT plan.
fn padded_with(INPUT: rel, ABSENT: rel): rel =
    extended(INPUT, [define(COLUMN, null_value()) for COLUMN in columns_of(ABSENT)]);

/// The columns of its source that an operator reads, if it passes no others on.
fn demands(CONSUMER: rel): int_set {
    query(columns: COLUMNS) => ids(COLUMNS);
    project(_, COLUMNS, NEW) | aggregate(_, COLUMNS, NEW) => set_union(ids(COLUMNS), reads_in(NEW));
    _ => outputs(CONSUMER);
}
