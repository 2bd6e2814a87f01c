import "imported/plan.pat";

pattern other_tree = limit(number(1), _);
pattern literal = limit(_, "ten");
pattern float_for_int = limit(_, 1.5);
pattern kind_for_int = limit(_, scan);
pattern member_for_tree = limit(inner, _);
pattern list_for_tree = limit([], _);
pattern element_for_list = and(number(1));
pattern never_null = limit(null, _);
pattern named_for_other = not(empty);
pattern repeated = limit(X, X);
pattern alternatives = limit | number;
pattern ordered_trees = join(_, A, _, _) with right < A;
pattern ordered_null = join with on < null;
pattern unbound_operand = limit with count == N;
pattern not_a_predicate = limit matching max_rows;
pattern property_of_other = number matching is_small;
