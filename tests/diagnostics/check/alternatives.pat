import "imported/plan.pat";

rule missing: limit(X, _) | scan(_) => X;
rule extra: scan(_) | limit(X, _) | filter(X, _) => X;
rule other_type: limit(_, X) | filter(_, X) => values(X);
rule after_an_error: limt(X, _) | filter(X, _) => X;
rule negated: limit(!values(N), _) | scan(_) => values(N);
