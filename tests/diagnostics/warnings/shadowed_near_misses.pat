// flags: -Werror
import "imported/plan.pat";

ruleset ranges;
rule over_ten: limit(INPUT, _) with count > 10 => INPUT;
rule over_five: limit(INPUT, _) with count > 5 => INPUT;
rule under_five: limit(INPUT, _) with count < 5 => INPUT;
rule only_five_is_left: limit => values(0);
rule low_rate: sample(INPUT, _, _) with rate < 0.5 => INPUT;
rule high_rate: sample(INPUT, _, _) with rate >= 0.5 => INPUT;
rule only_nan_is_left: sample => values(0);

ruleset guards;
rule asks: filter(INPUT, _) where is_small(INPUT) => INPUT;
rule asks_the_opposite: filter(INPUT, _) where !is_small(INPUT) => INPUT;
rule where_the_extern_fails: filter => values(0);
rule tosses: union where coin() => values(0);
rule tosses_again: union where coin() => values(1);
rule same_sides: lt(X, X) => truth(false);
rule other_sides: lt => truth(true);

ruleset results;
rule may_overflow: add(number(A), number(B)) => number(A + B);
rule when_it_overflows: add(number, number) => column("huge");
rule may_be_unchanged: and as ALL => and(unique(conjuncts(ALL)));
rule when_it_is: and([X]) => X;
rule sets_count: limit(INPUT, _) => limit(INPUT, 5);
rule when_it_is_set: limit(INPUT, 5) => INPUT;
rule may_lack_an_element: union(SOURCES) => SOURCES[0];
rule when_it_does: union([]) => values(0);
rule may_lack_a_condition: join(_, L, _, ON) => filter(L, ON);
rule when_it_has_none: join(_, L, _, null) => L;

ruleset lists;
rule has_false: and([.., truth(false), ..]) => truth(false);
rule has_truth: and([.., truth, ..]) => truth(true);
rule has_no_number: and(![.., number, ..]) => number(0);
rule starts_with_column: and([column, ..]) => number(1);
rule has_two: and([.., not, .., not, ..]) => number(2);
rule has_one: and([.., not, ..]) => number(3);

ruleset priorities;
rule general: filter(INPUT, _) => INPUT;
rule specific priority 1: filter(scan, _) => values(0);
allow(shadowed) rule kept_as_a_spare: filter(values, _) => values(0);

ruleset other_tree;
rule any_expr: any as E where E is not => truth(true);
rule some_row_needs_each for (OP) in [(lt), (ge)]: OP(lt | ge, _) => truth(true);
rule a_named_pattern_stays_whole: limit(values(0), _) => values(0);
rule though_part_is_covered: limit(empty, _) => values(0);
