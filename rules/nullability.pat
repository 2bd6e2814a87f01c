// What is known about NULL: which columns never hold it, and which conditions turn it away.
import "columns.pat";

/// The columns of which any one, by being NULL, makes E NULL.
private fn null_with(E: expr): int_set {
    col => reads(E);
    strict_binary as OPERATOR => set_union(null_with(OPERATOR.left), null_with(OPERATOR.right));
    (strict_unary | collate | between) as OPERATOR => null_with(OPERATOR.operand);
    in_list(X, [_, ..]) | like(X, text) | null_if(X, _) => null_with(X);
    known_call(arguments: ARGUMENTS, strict: true)
        => set_union_all([null_with(X) for X in ARGUMENTS]);
    _ => no_columns();
}

/// The columns that are not NULL wherever the condition holds.
memo fn rejected_by(CONDITION: expr): int_set {
    and(TERMS) => set_union_all([rejected_by(TERM) for TERM in TERMS]);
    or([FIRST, ..REST]) => rejected_by_each(REST, rejected_by(FIRST));
    is_true(X) => rejected_by(X);
    not(is_null(X)) => null_with(X);
    between(X, LOW, HIGH) => set_union_all([null_with(X), null_with(LOW), null_with(HIGH)]);
    in_query(operands: OPERANDS) => set_union_all([null_with(X) for X in OPERANDS]);
    _ => null_with(CONDITION);
}

private fn rejected_by_each(CONDITIONS: [expr], SO_FAR: int_set): int_set {
    [FIRST, ..REST]
        where len(SO_FAR) > 0
        => rejected_by_each(REST, set_intersect(SO_FAR, rejected_by(FIRST)));
    _ => SO_FAR;
}

/// Whether the condition fails for a row in which all the columns of SIDE are NULL.
fn rejects_padding(CONDITION: expr, SIDE: int_set): bool {
    and(TERMS) => some([rejects_padding(TERM, SIDE) for TERM in TERMS]);
    or(TERMS) => all([rejects_padding(TERM, SIDE) for TERM in TERMS]);
    _ => set_overlaps(rejected_by(CONDITION), SIDE);
}

test rejected_by: or([link(), lt(col(1), col(2))]) => set_of([1]);
test rejected_by: not(in_list(col(1), [])) => set_of([]);
test rejected_by: gt(coalesce([col(1), integer(9)]), col(2)) => set_of([2]);

/// Whether E has a value whenever the columns NOT_NULL have.
fn has_value(E: expr, NOT_NULL: int_set): bool {
    col(id: ID) => set_contains(NOT_NULL, ID);
    integer | real | text | blob | is_null | same | is_true | exists => true;
    (comparison | concatenate) as OPERATOR
        => has_value(OPERATOR.left, NOT_NULL) && has_value(OPERATOR.right, NOT_NULL);
    // Not for reals: infinity less infinity is NULL.
    (add | sub | mul) as OPERATOR
        => all([is_integer(X) && has_value(X, NOT_NULL) for X in [OPERATOR.left, OPERATOR.right]]);
    (strict_unary | collate) as OPERATOR => has_value(OPERATOR.operand, NOT_NULL);
    between(X, LOW, HIGH) => all([has_value(OPERAND, NOT_NULL) for OPERAND in [X, LOW, HIGH]]);
    (and | or) as LOGIC => all([has_value(TERM, NOT_NULL) for TERM in LOGIC.terms]);
    coalesce(OPERANDS) => some([has_value(X, NOT_NULL) for X in OPERANDS]);
    (case | switch) as CHOICE
        => has_value(CHOICE.otherwise, NOT_NULL)
            && all([has_value(ARM.result, NOT_NULL) for ARM in CHOICE.arms]);
    agg(function: "count") | over(function: "count" | "row_number" | "rank" | "dense_rank") => true;
    _ => false;
}

fn is_never_null(E: expr): bool = has_value(E, no_columns());

/// The outputs of a plan that are never NULL.
memo fn not_null(PLAN: rel): int_set {
    scan(constraint: null) => set_of(table_not_null(PLAN));
    scan(constraint: any as CONSTRAINT)
        => set_of([
            ..table_not_null(PLAN),
            ..[ID for ID in tuple_keys(CONSTRAINT)
               where !domain_allows_null(tuple_get(CONSTRAINT, ID))],
        ]);
    values(COLUMNS, ROWS)
        => ids(
            [COLUMNS[I]
             for I in indices(COLUMNS)
             where all([is_never_null(ROW[I]) for ROW in ROWS])]);
    filter(INPUT, CONDITION) | join(semi, INPUT, _, CONDITION)
        => set_union(not_null(INPUT), set_intersect(rejected_by(CONDITION), outputs(INPUT)));
    row_selector as NODE => not_null(NODE.source);
    project(INPUT, _, NEW) | aggregate(INPUT, _, NEW) | window(INPUT, _, _, NEW)
        => set_union(
            set_intersect(not_null(INPUT), outputs(PLAN)),
            ids([COLUMN for define(COLUMN, VALUE) in NEW where has_value(VALUE, not_null(INPUT))]));
    join(inner | cross, LEFT, RIGHT, ON)
        => set_union_all([
            not_null(LEFT),
            not_null(RIGHT),
            set_intersect(rejected_by(ON), outputs(PLAN))]);
    join(left | anti, INPUT, _, _) | join(right, _, INPUT, _) | cte(body: INPUT) => not_null(INPUT);
    top_per_partition(source: INPUT, column: RANK) => set_union(not_null(INPUT), reads(RANK));
    set_operation as SET
        => ids(
            [SET.columns[I]
             for I in indices(SET.columns)
             where all(
                 [is_among(FEED[I], not_null(INPUT)) for branch(INPUT, FEED) in SET.branches])]);
    _ => no_columns();
}

test not_null: filter(t(), odd(col(2))) => set_of([2]);
test not_null: join(left, filter(t(), odd(col(2))), keyed(), integer(1)) => set_of([2]);
test not_null: aggregate(keyed(), [], [count_as(5), define(col(6), bare(col(21)))]) => set_of([5]);

/// The outputs that an outer join pads with NULLs, seen through filters and joins.
memo fn padded(PLAN: rel): int_set {
    join(inner | cross, LEFT, RIGHT, _) => set_union(padded(LEFT), padded(RIGHT));
    join(left, LEFT, RIGHT, _) => set_union(padded(LEFT), outputs(RIGHT));
    join(semi | anti, INPUT, _, _) | filter(INPUT, _) => padded(INPUT);
    join(kind: right | full) => outputs(PLAN);
    _ => no_columns();
}

/// Whether `padded` has any column, which is quicker to tell.
fn pads(PLAN: rel): bool {
    filter(INPUT, _) => pads(INPUT);
    join => join_pads(PLAN);
    _ => false;
}

private memo fn join_pads(JOIN: rel): bool {
    join(inner | cross, LEFT, RIGHT, _) => pads(LEFT) || pads(RIGHT);
    _ => len(padded(JOIN)) > 0;
}
