// Each row of the table of patterns.
import "imported/terms.pat";

fn has_condition(PLAN: rel): bool = PLAN is join(on: any);
test has_condition: join(inner, scan("a"), scan("b"), truth(true)) => true;
test has_condition: join(inner, scan("a"), scan("b")) => false;

fn wildcard(PLAN: rel): bool = PLAN is join(on: _);
test wildcard: join(inner, scan("a"), scan("b"), null) => true;
test wildcard: scan("a") => false;

fn condition(PLAN: rel): [expr?] {
    join(on: ON) => [ON];
    _ => [];
}
test condition: join(inner, scan("a"), scan("b")) => [null];
test condition: join(inner, scan("a"), scan("b"), number(1)) => [number(1)];

fn lacks_condition(PLAN: rel): bool = PLAN is join(on: null);
test lacks_condition: join(inner, scan("a"), scan("b")) => true;
test lacks_condition: join(inner, scan("a"), scan("b"), number(1)) => false;

fn is_limit(PLAN: rel): bool = PLAN is limit;
test is_limit: limit(scan("t"), 1) => true;
test is_limit: offset(1, scan("t")) => false;

fn in_order(PLAN: rel): bool = PLAN is limit(scan("t"), 3);
test in_order: limit(scan("t"), 3) => true;
test in_order: limit(scan("t"), 4) => false;
test in_order: limit(scan("tt"), 3) => false;

fn by_name(PLAN: rel): bool = PLAN is join(right: values, kind: left);
test by_name: join(left, scan("t"), values(1)) => true;
test by_name: join(left, values(1), scan("t")) => false;
test by_name: join(right, scan("t"), values(1)) => false;

fn by_place_then_name(PLAN: rel): bool = PLAN is join(full, on: any);
test by_place_then_name: join(full, values(1), values(2), truth(true)) => true;
test by_place_then_name: join(inner, values(1), values(2), truth(true)) => false;

fn literal(E: expr): int {
    number(-9223372036854775808) => 1;
    number(9223372036854775807) => 2;
    real(-0.5) => 3;
    real(2) => 4;
    truth(false) => 5;
    column("") => 6;
    column("a\x00b") => 7;
    column("a") => 8;
    _ => 0;
}
test literal: number(-9223372036854775808) => 1;
test literal: number(9223372036854775807) => 2;
test literal: real(-0.5) => 3;
test literal: real(2.0) => 4;
test literal: truth(false) => 5;
test literal: truth(true) => 0;
test literal: column("") => 6;
test literal: column("a\x00b") => 7;
test literal: column("a\x00c") => 0;
test literal: column("a") => 8;

// A property is a field, or else a function of one argument.
fn count(PLAN: rel): int {
    values(N) => N;
    _ => -1;
}
fn by_field(PLAN: rel): bool = PLAN is (limit with count == 3);
test by_field: limit(values(0), 3) => true;
fn by_function(PLAN: rel): bool = PLAN is (any with count matching 3);
test by_function: values(3) => true;
test by_function: limit(values(0), 3) => false;

fn by_built_in(E: expr): bool = E is and(any with len == 2);
test by_built_in: and([number(1), number(2)]) => true;
test by_built_in: and([number(1)]) => false;

fn comparisons(PLAN: rel): [bool] =
    [
        PLAN is (values with rows == 2),
        PLAN is (values with rows != 2),
        PLAN is (values with rows < 2),
        PLAN is (values with rows <= 2),
        PLAN is (values with rows > 2),
        PLAN is (values with rows >= 2),
    ];
test comparisons: values(1) => [false, true, true, true, false, false];
test comparisons: values(2) => [true, false, false, true, false, true];
test comparisons: values(3) => [false, true, false, false, true, true];
test comparisons: scan("t") => [false, false, false, false, false, false];

fn ordered_text(E: expr): bool = E is (column with name < "m" | real with value >= 1);
test ordered_text: column("a") => true;
test ordered_text: column("m") => false;
test ordered_text: real(1.0) => true;
test ordered_text: real(0.9) => false;

