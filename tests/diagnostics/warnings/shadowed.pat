import "imported/plan.pat";

ruleset ranges;
rule over_five: limit(INPUT, _) with count > 5 => INPUT;
rule over_ten: limit(INPUT, _) with count > 10 => INPUT;
rule low_guard: limit(INPUT, N) where N <= 0 || N == 3 => INPUT;
rule gaps: limit(INPUT, 1 | 2 | 4 | 5) => INPUT;
rule any_limit: limit => values(0);

ruleset kinds;
rule specific: filter(scan("t"), _) => values(0);
rule general priority 1: filter(INPUT, _) => INPUT;
rule outer: join(left | right | full, L, _, _) => L;
rule inner_with: join(inner, L, _, any) => L;
rule inner_without: join(inner, L, _, null) => L;
rule any_join: join(right: R) => R;

ruleset guards;
rule asks: filter(INPUT, _) where is_small(INPUT) => INPUT;
rule asks_again: filter(any matching is_small, truth) => values(0);
rule folds: add(number(A), number(B)) => number(A + B);
rule folds_again: add(number(A), number(B)) => number(A + B);
rule less: lt(number(A), number(B)) where A < B => truth(true);
rule not_less: lt(number(A), number(B)) where A >= B => truth(false);
rule compares: lt(number, number) => column("c");

ruleset shapes;
rule add_zero: add(X, number(0)) => X;
rule zero_add: add(number(0), X) => X;
rule has_truth: and([.., truth(_), ..]) => truth(false);
rule has_false: and([.., truth(false), ..]) => number(0);
rule ends_false: and([_, truth(false)]) => number(0);
rule not_scan: filter(!scan as INPUT, _) => INPUT;
rule of_empty: filter(empty, _) => values(0);
rule same_sides: lt(X, X) => truth(false);
rule same_columns: lt(column as X, X) => X;

ruleset alternatives;
rule drops_lt: not(lt) => truth(true);
rule drops_both: not(lt | ge) => truth(false);
rule repeats: limit(INPUT, _) with count matching (any matching is_even | 7 | 7) => INPUT;
rule nested: filter(values(_) | limit(scan | scan("t"), _), _) => values(1);

ruleset tables;
rule first for (OP) in [(lt), (ge), (lt)]: not(OP(A, _)) => A;
rule second for (OP) in [(lt), (ge)]: not(OP(_, B)) => B;
rule third for (OP) in [(add), (ge)]: not(OP(_, B)) => B;

ruleset early;
rule all_samples: sample(INPUT, _, _) => INPUT;
ruleset late;
rule rare_samples: sample(INPUT, _, _) with rate < 0.5 => INPUT;
ruleset joined = early, late;

fn is_even(N: int): bool = N % 2 == 0;

/// A case is taken even if its result fails.
fn rows(PLAN: rel): int {
    values(N) => N + 1;
    values(0) => 0;
    _ => 1;
    scan => 2;
}
