// Each core built-in, and where it fails.
import "imported/terms.pat";

fn lengths(S: string): [int] = [len(S), len([S, S]), len([]), len(set_of([3, 3, 4]))];
test lengths: "é\x00" => [3, 2, 0, 2];

fn extremes(L: [int]): [int] = [min(L[0], L[1]), max(L[0], L[1]), min(L), max(L), sum(L)];
test extremes: [2, 1, 9, -4] => [1, 2, -4, 9, 8];

fn float_extremes(L: [float]): [float] = [min(L[0], 1), max(L[0], L[1]), min(L), max(L), sum(L)];
test float_extremes: [2.5, 1.5, -4] => [1, 2.5, -4, 2.5, 0];

fn least_of_each(L: [[int]]): [int] = [N for M in L let N = min(M)];
test least_of_each: [[], [2, 1]] => [1];

fn sum_of_each(L: [[int]]): [int] = [N for M in L let N = sum(M)];
test sum_of_each: [[], [9223372036854775807, 1], [1, 2]] => [0, 3];

fn wrapping(N: int): [int] = [wrapping_add(N, 1), wrapping_sub(-2, N), wrapping_mul(N, 2)];
test wrapping: 9223372036854775807 => [-9223372036854775808, 9223372036854775807, -2];

fn rounded(L: [float]): [[int]] = [[LOW, HIGH] for F in L let LOW = floor(F) let HIGH = ceil(F)];
test rounded: [1.5, -1.5, 2, 1e19] => [[1, 2], [-2, -1], [2, 2]];

fn halved(N: int): float = to_float(N) / 2;
test halved: 3 => 1.5;

fn joined(S: string): [string] = [concat(S, "!"), concat("", S), lower(S)];
test joined: "AbÉ" => ["AbÉ!", "AbÉ", "abÉ"];

fn prefixes(S: string): [bool] = [starts_with(S, P) for P in ["", "a", "ab", "abc", "b"]];
test prefixes: "ab" => [true, true, true, false, false];

fn searched(L: [expr]): [bool] = [contains(L, not(number(1))), contains(L, number(1))];
test searched: [not(number(1))] => [true, false];
test searched: [] => [false, false];

fn positions(L: [string]): [int] = [I for S in ["b", "z", "a"] let I = index_of(L, S)];
test positions: ["a", "b", "a"] => [1, 0];

fn distinct(L: [expr]): [expr] = unique(L);
test distinct:
    [number(2), not(number(1)), number(2), not(number(1)), number(0)]
    => [number(2), not(number(1)), number(0)];

fn distinct_optionals(L: [int?]): [int?] = unique(L);
test distinct_optionals: [null, 0, null, 0] => [null, 0];

fn distinct_lists(L: [[string]]): [[string]] = unique(L);
test distinct_lists: [["a"], [], ["a"], ["a", "a"]] => [["a"], [], ["a", "a"]];

fn compared(L: [int]): [[int]] = [without(L, [1, 7]), common(L, [1, 3, 7]), reverse(L), indices(L)];
test compared: [3, 1, 2, 3] => [[3, 2, 3], [3, 1, 3], [3, 2, 1, 3], [0, 1, 2, 3]];
test compared: [] => [[], [], [], []];

fn sorted(L: [int]): [int] = sort(L);
test sorted: [3, -1, 2, -1] => [-1, -1, 2, 3];

fn sorted_text(L: [string]): [string] = sort(L);
test sorted_text: ["b", "ab", "", "a"] => ["", "a", "ab", "b"];

fn sorted_members(L: [join_kind]): [join_kind] = sort(L);
test sorted_members: [full, inner, right] => [inner, right, full];

fn by_length(L: [string]): [string] = sort_by(L, [len(S) for S in L]);
test by_length: ["cc", "b", "aa", "a"] => ["b", "a", "cc", "aa"];

fn by_parity(L: [int]): [[int]] = group_by(L, [N % 2 == 0 for N in L]);
test by_parity: [1, 2, 3, 4, 5] => [[1, 3, 5], [2, 4]];
test by_parity: [] => [];

fn with_two_keys(L: [[int]]): [int] =
    [len(A) + len(B) for M in L let A = sort_by(M, [1, 2]) let B = group_by(M, [1, 1])];
test with_two_keys: [[5], [5, 6]] => [3];

fn sets(L: [[int]]): [[int]] {
    [X, Y]
        let A = set_of(X)
        let B = set_of(Y)
        => [set_members(S)
            for S in [
                A,
                set_union(A, B),
                set_intersect(A, B),
                set_subtract(A, B),
                set_union_all([B, A, B])]];
    _ => [];
}
test sets:
    [[900, -5, 2, 2], [2, 3]] => [[-5, 2, 900], [-5, 2, 3, 900], [2], [-5, 900], [-5, 2, 3, 900]];

fn set_questions(S: int_set): [bool] =
    [
        set_contains(S, 2),
        set_subset(S, set_of([1, 2, 3])),
        set_overlaps(S, set_of([3, 4])),
        S == set_of([2, 1])];
test set_questions: set_of([1, 2]) => [true, true, false, true];
test set_questions: set_of([4]) => [false, false, true, false];

fn ranks(S: int_set): [int] = [R for N in [70, 8, -3] let R = set_rank(S, N)];
test ranks: set_of([70, -3, 5]) => [2, 0];

// These would take hours if the list functions were quadratic.
fn doubled(L: [int], TIMES: int): [int] = TIMES == 0 ? L : doubled([..L, ..L], TIMES - 1);
fn long_lists(TIMES: int): [int] {
    _ let L = indices(doubled([0], TIMES))
        let M = reverse(L)
        => [
            len(unique([..L, ..M])),
            len(without(L, M)),
            len(common(L, M)),
            sort(M)[0],
            len(group_by(L, M))];
}
test long_lists: 17 => [131072, 0, 131072, 0, 131072];

tree scanned {
    scanned(allowed: domain, rows: tuple_domain?);
}
fn narrowed(S: scanned): scanned =
    S { allowed: domain_intersect(S.allowed, domain_below(5, false)) };
test narrowed: scanned(domain("{[1, 9]}")) => scanned(domain("{[1, 5)}"));
