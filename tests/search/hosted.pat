import "foreign.pat";

tree expr {
    variable(name: string);
    constant(value: int);
    add(left: expr, right: expr);
    neg(operand: expr);
    call(arguments: [expr]);
}

/// Counts its calls, and may cancel.
extern fn visit(N: int): int;

memo fn width(E: expr): int = E is call ? len([A for constant as A inside E]) : 1;

fn price(E: expr): int {
    constant(13) => visit(1) - 2;
    _ => visit(width(E));
}

ruleset sums;

rule commute: add(A, B) => add(B, A);
rule associate: add(A, add(B, C)) => add(add(A, B), C);
rule fold: add(constant(M), constant(N)) where visit(1) == 1 => constant(M + N);
rule cancel_out: neg(neg(A)) => A;
rule flatten: call([..BEFORE, call(INNER), ..AFTER]) => call([..BEFORE, ..INNER, ..AFTER]);

ruleset endless;

rule split: constant(N) where N >= 100 => add(constant(N + 1), constant(-1));

ruleset tidy;

rule rename: variable("a") => variable("z");

ruleset cheapest search(cost: price) = sums;
ruleset few_nodes search(cost: price, nodes: 200) = sums, endless;
ruleset few_rounds search(cost: price, rounds: 2) = sums, endless;
ruleset unbounded search(cost: price) = cancel_out, endless;
ruleset pipeline = cheapest then tidy;
ruleset prepared = sums_once then cheapest;
ruleset sums_once once = sums;

ruleset circling search(cost: price, nodes: 10000);

// The second puts a class inside itself. Then the first matches once for each pair of constants.
rule gather: add(add(A, constant(M)), constant(N)) => add(A, constant(M + N));
rule step_back: add(A, constant(4)) => A;

// A context first meets these in the middle of a rewrite.
tree letter {
    envelope(stamp: stamp);
}

tree stamp {
    penny();
}
