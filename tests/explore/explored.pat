// A small language with scopes, and right and wrong rules for the search to try.
enum rounding { down, up }

tree expr {
    number(value: int);
    var(name: string);
    bind(name: string, value: expr, body: expr);
    add(left: expr, right: expr) commutative;
    sub(left: expr, right: expr);
    half(operand: expr, rounding: rounding, exact: bool = false);
    scale(operand: expr, factor: float);
    total(terms: [term], start: int?);
}

tree term {
    times(operand: expr, count: int);
}

pattern zero = number(0);

fn is_closed(E: expr): bool = [V for var as V inside E] is [];

ruleset right;

rule add_zero: add(X, zero) => X;
rule cancel: sub(add(X, Y), Y) => X;
rule drop_idle_term: total([..A, times(_, 0), ..B], null) => total([..A, ..B]);
rule unwrap_term: total([times(X, 1)], any as START) => add(X, number(START));
rule inline_result: bind(NAME, VALUE, var(NAME)) => VALUE;
rule drop_binding: bind(_, _, BODY) where is_closed(BODY) => BODY;
rule halve_large: half(number(N), down, true) where N > 100000 && N % 2 == 0 => number(N / 2);
rule scale_by_one: scale(X, 1.0) => X;
rule negate_count: times(sub(zero, X), N) => times(X, -N);

ruleset wrong;

rule swap_operands: sub(X, Y) => sub(Y, X);
rule round_down: half(X, up, EXACT) => half(X, down, EXACT);
rule clamp: number(N) where N > 1000 => number(1000);
rule drop_last_term: total([A, B, _], START) => total([A, B], START);
rule drop_any_binding: bind(_, _, BODY) => BODY;
rule drop_count: times(X, !1) => times(X, 1);

ruleset circular;

rule to_add: sub(X, number(N)) => add(X, number(-N));
rule to_sub: add(X, number(N)) where N < 0 => sub(X, number(-N));

ruleset endless;

rule pad: half(X, ROUNDING, false) => half(add(X, number(0)), ROUNDING, false);

ruleset idle;

rule never: number(N) where N * N == 2 => number(0);
