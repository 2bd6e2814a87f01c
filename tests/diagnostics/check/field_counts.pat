import "imported/plan.pat";

pattern too_many = values(1, 2, 3);
pattern none_at_all = nothing(X);
pattern too_few = limit(X);
pattern twice = limit(count: 1, count: 2);
pattern by_place_and_name = limit(X, source: Y);
pattern place_after_name = limit(source: X, 1);
rule built_with_too_many: scan(_) => values(1, 2);
rule built_with_too_few: scan as S => join(inner, S);
rule built_twice: scan(_) => values(rows: 1, rows: 2);
rule changed_twice: limit as L => L { count: 1, count: 2 };
rule too_few_arguments: limit(X, _) where within(X) => X;
rule named_arguments: limit(X, N) where within(X, n: N) => X;
pattern property_of_two = limit matching within;
