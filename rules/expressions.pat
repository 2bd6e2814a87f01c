// The words in which rules speak of expressions: families of kinds, conjunctions, and what
// may be dropped, moved or copied.
import "plan.pat";

pattern literal = null_value | integer | real | text | blob;

/// Costs nothing to evaluate, so it may be repeated.
pattern trivial = col | literal | parameter | collate(col | literal | parameter, _);

pattern comparison = eq | ne | lt | le | gt | ge;

pattern compared(LEFT, RIGHT) = (comparison with left matching LEFT) with right matching RIGHT;

/// The operators that are NULL whenever an operand is.
pattern strict_binary =
    comparison | add | sub | mul | div | mod | bit_and | bit_or | shift_left | shift_right
    | concatenate;

pattern strict_unary = negate | bit_not | not | cast | coerce;

pattern subquery = exists | scalar | in_query;

/// Tests of a column by constants, which are so common that they are spared a search.
pattern plain_test =
    between(col, literal, literal) | like(col, text) | in_list(col, ![.., !literal, ..]);

pattern true_literal = integer with value != 0;

fn all(FACTS: [bool]): bool = !contains(FACTS, false);

fn some(FACTS: [bool]): bool = contains(FACTS, true);

fn truth(FACT: bool): expr = integer(FACT ? 1 : 0);

fn is_boolean(E: expr): bool = type_of(E) is (booleans | nulls);

fn is_integer(E: expr): bool = type_of(E) is (booleans | integers);

fn is_number(E: expr): bool = is_numeric(type_of(E));

/// Whether N and its neighbours are exact as reals, so that rounding never carries a value past N.
fn is_small(N: int): bool = -9007199254740992 < N && N < 9007199254740992;

/// The value of a numeric literal, if a real holds it exactly.
fn as_real(E: expr): float? {
    real(X) => X;
    integer(N) where is_small(N) => to_float(N);
    _ => null;
}

/// Whether values of a column that group together are the same in every way. Not so for 1 and 1.0,
/// nor for 'a' and 'A' under `nocase`: an expression could tell those apart.
fn is_exact(COLUMN: expr): bool = COLUMN is col(_, !inexact_type, binary);

pattern inexact_type = numbers | loose_numbers | anything;

/// One value of a `loose_integers` column has two forms: the lowest integer may also be a real. So
/// a term is sure to treat equal values alike only if it does nothing but compare such columns.
fn treats_equals_alike(TERM: expr): bool {
    col => true;
    (comparison | same) as TEST
        => treats_equals_alike(TEST.left) && treats_equals_alike(TEST.right);
    (and | or) as LOGIC => all([treats_equals_alike(T) for T in LOGIC.terms]);
    not(X)
    | is_null(X)
    | is_true(X)
    | between(X, literal, literal)
    | in_list(X, ![.., !literal, ..])
        => treats_equals_alike(X);
    _ => [COLUMN for col(type: loose_integers) as COLUMN inside TERM] is [];
}

/// An operand of a comparison, fit to stand elsewhere.
fn uncollated(E: expr): expr {
    collate(OPERAND, _) => OPERAND;
    _ => E;
}

/// The conditions that must all hold for E to hold.
fn conjuncts(E: expr): [expr] {
    and(TERMS) => TERMS;
    integer(1) => [];
    _ => [E];
}

/// A condition that holds when all the terms do. As a value it need not be a boolean.
fn conjunction(TERMS: [expr]): expr {
    [] => integer(1);
    [ONLY] => ONLY;
    _ => and(TERMS);
}

/// A condition that holds when one of the terms does.
fn disjunction(TERMS: [expr]): expr {
    [] => integer(0);
    [ONLY] => ONLY;
    _ => or(TERMS);
}

fn filtered(PLAN: rel, TERMS: [expr]): rel = TERMS is [] ? PLAN : filter(PLAN, conjunction(TERMS));

pattern raising_call = call | known_call(may_raise: true);

/// Operators that may never run out of rows.
pattern endless = recursive | opaque;

/// A sum of integers raises an error when it overflows. A sum of reals does not.
pattern overflowing_sum =
    (agg | over)
        with function == "sum"
        with arguments matching [!(_ with type_of matching (nulls | reals | loose_reals))];

pattern unknown_aggregate =
    (agg | over)
        with function matching !("count" | "sum" | "total" | "avg" | "min" | "max" | "group_concat"
                                 | "row_number" | "rank" | "dense_rank" | "percent_rank"
                                 | "cume_dist" | "lag" | "lead" | "first_value" | "last_value");

/// A node that may raise an error or never end, whatever its operands do.
private pattern failing =
    raising_call
    | overflowing_sum
    | unknown_aggregate
    | subquery with query matching (_ matching has_failing_operator);

private fn has_failing_operator(PLAN: rel): bool =
    !([NODE for (endless | table_call | slice) as NODE inside PLAN] is []);

fn may_be_endless(PLAN: rel): bool = !([NODE for endless as NODE inside PLAN] is []);

/// Whether E may raise an error or never end. It must then not be evaluated for more rows, nor
/// before a term that stood ahead of it.
fn may_fail(E: expr): bool = !([FOUND for failing as FOUND inside E] is []);

fn plan_may_fail(PLAN: rel): bool =
    !([FOUND for failing as FOUND inside PLAN] is []) || has_failing_operator(PLAN);

/// Whether E has no volatile call, at any depth. Only such an expression is dropped.
fn is_stable(E: expr): bool = [CALL for volatile_call as CALL inside E] is [];

fn are_stable(EXPRESSIONS: [expr]): bool = !(EXPRESSIONS is [.., !(_ matching is_stable), ..]);

fn is_stable_plan(PLAN: rel): bool =
    [CALL for volatile_call as CALL inside PLAN] is []
    && [PART for opaque as PART inside PLAN] is [];

/// Whether E is stable and cannot fail. Only such an expression is evaluated for other rows.
fn is_movable(E: expr): bool = [FOUND for (volatile_call | failing) as FOUND inside E] is [];

/// Whether E is movable and has no subquery. Only such an expression is copied.
fn is_copyable(E: expr): bool =
    [FOUND for (volatile_call | raising_call | subquery) as FOUND inside E] is [];

fn are_copyable(EXPRESSIONS: [expr]): bool = !(EXPRESSIONS is [.., !(_ matching is_copyable), ..]);

/// The outermost subqueries in E.
fn subqueries(E: expr): [expr] = [FOUND for subquery as FOUND inside E];

test is_stable: exists(values([col(1)], [[integer(4)]])) => true;
test is_stable: exists(values([col(1)], [[volatile_call("random", [])]])) => false;
test may_fail: call("length", [col(1)]) => true;
test may_fail: known_call("length", [col(1)]) => false;
test may_fail: known_call("length", [known_call("abs", [col(1)], may_raise: true)]) => true;
test may_fail: agg("sum", [col(1, loose_integers)]) => true;
test may_fail: agg("sum", [col(1, loose_reals)]) => false;
test may_fail: agg("median", [col(1)]) => true;
test may_fail: exists(opaque("SELECT 1", [])) => true;
test is_copyable: not(exists(values([], []))) => false;
test is_exact: col(1, texts) => true;
test is_exact: col(1, texts, nocase) => false;
test is_exact: col(1, numbers) => false;
