import "imported/plan.pat";

rule negated: limit(!values(N), _) => values(N);
rule tested: limit(X, _) where X is values(N) => values(N);
rule looped: and(L) where len([X for X in L]) > 0 => X;
pattern named = limit(INPUT, _);
rule from_named_pattern: named => INPUT;
