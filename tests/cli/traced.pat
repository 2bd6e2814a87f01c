// Rules for the tests of traces, diffs and why, from C and from the command line.
module traced;

tree expr {
    number(value: int);
    text(value: string);
    negate(operand: expr);
    add(left: expr, right: expr) commutative;
    call(name: string, arguments: [expr], limit: int?, filter: expr?);
}

tree statement {
    show(value: expr);
}

pattern sum = add(LEFT, number(N));
pattern zero = number(0);
pattern small = any as N with positive_or_zero == true;

fn positive_or_zero(N: int): bool = N >= 0;

ruleset simplify;

rule fold priority 1: add(number(A), number(B)) => number(A + B);
rule add_zero: add(X, zero) => X;
rule negate_twice: negate(negate(X)) => X;
rule negate_positive: negate(number(N)) where N > 0 => number(-N);
rule identity: call("id", [X], null, _) => X;
rule first_of: call(name: "first", arguments: ARGUMENTS) let X = ARGUMENTS[0] => X;
rule filtered: call(name: "when", filter: any as F) with limit > 3 => F;
rule sorted: call(name: "set") as C => C { arguments: unique(C.arguments) };
rule not_text: negate(add(!text as X, X)) => X;

ruleset looping;

rule there: text("a") => text("b");
rule back: text("b") where len("b") == 1 => text(concat("a", ""));

ruleset phased = looping then simplify;
