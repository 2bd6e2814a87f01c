import "imported/plan.pat";

rule unproved: limit(X, _) => X.source;
rule on_no_kind: limit(X, _) => X.sorce;
rule one_side_lacks: (limit | scan) as X => X.source;
rule both_lack: (limit | scan) as X => X.predicate;
rule differing: (limit | sample) as X where X.count > 0 => X.source;
rule joined: filter(limit as X, _) | project(scan as X, _) => X { count: 1 };
rule under_or: limit(X, _) where X is limit || X.count > 0 => X;
pattern unproved_property = limit(any with source matching scan, _);
