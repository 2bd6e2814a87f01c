// Cases, recursion, tail calls, memo and sharing.
import "imported/terms.pat";

fn first_case_wins(N: int): string {
    0 | 1 => "small";
    _ where N < 5 => "medium";
    _ => "large";
}
test first_case_wins: 1 => "small";
test first_case_wins: 2 => "medium";
test first_case_wins: 5 => "large";

allow(uncovered_kinds)
fn rows(PLAN: rel): int {
    values(N) => N;
}
fn rows_of(L: [rel]): [int] = [N for PLAN in L let N = rows(PLAN)];
test rows_of: [scan("t"), values(2)] => [2];

fn seven(): int = 7;
fn plus_seven(N: int): int = N + seven();
test plus_seven: 1 => 8;

fn factorial(N: int): int = N == 0 ? 1 : N * factorial(N - 1);
test factorial: 20 => 2432902008176640000;

fn greatest_divisor(A: int, B: int): int = B == 0 ? A : greatest_divisor(B, A % B);
fn divisor_of_pair(L: [int]): int = greatest_divisor(L[0], L[1]);
test divisor_of_pair: [1071, 462] => 21;

fn count_up(N: int, TOTAL: int): int {
    0 => TOTAL;
    _ => count_up(N - 1, TOTAL + N);
}
fn triangle(N: int): int = count_up(N, 0);
test triangle: 1000000 => 500000500000;

fn is_even(N: int): bool = N == 0 ? true : is_odd(N - 1, "ignored");
fn is_odd(N: int, TAG: string): bool {
    0 => false;
    _ where TAG != "" => is_even(N - 1);
    _ => false;
}
test is_even: 1000000 => true;
test is_even: 1000001 => false;

fn settles(N: int): int? = N < 0 ? null : N == 0 ? 0 : settles(N - 2);
test settles: 2000000 => 0;
test settles: 2000001 => null;

fn all_below(N: int): bool = N == 0 || N > 0 && all_below(N - 1);
test all_below: 1000000 => true;

fn doubled(L: [int], TIMES: int): [int] = TIMES == 0 ? L : doubled([..L, ..L], TIMES - 1);
fn total(L: [int], SO_FAR: int): int {
    [FIRST, ..REST] => total(REST, SO_FAR + FIRST);
    [] => SO_FAR;
}
fn total_of_ones(TIMES: int): int = total(doubled([1], TIMES), 0);
test total_of_ones: 20 => 1048576;

memo fn fibonacci(N: int): int = N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
test fibonacci: 90 => 2880067194370816120;

memo fn choose(N: int, K: int): int =
    K == 0 || K == N ? 1 : choose(N - 1, K - 1) + choose(N - 1, K);
fn central(N: int): int = choose(2 * N, N);
test central: 30 => 118264581564861424;

memo fn risky(N: int): int = 6 / N;
fn failures_are_kept(L: [int]): [int] = [Q for N in L let Q = risky(N)];
test failures_are_kept: [0, 2, 0, 2] => [3, 3];

memo fn keyed(NAME: string, L: [int], SIDE: join_kind?): string =
    SIDE == null ? NAME : len(L) > 0 && L[0] > 0 ? concat(NAME, "+") : concat(NAME, "-");
fn keys_differ(S: string): [string] =
    [keyed(S, [1], left), keyed(S, [0], left), keyed(S, [1], null), keyed("z", [1], left)];
test keys_differ: "a" => ["a+", "a-", "a", "z+"];

/// A tree of 2 to the power of DEPTH leaves, in DEPTH nodes.
fn shared(E: expr, DEPTH: int): expr = DEPTH == 0 ? E : shared(lt(E, E), DEPTH - 1);

memo fn leaves(E: expr): int {
    lt(A, B) => leaves(A) + leaves(B);
    _ => 1;
}
fn shared_leaves(DEPTH: int): int = leaves(shared(number(0), DEPTH));
test shared_leaves: 60 => 1152921504606846976;

fn shared_are_equal(DEPTH: int): bool = shared(number(0), DEPTH) == shared(number(0), DEPTH);
test shared_are_equal: 200 => true;

fn shared_replaced(DEPTH: int): bool =
    (shared(number(0), DEPTH) replacing { number(0) => number(1); }) == shared(number(1), DEPTH);
test shared_replaced: 200 => true;

fn shared_searched(DEPTH: int): [string] =
    [C for column(C) inside ge(shared(number(0), DEPTH), column("a"))];
test shared_searched: 200 => ["a"];

ruleset bump;
rule zero_to_one: number(0) => number(1);
test bump: shared(number(0), 200) => shared(number(1), 200);

fn deep(E: expr, DEPTH: int): expr = DEPTH == 0 ? E : deep(not(E), DEPTH - 1);
test bump: deep(number(0), 300000) => deep(number(1), 300000);

fn deep_searched(DEPTH: int): [int] =
    [N for number(N) inside deep(number(4), DEPTH) replacing { number(4) => number(5); }];
test deep_searched: 300000 => [5];
