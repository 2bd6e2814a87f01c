import "imported/plan.pat";

fn kind_as_type(PLAN: limit): int = 1;
pattern function_as_pattern = limit(is_small, _);
pattern property_as_pattern = limit(max_rows, _);
pattern function_as_kind = limit(max_rows(X), _);
pattern pattern_with_fields = limit(empty(X), _);
pattern type_as_pattern = limit(rel, _);
pattern kind_as_predicate = limit matching scan;
rule pattern_as_function: limit(X, _) where empty(X) => X;
rule pattern_as_value: limit(_, 0) => empty;
rule kind_as_value: not(_) => nothing;
rule function_as_value: limit(X, _) => limit(X, fresh);
rule capture_as_kind: not(OP(A, B)) => A;
rule function_as_field: limit as L where L.max_rows == 1 => L.source;
test empty: values(0) unchanged;
