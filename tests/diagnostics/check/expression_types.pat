import "imported/plan.pat";

rule other_tree: limit(_, N) => number(N);
rule argument: limit(X, N) => limit(N, X);
rule condition: limit(X, N) where N => X;
rule optional_condition: join(_, L, _, ON) where ON => L;
rule null_for_int: limit(X, _) => limit(X, null);
rule int_for_float: limit(X, N) => sample(X, N);
rule float_for_int: sample(X, F) => limit(X, F);
rule element_for_list: not(X) => and(X);
rule list_for_element: not(X) => not([X]);
rule empty_list_for_element: not(_) => not([]);
rule first_element: not(X) => and([1, X, X]);
rule spread_element: not(X) => and([..X]);
rule branch: limit(X, N) => N > 0 ? N : X;
rule indexed_tree: not(X) => X[0];
rule index: and(L) => L["first"];
rule field_of_int: limit(X, N) => N.source;
fn optional_lists(L: [int]?): [int?]? = L;
