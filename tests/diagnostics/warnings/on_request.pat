// flags: -Wall
import "imported/plan.pat";

ruleset simplify;
rule over_values: limit(values(N), _) => values(N);
rule large: limit(INPUT, _) with count > 100 => INPUT;
rule has_false: and([.., truth(false), ..]) => truth(false);
rule has_number: and([.., number, ..]) => number(0);
rule same_sides: lt(X, X) => truth(false);
rule literal_left: lt(A, _) where is_literal(A) => A;

// Near misses.
rule small: limit(scan as INPUT, _) with count <= 100 => INPUT;
rule ranked priority 1: limit(values(0), _) => values(0);
allow(overlap, untested_rule) rule either_is_fine: and([X, ..]) => X;

test over_values: limit(values(1), 2) => values(1);
test large: limit(scan("t"), 101) => scan("t");
test has_false: and([]) unchanged;
test has_number: and([]) unchanged;
test same_sides: truth(true) unchanged;
test small: values(0) unchanged;
test ranked: values(0) unchanged;
