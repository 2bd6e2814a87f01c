// When a rule fires, and the order in which a ruleset tries its rules.
import "imported/terms.pat";

rule at_the_root_only: not(not(X)) => X;
test at_the_root_only: not(not(not(not(number(1))))) => not(not(number(1)));
test at_the_root_only: and([not(not(number(1)))]) unchanged;

ruleset in_order;
rule first: number(0) => column("first");
rule second: number(0 | 1) => column("second");
rule no_change: number(2) => number(2);
rule fails: number(2 as N) => number(N / (N - 2));
rule after_declining: number(2) => column("third");
test in_order:
    and([number(0), number(1), number(2), number(3)])
    => and([column("first"), column("second"), column("third"), number(3)]);

ruleset by_priority;
rule low priority -1: number(N) where N < 3 => column("low");
rule normal: number(0 | 1) => column("normal");
rule high priority 5: number(1) => column("high");
test by_priority:
    and([number(0), number(1), number(2)])
    => and([column("normal"), column("high"), column("low")]);

ruleset one_way = in_order, by_priority;
ruleset other_way = by_priority, in_order, by_priority;
test one_way:
    and([number(0), number(1), number(2)])
    => and([column("first"), column("high"), column("third")]);
test other_way: number(0) => column("normal");

ruleset single_rules = second, first;
test single_rules: number(0) => column("second");

ruleset nothing;
test nothing: number(0) unchanged;

ruleset children_first;
rule parent: not(number) => column("parent");
rule child: number(0) => column("child");
test children_first: not(number(0)) => not(column("child"));
test children_first: not(number(1)) => column("parent");

ruleset parents_first top_down = children_first;
test parents_first: not(number(0)) => column("parent");
test parents_first: lt(number(0), not(number(0))) => lt(column("child"), column("parent"));

ruleset unfolding;
rule count_down: number(N) where N > 0 => not(number(N - 1));
rule scan_rows: scan(T) => filter(values(0), number(len(T)));
test unfolding: number(3) => not(not(not(number(0))));
test unfolding:
    exists(join(inner, scan("t"), union([scan("")]), number(1)))
    => exists(
        join(
            inner,
            filter(values(0), not(number(0))),
            union([filter(values(0), number(0))]),
            not(number(0))));

ruleset one_pass once = unfolding;
test one_pass: lt(number(3), number(1)) => lt(not(number(2)), not(number(0)));

ruleset up;
rule promote: number(N) where N < 5 => real(to_float(N + 1));
ruleset down;
rule demote: real(F) => number(floor(F));
ruleset in_phases = up then down;
test in_phases: lt(number(0), real(7.5)) => lt(number(1), number(7));

ruleset until_settled repeat = up then down;
test until_settled: lt(number(0), real(2.5)) => lt(number(5), number(5));

ruleset nested_phases = in_phases then in_phases then count_down, scan_rows;
test nested_phases: number(0) => not(not(number(0)));

ruleset from_tables;
rule by_kinds for (OP, INVERSE) in [(lt, ge), (ge, lt)]: not(OP(A, B)) => INVERSE(A, B);
test by_kinds: not(lt(number(1), number(2))) => ge(number(1), number(2));
test by_kinds: not(ge(number(1), number(2))) => lt(number(1), number(2));
test by_kinds: not(add(number(1), number(2))) unchanged;

rule by_members for (FROM, TO) in [(left, right), (right, left)]:
    join(FROM, A, B, ON) => join(TO, B, A, ON);
test by_members: join(left, values(1), values(2)) => join(right, values(2), values(1));
test by_members: join(full, values(1), values(2)) unchanged;

rule by_literals for (NAME, VALUE) in [("one", 1), ("minus", -1)]: column(NAME) => number(VALUE);
test by_literals: column("minus") => number(-1);

fn twice(N: int): int = 2 * N;
fn square(N: int): int = N * N;
pattern digit = number with value < 10;
rule by_functions for (P, F) in [(digit, twice), (number, square)]:
    not(P as N) => number(F(N.value));
test by_functions: not(number(9)) => number(18);
test by_functions: not(number(10)) => number(100);

rule by_built_ins for (OP, F) in [(lt, min), (ge, max)]:
    OP(number(A), number(B)) => number(F(A, B));
test by_built_ins: lt(number(1), number(2)) => number(1);
test by_built_ins: ge(number(1), number(2)) => number(2);

rule rows_in_order for (LOW) in [(5), (0)]: values with rows > LOW => limit(scan("t"), LOW);
test rows_in_order: values(9) => limit(scan("t"), 5);
test rows_in_order: values(1) => limit(scan("t"), 0);

fn is_large(E: expr): bool = E is (number with value > 100);
rule typed_by_result: X where is_large(X) => column("large");
test typed_by_result: number(101) => column("large");
test typed_by_result: number(100) unchanged;
