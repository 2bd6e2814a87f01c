// The order of the search, and what resumes it.
import "imported/terms.pat";

fn shortest_first(L: [int]): [[int]] {
    [..A, 0, ..B] => [A, B];
    _ => [];
}
test shortest_first: [1, 0, 2, 0, 3] => [[1], [2, 0, 3]];
test shortest_first: [0] => [[], []];
test shortest_first: [1, 2] => [];
test shortest_first: [] => [];

fn three_spreads(L: [int]): [[int]] {
    [..A, ..B, ..C] => [A, B, C];
}
test three_spreads: [1, 2] => [[], [], [1, 2]];

fn ends(L: [int]): [int] {
    [FIRST, .., LAST] => [FIRST, LAST];
    [_] => [1];
    [] => [];
}
test ends: [4, 5, 6, 7] => [4, 7];
test ends: [4, 5] => [4, 5];
test ends: [4] => [1];
test ends: [] => [];

fn first_repeat(L: [int]): int? {
    [.., X, .., X, ..] => X;
    _ => null;
}
test first_repeat: [1, 2, 3, 2, 1] => 1;
test first_repeat: [1, 2, 3, 3, 2] => 2;
test first_repeat: [1, 2, 3] => null;

fn half(L: [int]): [int]? {
    [..H, ..H] => H;
    _ => null;
}
test half: [1, 2, 1, 2] => [1, 2];
test half: [1, 2, 2, 1] => null;
test half: [] => [];

fn nested(L: [[int]]): int? {
    [.., [.., X, ..], .., [X], ..] => X;
    _ => null;
}
test nested: [[1], [2, 3], [4], [3], [2]] => 2;
test nested: [[1, 2], [3]] => null;

fn after_where(L: [int]): int? {
    [.., X, ..] where X > 2 => X;
    _ => null;
}
test after_where: [1, 5, 3] => 5;
test after_where: [1, 2] => null;

fn after_let(L: [expr]): int? {
    [.., E, ..] let number(N) = E => N;
    _ => null;
}
test after_let: [column("a"), number(2), number(3)] => 2;

fn within_let(L: [[int]]): int? {
    [.., M, ..] let [.., X, ..] = M where X < 0 => X;
    _ => null;
}
test within_let: [[1], [2, -3, -4], [-5]] => -3;

fn after_failed_clause(L: [int]): int? {
    [.., X, ..] let Q = 12 / X => Q;
    _ => null;
}
test after_failed_clause: [0, 0, 4, 6] => 3;

fn inverse(N: int): int = 12 / N;
fn after_failed_step(L: [int]): int? {
    [.., any with inverse matching Q, ..] => Q;
    _ => null;
}
test after_failed_step: [0, 6] => 2;

fn left_alternative_first(E: expr): expr {
    lt(X, _) | lt(_, X) => X;
    _ => E;
}
test left_alternative_first: lt(number(1), number(2)) => number(1);

fn later_alternative(E: expr): expr {
    lt(X, _) | lt(_, X) where X is column => X;
    _ => E;
}
test later_alternative: lt(number(1), column("a")) => column("a");
test later_alternative: lt(number(1), number(2)) unchanged;

// The field on the right changes its choice before the one on the left does.
fn left_field_first(E: expr): [int] {
    lt(and([.., number(A), ..]), and([.., number(B), ..])) where A + B == 5 => [A, B];
    _ => [];
}
test left_field_first: lt(and([number(1), number(2)]), and([number(3), number(4)])) => [1, 4];

fn as_it_is_first(E: expr): [int] {
    add(number(A), number(B)) => [A, B];
    _ => [];
}
test as_it_is_first: add(number(1), number(2)) => [1, 2];

fn then_swapped(E: expr): [int] {
    add(number(A), number(B)) where A > B => [A, B];
    _ => [];
}
test then_swapped: add(number(1), number(2)) => [2, 1];
test then_swapped: add(number(1), number(1)) => [];

fn swapped_by_name(E: expr): bool = E is add(left: column);
test swapped_by_name: add(number(1), column("a")) => true;

fn with_does_not_swap(E: expr): bool = E is (add with left matching column);
test with_does_not_swap: add(number(1), column("a")) => false;

fn capture_is_not_swapped(E: expr): expr {
    add(column, _) as SUM => SUM.left;
    _ => E;
}
test capture_is_not_swapped: add(number(1), column("a")) => number(1);

fn swapped_twice(E: expr): string {
    add(add(column(C), number(0)), column(C)) => C;
    _ => "";
}
test swapped_twice: add(column("a"), add(number(0), column("a"))) => "a";
test swapped_twice: add(column("b"), add(number(0), column("a"))) => "";

fn equality_does_not_swap(E: expr): bool = E is lt(X, X);
test equality_does_not_swap: lt(add(number(1), number(2)), add(number(2), number(1))) => false;

tree flagged {
    leaf(value: int);
    both(checked: bool, first: flagged, second: flagged) commutative;
    pair(low: int, high: int) commutative;
}
fn other_operand(F: flagged): int {
    both(true, leaf(0), leaf(N)) | pair(0, N) => N;
    _ => -1;
}
test other_operand: both(true, leaf(5), leaf(0)) => 5;
test other_operand: both(false, leaf(5), leaf(0)) => -1;
test other_operand: pair(6, 0) => 6;

// A function commits to a case once its clauses hold; a rule goes on until a result succeeds.
fn committed(L: [int]): int {
    [.., X, ..] => 12 / X;
    _ => -1;
}
fn attempt(L: [int]): int? {
    _ let N = committed(L) => N;
    _ => null;
}
test attempt: [4, 0] => 3;
test attempt: [0, 4] => null;

rule resumes: and([.., number(N), ..]) => number(12 / N);
test resumes: and([number(0), number(4)]) => number(3);
test resumes: and([number(0)]) unchanged;

rule resumes_after_no_change: and([..A, X, ..B]) => and([X, ..A, ..B]);
test resumes_after_no_change:
    and([number(1), number(1), number(2)]) => and([number(2), number(1), number(1)]);
test resumes_after_no_change: and([number(1), number(1)]) unchanged;

// Swapping is the first choice of its node, so every way through the other fields comes before it.
tree tagged {
    tag(value: int);
    sum(tags: [int], first: tagged, second: tagged) commutative;
}
fn swapped_last(T: tagged): int {
    sum([.., N, ..], tag(N), _) => N;
    _ => -1;
}
test swapped_last: sum([1, 2], tag(2), tag(1)) => 2;

// Nothing resumes these alternatives, though each has a choice of its own. C++ forbids the jump
// from the failed test before them to pass the declaration of a local.
fn holds_one(E: expr): bool = E is not(and([.., number(1), ..]) | not(number(1)));
test holds_one: not(and([number(0), number(1)])) => true;
test holds_one: not(not(number(1))) => true;
test holds_one: not(and([number(0)])) => false;
