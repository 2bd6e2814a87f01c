import "imported/plan.pat";

ruleset swaps;
rule swap: lt(A, B) => lt(B, A);
rule commute: add(A, B) => add(A, B);
rule swap_sides: join(inner, L, R, ON) => join(inner, R, L, ON);
rule swap_terms: and([A, B]) => and([B, A]);

ruleset undoing;
rule to_ge: lt(A, B) => ge(B, A);
rule to_lt: ge(A, B) => lt(B, A);
rule push: filter(limit(INPUT, N), P) => limit(filter(INPUT, P), N);
rule pull: limit(filter(INPUT, P), N) => filter(limit(INPUT, N), P);

ruleset growing;
rule wraps: scan as TABLE => limit(TABLE, 1);
rule deepens: not(X) => not(and([X]));

ruleset badly_guarded;
rule both_literals: lt(A, B) where is_literal(A) && B is number => lt(B, A);

ruleset from_the_top top_down;
rule toggle: truth(B) => truth(!B);
