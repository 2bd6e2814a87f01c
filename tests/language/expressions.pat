// Operators, lists, and the failures that they can have.
import "imported/terms.pat";

fn precedence(N: int): [int] =
    [2 + 3 * N, (2 + 3) * N, 20 - N - 1, 100 / N / 2, -N * 2, 2 * N % 5, N - 1];
test precedence: 4 => [14, 20, 15, 12, -8, 3, 3];

fn logic(N: int): [bool] = [true || false && false, !false && false, N < 5 == true, 1 + N >= 5];
test logic: 4 => [true, false, true, true];

fn sign(N: int): int = N < 0 ? -1 : N == 0 ? 0 : 1;
test sign: -7 => -1;
test sign: 0 => 0;
test sign: 7 => 1;

/// The sum, difference, product, quotient and remainder, each missing if it fails.
fn arithmetic(L: [int]): [[int]] {
    [A, B]
        => [
            [R for _ in [0] let R = A + B],
            [R for _ in [0] let R = A - B],
            [R for _ in [0] let R = A * B],
            [R for _ in [0] let R = A / B],
            [R for _ in [0] let R = A % B],
        ];
    _ => [];
}
test arithmetic: [7, 2] => [[9], [5], [14], [3], [1]];
test arithmetic: [-7, 2] => [[-5], [-9], [-14], [-3], [-1]];
test arithmetic: [7, 0] => [[7], [7], [0], [], []];
test arithmetic:
    [9223372036854775807, 2] => [[], [9223372036854775805], [], [4611686018427387903], [1]];
test arithmetic:
    [-9223372036854775808, 1]
    => [[-9223372036854775807], [], [-9223372036854775808], [-9223372036854775808], [0]];

fn quotients(L: [int]): [int] = [Q for N in L let Q = N / -1];
test quotients: [-9223372036854775808, 5] => [-5];

fn negations(L: [int]): [int] = [M for N in L let M = -N];
test negations: [-9223372036854775808, 9223372036854775807] => [-9223372036854775807];

fn floats(F: float): [float] = [F + 1, F - 0.25, 2 * F, F / 4, -F];
test floats: 1.5 => [2.5, 1.25, 3, 0.375, -1.5];

fn reciprocals(L: [float]): [float] = [R for F in L let R = 1 / F];
test reciprocals: [2.0, 0.0, 4.0] => [0.5, 0.25];

fn text_order(L: [string]): [bool] = [L[0] < L[1], L[0] <= L[1], L[0] == L[1], L[0] > L[1]];
test text_order: ["a", "ab"] => [true, true, false, false];
test text_order: ["\xff", "z"] => [false, false, false, true];
test text_order: ["a\x00", "a\x00"] => [false, true, true, false];

fn is_equal(L: [[expr]]): bool = L[0] == L[1];
test is_equal: [[not(number(1))], [not(number(1))]] => true;
test is_equal: [[not(number(1))], [not(number(2))]] => false;
test is_equal: [[], [number(1)]] => false;

// What is not evaluated cannot fail.
fn short_circuits(N: int): [bool] =
    [N == 0 || 1 / N == 1, N != 0 && 1 / N == 1, N == 0 ? true : 1 / N == 1];
test short_circuits: 0 => [true, false, true];

// A failure is not false: it passes through `!`, `||`, lists and calls, up to the clause.
fn inverse(N: int): int = 1 / N;
fn spreads(N: int): string {
    _ where !(inverse(N) == 5) && N == 0 => "not";
    _ where len([inverse(N)]) == 1 || true => "list";
    _ where inverse(N) is _ => "is";
    _ => "failed";
}
test spreads: 0 => "failed";
test spreads: 1 => "list";

// A failure in a step ends that step, so `is` and `!` see only that it did not match.
fn failed_step(N: int): [bool] = [N is (any with inverse == 1), N is !(any with inverse == 1)];
test failed_step: 0 => [false, true];

fn elements(L: [int]): [string] = [S for I in L let S = ["a", "b"][I]];
test elements: [1, 2, -1, 0, 9223372036854775807] => ["b", "a"];

fn built(L: [int]): [int] = [0, ..L, ..[], 9, ..L];
test built: [1, 2] => [0, 1, 2, 9, 1, 2];
test built: [] => [0, 9];

// A spread capture is a view, so building on it must leave the list it looks at alone.
fn views(L: [int]): [[int]] {
    [..FRONT, _] => [[..FRONT, 8], [..FRONT, 9], L];
    _ => [];
}
test views: [1, 2, 3] => [[1, 2, 8], [1, 2, 9], [1, 2, 3]];

fn copied(PLAN: rel): [rel] {
    join as J => [J { left: J.right, right: J.left }, J];
    _ => [];
}
test copied:
    join(inner, values(1), values(2))
    => [join(inner, values(2), values(1)), join(inner, values(1), values(2))];

tree settings {
    settings(
        size: int = -3,
        ratio: float = 1,
        name: string = "x",
        kind: join_kind = full,
        strict: bool = true,
        cap: int? = 5,
        note: string?);
}
fn configured(N: int): [settings] = [settings(), settings(N, cap: null, name: "y")];
test configured:
    1
    => [settings(-3, 1.0, "x", full, true, 5, null), settings(1, 1.0, "y", full, true, null, null)];
