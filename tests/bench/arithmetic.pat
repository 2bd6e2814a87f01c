// The tree and rules with which the driver is timed.
module arithmetic;

tree expr {
    variable(id: int);
    number(value: int);
    negate(operand: expr);
    add(left: expr, right: expr);
    mul(left: expr, right: expr);
    choose(condition: expr, yes: expr, no: expr);
    call(function: int, arguments: [expr]);
    pending(operand: expr, steps: int);
}

ruleset simplify;

rule add_zero: add(X, number(0)) => X;
rule mul_one: mul(X, number(1)) => X;
rule negate_zero: negate(number(0)) => number(0);
rule known_choice: choose(number(0), _, NO) => NO;
rule finish: pending(X, 0) => negate(X);
rule advance: pending(X, N) => pending(X, N - 1);
