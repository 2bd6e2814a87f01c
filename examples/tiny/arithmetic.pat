// A tiny engine: one tree and a few rules. main.c is the rest of it.
module arithmetic;

tree expr {
    number(value: int);
    variable(name: string);
    add(left: expr, right: expr) commutative;
    multiply(left: expr, right: expr) commutative;
}

ruleset simplify;

rule fold_add: add(number(A), number(B)) => number(A + B);
rule add_zero: add(X, number(0)) => X;
rule multiply_one: multiply(X, number(1)) => X;

/// A capture named twice asks for equal subtrees.
rule factor: add(multiply(X, A), multiply(X, B)) => multiply(X, add(A, B));

test simplify:
    add(multiply(variable("x"), number(3)), multiply(number(-2), variable("x"))) => variable("x");

test factor: add(multiply(variable("x"), number(3)), multiply(variable("y"), number(2))) unchanged;
