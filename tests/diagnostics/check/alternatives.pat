import "imported/plan.pat";

rule missing: limit(X, _) | scan(_) => X;
rule extra: scan(_) | limit(X, _) | filter(X, _) => X;
rule other_type: limit(_, X) | filter(_, X) => values(X);
