// Errors, which end a whole call, and what a host can count. errors_test.c drives this.
tree expr {
    number(value: int);
    negate(operand: expr);
    pair(left: expr, right: expr);
}

/// Reports an error for 13, fails for 0, and otherwise gives N. The host counts the calls.
extern fn risky(N: int): int;

allow(unused_function)
fn under_not(N: int): bool = N is !(any with risky == 1);
allow(unused_function)
fn under_is(N: int): bool = N is (any with risky == 1);
allow(unused_function)
fn with_fallback(N: int): bool {
    _ where risky(N) == 1 => true;
    _ => false;
}
allow(unused_function)
fn in_comprehension(N: int): bool = len([M for M in [1, N, 1] where risky(M) == 1]) == 3;
allow(unused_function)
fn in_search(N: int): bool =
    (pair(number(N), number(1)) replacing { number(M) where risky(M) == 1 => number(2); }) is pair(
        number(2),
        _);

memo fn remembered(N: int): bool = risky(N) == 1;
allow(unused_function)
memo fn asked_twice(N: int): bool = len([M for M in [N, N] where remembered(M)]) == 2;

fn depth(N: int): int = N == 0 ? 0 : 1 + depth(N - 1);
allow(unused_function)
fn too_deep(N: int): bool = N is !(any with depth == 0);

// Only the `memo fn` of this cycle watches the stack.
memo fn remembered_depth(N: int): int = N == 0 ? 0 : 1 + plain_depth(N);
fn plain_depth(N: int): int = 1 + remembered_depth(N - 1);
allow(unused_function)
fn too_deep_by_memo(N: int): bool = plain_depth(N) > 0;

fn spin(N: int): bool = spin(N);
allow(unused_function)
fn endless(N: int): bool {
    _ where spin(N) => true;
    _ => false;
}

ruleset guarded;
rule guard: number(N) where risky(N) == 1 => number(2);
rule fallback: number(13) => number(0);

ruleset looping;
allow(loop)
rule flip: pair(A, B) => pair(B, A);
