// Optionals: how they match, compare and convert.
import "imported/terms.pat";

tree slot {
    slot(value: int?, label: string?, items: [int]?, side: join_kind?);
}

fn literal(S: slot): int {
    slot(value: 0) => 1;
    slot(label: "a") => 2;
    slot(items: [_]) => 3;
    slot(side: left) => 4;
    slot(null, null, null, null) => 5;
    _ => 0;
}
test literal: slot(0) => 1;
test literal: slot(label: "a") => 2;
test literal: slot(items: [7]) => 3;
test literal: slot(side: left) => 4;
test literal: slot() => 5;
test literal: slot(1, "", [], inner) => 0;

fn compared(S: slot): [bool] =
    [
        S is (slot with value == 1),
        S is (slot with value != 1),
        S is (slot with value < 2),
        S is (slot with value == null),
        S is (slot with value != null),
        S is slot(value: !1),
    ];
test compared: slot(1) => [true, false, true, false, true, false];
test compared: slot(2) => [false, true, false, false, true, true];
test compared: slot() => [false, true, false, true, false, true];

fn equalities(L: [int?]): [bool] = [L[0] == L[1], L[0] != L[1], L[0] == 1, null != L[1]];
test equalities: [1, 1] => [true, false, true, true];
test equalities: [null, null] => [true, false, false, false];
test equalities: [1, null] => [false, true, true, false];
test equalities: [null, 0] => [false, true, false, true];

fn repeated(L: [int?]): bool = L is [X, X];
test repeated: [null, null] => true;
test repeated: [null, 0] => false;

// A capture of an optional, repeated where the value is plain, and the other way round.
fn optional_then_plain(S: slot): bool = S is slot(value: X, items: [X]);
test optional_then_plain: slot(value: 1, items: [1]) => true;
test optional_then_plain: slot(items: [0]) => false;

fn plain_then_optional(S: slot): bool = S is slot(items: [X], value: X);
test plain_then_optional: slot(value: 1, items: [1]) => true;
test plain_then_optional: slot(items: [0]) => false;

fn itself(N: int): int = N;
fn unlike_optional(S: slot): bool = S is slot(value: X, items: [any with itself != X]);
test unlike_optional: slot(value: 1, items: [1]) => false;
test unlike_optional: slot(value: 2, items: [1]) => true;
test unlike_optional: slot(items: [0]) => true;

// A missing value where one is needed is a failure.
fn successor(N: int?): int {
    _ let NEXT = N + 1 => NEXT;
    _ => -1;
}
test successor: 1 => 2;
test successor: null => -1;

fn ordered(N: int?): string {
    _ where N < 5 => "low";
    _ where !(N < 5) => "high";
    _ => "missing";
}
test ordered: 1 => "low";
test ordered: 9 => "high";
test ordered: null => "missing";

rule condition_as_filter: join(inner, L, _, ON) => filter(L, ON);
test condition_as_filter:
    join(inner, values(1), values(2), truth(true)) => filter(values(1), truth(true));
test condition_as_filter: join(inner, values(1), values(2)) unchanged;

fn maybe_true(N: int): bool? = N == 0 ? null : N > 0;
fn by_optional_predicate(L: [int]): [int] = [N for any matching maybe_true as N in L];
test by_optional_predicate: [-1, 0, 1] => [1];

fn is_missing(N: int?): bool = N == null;
fn predicate_of_optional(L: [int?]): int = len([1 for _ matching is_missing in L]);
test predicate_of_optional: [null, 1, null] => 2;

fn present(L: [int?]): [int] = [N for any as N in L];
test present: [1, null, 3] => [1, 3];

fn not_null(L: [int?]): [int] = [N for !null as N in L];
test not_null: [null, 2] => [2];

fn widened(L: [int]): [int?] = L;
test widened: [1, 2] => [1, 2];

fn all_present(L: [int?]): [int] = L;
fn all_present_or_none(L: [int?]): [int] {
    _ let M = all_present(L) => M;
    _ => [];
}
test all_present_or_none: [1, 2] => [1, 2];
test all_present_or_none: [1, null] => [];

fn positive(N: int): int = N > 0 ? N : null;
fn positives(L: [int]): [int] = [P for N in L let P = positive(N)];
test positives: [1, -1, 2] => [1, 2];

// A capture that one alternative binds to an optional is optional in all.
fn shared(PLAN: rel): [expr?] {
    filter(_, P) | join(on: P) => [P];
    _ => [];
}
test shared: filter(scan("t"), truth(true)) => [truth(true)];
test shared: join(inner, scan("t"), scan("u")) => [null];

fn shared_the_other_way(PLAN: rel): [expr?] {
    join(on: P) | filter(_, P) => [P];
    _ => [];
}
test shared_the_other_way: filter(scan("t"), truth(true)) => [truth(true)];

fn shared_and_repeated(S: slot): [int?] {
    slot(items: [X, X]) | slot(value: X) => [X];
}
test shared_and_repeated: slot(items: [3, 3]) => [3];
test shared_and_repeated: slot(items: [3, 4]) => [null];

pattern trivial = null | truth(true);
fn is_trivial(PLAN: rel): bool = PLAN is (join(on: trivial) | filter(_, trivial));
test is_trivial: join(inner, values(1), values(1)) => true;
test is_trivial: join(inner, values(1), values(1), truth(false)) => false;
test is_trivial: filter(values(1), truth(true)) => true;
test is_trivial: filter(values(1), truth(false)) => false;

fn cleared(PLAN: rel): rel {
    join as J => J { on: null };
    _ => PLAN;
}
test cleared: join(inner, values(1), values(2), truth(true)) => join(inner, values(1), values(2));

fn if_positive(N: int): int? = N > 0 ? N : null;
test if_positive: 1 unchanged;

fn real_condition(PLAN: rel): expr {
    join(on: !(null | truth) as ON) => ON;
    _ => truth(true);
}
test real_condition: join(inner, values(1), values(1), column("a")) => column("a");
test real_condition: join(inner, values(1), values(1), truth(false)) => truth(true);
test real_condition: join(inner, values(1), values(1)) => truth(true);

fn typed_by_pattern(N: int): [bool] =
    [null is (null | scan), [] is [scan], len([T for scan(T) in []]) == N];
test typed_by_pattern: 0 => [true, false, true];