fn tighter_inside(PLAN: rel): bool =
    PLAN is (limit(count: N) with source matching limit with count < N);
test tighter_inside: limit(limit(scan("t"), 1), 2) => true;
test tighter_inside: limit(limit(scan("t"), 2), 2) => false;

fn is_positive(N: int): bool = N > 0;
fn by_predicate(PLAN: rel): bool = PLAN is values(any matching is_positive);
test by_predicate: values(1) => true;
test by_predicate: values(0) => false;

// After `matching`, parentheses close a pattern, and any other chain runs on to the right.
fn open_chain(PLAN: rel): rel {
    limit with source matching project as X => X;
    _ => PLAN;
}
fn closed_chain(PLAN: rel): rel {
    limit with source matching (project) as X => X;
    _ => values(0);
}
test open_chain: limit(project(scan("t"), []), 1) => project(scan("t"), []);
test closed_chain: limit(project(scan("t"), []), 1) unchanged;

fn repeated(E: expr): bool = E is lt(X, X);
test repeated: lt(not(column("a")), not(column("a"))) => true;
test repeated: lt(not(column("a")), not(column("b"))) => false;

fn repeated_after_as(E: expr): bool = E is lt(X, not(_) as X);
test repeated_after_as: lt(not(number(1)), not(number(1))) => true;
test repeated_after_as: lt(number(1), not(number(1))) => false;

fn has_rows(PLAN: rel, N: int): bool = PLAN is values(N);
fn has_seven_rows(PLAN: rel): bool = has_rows(PLAN, 7);
test has_seven_rows: values(7) => true;
test has_seven_rows: values(8) => false;

fn either(PLAN: rel): int {
    limit(_, N) | offset(N, _) | values(N) => N;
    _ => -1;
}
test either: limit(scan("t"), 1) => 1;
test either: offset(2, scan("t")) => 2;
test either: values(3) => 3;
test either: scan("t") => -1;

fn negated(PLAN: rel): bool = PLAN is limit(!(scan | values(0)), !0);
test negated: limit(values(1), 1) => true;
test negated: limit(values(0), 1) => false;
test negated: limit(scan("t"), 1) => false;
test negated: limit(values(1), 0) => false;

fn differs(E: expr): bool = E is lt(X, !X);
test differs: lt(number(1), number(2)) => true;
test differs: lt(number(1), number(1)) => false;

fn no_twins(E: expr): bool = E is not(!lt(X, X));
test no_twins: not(lt(number(1), number(2))) => true;
test no_twins: not(lt(number(1), number(1))) => false;

fn doubly_negated(E: expr): bool = E is !!number;
test doubly_negated: number(1) => true;
test doubly_negated: truth(true) => false;

// A named pattern's captures are its own.
pattern twins = lt(X, X);
fn private(E: expr): expr {
    ge(X, twins) => X;
    _ => E;
}
test private: ge(number(1), lt(number(2), number(2))) => number(1);
test private: ge(number(1), lt(number(1), number(2))) unchanged;

pattern constant = number | add(constant, constant);
fn is_constant(E: expr): bool = E is constant;
test is_constant: add(number(1), add(number(2), number(3))) => true;
test is_constant: add(number(1), add(number(2), column("a"))) => false;

pattern even = column | not(odd);
pattern odd = not(even);
fn is_even(E: expr): bool = E is even;
test is_even: not(not(column("a"))) => true;
test is_even: not(not(not(column("a")))) => false;

pattern outer = left | right | full;
pattern small = 0 | 1 | 2;
pattern all_numbers = [] | [number, ..];
fn of_other_types(PLAN: rel): bool =
    PLAN is (join(kind: outer) | limit(_, small) | project(_, all_numbers));
test of_other_types: join(full, values(0), values(0)) => true;
test of_other_types: join(inner, values(0), values(0)) => false;
test of_other_types: limit(values(0), 2) => true;
test of_other_types: limit(values(0), 3) => false;
test of_other_types: project(values(0), [number(1)]) => true;
test of_other_types: project(values(0), [column("a")]) => false;
