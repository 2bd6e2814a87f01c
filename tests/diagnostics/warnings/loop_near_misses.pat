// flags: -Werror
import "imported/plan.pat";

ruleset guarded;
rule literal_right: lt(A, B) where is_literal(A) && !is_literal(B) => lt(B, A);
rule by_shape: ge(number as A, column as B) => ge(B, A);
rule sorts: add(number(A), number(B)) where A > B => add(number(B), number(A));
rule asks_the_host: join(inner, L, R, ON) where is_small(R) => join(inner, R, L, ON);
rule counts_down: values(N) where N > 0 => values(N - 1);
rule counts_up: limit(INPUT, N) where N < 1000 => limit(INPUT, N + 1);
rule rotates: union([union([A, B]), C]) => union([A, union([B, C])]);

ruleset broken_by_another_rule;
rule to_ge: lt(A, B) => ge(B, A);
rule to_not: ge(A, B) => not(add(A, B));
allow(shadowed) rule to_lt: ge(A, B) => lt(B, A);
rule deepens: filter(INPUT, P) => filter(limit(INPUT, 1), P);
rule stops_it priority 1: filter(limit(limit(limit(INPUT, _), _), _), _) => INPUT;

ruleset single_pass once;
rule swap_once: lt(A, B) => lt(B, A);

ruleset there;
rule forth: truth(true) => number(1);
ruleset and_back;
rule back: number(1) => truth(true);
ruleset in_turn = there then and_back;

ruleset on_purpose;
allow(loop) rule swap_for_ever: ge(A, B) => ge(B, A);
