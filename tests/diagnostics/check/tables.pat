import "imported/plan.pat";

rule misspelt for (OP) in [(lt), (ad)]: OP(A, B) where A == B => OP(B, A);
rule misspelt_and_unused for (OP, UNUSED) in [(lt, iner)]: OP(A, _) => A;
rule every_row for (OP) in [(lt), (add)]: OP(A, B) => OP(A, MISSING);
rule worded_differently for (OP) in [(lt), (add)]: OP(operand: A) => A;
rule one_row for (OP) in [(lt), (not), (add)]: OP(A, B) => add(A, B);
rule short_row for (OP, INVERSE) in [(lt, add), (add)]: OP(A, B) => INVERSE(A, B);
rule column_twice for (OP, OP) in [(lt, add)]: OP(A, _) => A;
rule literal_as_kind for (OP) in [(1)]: not(OP(A)) => A;
rule literal_type for (N) in [(1), ("two")]: limit(X, N) => X;
rule bound_column for (OP) in [(lt)]: not(any as OP) => nothing();
rule two_trees for (K) in [(scan), (column)]: K(NAME) => K(lower(NAME));
rule no_rows for (OP) in []: OP(A, _) => A;
