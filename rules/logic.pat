// The normal form of AND, OR and NOT: flat, free of constants and repeats, with NOT at the leaves.
// Every rule here is a law of three-valued logic, so it holds wherever the expression stands.
import "columns.pat";

ruleset logic;

/// AND and OR are associative.
rule flatten_logic for (OP) in [(and), (or)]:
    OP([.., OP, ..] as TERMS) => OP([..(T is OP ? operands(T) : [T]) for T in TERMS]);

private fn operands(E: expr): [expr] {
    (and | or) as LOGIC => LOGIC.terms;
    _ => [E];
}

test flatten_logic: and([col(1), and([col(2), col(3)])]) => and([col(1), col(2), col(3)]);
test flatten_logic: and([col(1), or([col(2), col(3)])]) unchanged;

/// One false term makes AND false, even beside NULL.
rule fold_false_and: and([.., integer(0), ..]) as ALL where is_stable(ALL) => integer(0);

test fold_false_and: and([col(1), integer(0)]) => integer(0);
test fold_false_and: and([dice(), integer(0)]) unchanged;

/// One true term makes OR true, even beside NULL.
rule fold_true_or: or([.., true_literal, ..]) as ANY where is_stable(ANY) => integer(1);

test fold_true_or: or([col(1), integer(7)]) => integer(1);
test fold_true_or: or([dice(), integer(1)]) unchanged;

/// A true term never decides an AND. A NULL one can.
rule drop_true_terms:
    and([.., true_literal, ..] as TERMS) => and([T for T in TERMS where !(T is true_literal)]);

test drop_true_terms: and([integer(1), col(1), integer(2)]) => and([col(1)]);
test drop_true_terms: and([link(), null_value()]) unchanged;

/// A false term never decides an OR.
rule drop_false_terms: or([.., integer(0), ..] as TERMS) => or(without(TERMS, [integer(0)]));

test drop_false_terms: or([integer(0), col(1)]) => or([col(1)]);
test drop_false_terms: or([null_value(), col(1)]) unchanged;

/// With no terms, nothing can make AND false or OR true.
rule fold_empty_logic for (OP, VALUE) in [(and, 1), (or, 0)]: OP([]) => integer(VALUE);

test fold_empty_logic: and([]) => integer(1);
test fold_empty_logic: or([]) => integer(0);

/// With one term, the operator only turns it into a truth value.
rule unwrap_single_term: and([X]) | or([X]) where is_boolean(X) => X;

test unwrap_single_term: or([link()]) => link();
test unwrap_single_term: and([col(1)]) unchanged;

/// AND and OR are idempotent, unless each evaluation draws a new value.
rule drop_repeated_terms:
    (and | or) as LOGIC
    let TERMS = unique(LOGIC.terms)
    where len(TERMS) < len(LOGIC.terms) && is_stable(LOGIC)
    => LOGIC { terms: TERMS };

test drop_repeated_terms: or([col(1), col(2), col(1)]) => or([col(1), col(2)]);
test drop_repeated_terms: or([dice(), dice()]) unchanged;

/// Absorption: `A AND (A OR B)` is A, and so is `A OR (A AND B)`.
rule absorb_terms for (OP, DUAL) in [(and, or), (or, and)]:
    OP([.., DUAL, ..] as TERMS) as LOGIC
    let SHARED = common(TERMS, [..PARTS for DUAL(PARTS) in TERMS])
    where len(SHARED) > 0 && is_movable(LOGIC)
    => OP(without(TERMS, [T for DUAL(PARTS) as T in TERMS where len(common(PARTS, SHARED)) > 0]));

test absorb_terms: and([col(1), or([col(2), col(1)]), col(3)]) => and([col(1), col(3)]);
test absorb_terms: or([col(1), and([col(1), col(2)])]) => or([col(1)]);
test absorb_terms: and([or([col(1), col(2)]), risky(col(3)), col(1)]) unchanged;
test absorb_terms: or([dice(), and([dice(), col(2)])]) unchanged;

// Where P is NULL, so is `P AND NOT P`.
test logic: and([col(1), not(col(1))]) unchanged;

/// NOT reads any integer but zero as true.
rule fold_not: not(integer(N)) => truth(N == 0);

test fold_not: not(integer(5)) => integer(0);

/// Two negations only turn the operand into a truth value, as a lone AND does.
rule drop_double_not: not(not(X)) => and([X]);

test drop_double_not: not(not(col(1))) => and([col(1)]);
test drop_double_not: not(is_true(not(col(1)))) unchanged;

/// De Morgan's laws, which NULL obeys. An engine may test the terms of an AND in any order once
/// they stand alone, so a guard and what it guards stay together.
rule push_not_inward for (OP, DUAL) in [(and, or), (or, and)]:
    not(OP(TERMS) as LOGIC) where !may_fail(LOGIC) => DUAL([not(T) for T in TERMS]);

test push_not_inward: not(and([col(1), col(2)])) => or([not(col(1)), not(col(2))]);
test push_not_inward: not(or([col(1), risky(col(2))])) unchanged;

/// The terms that every one of the alternatives requires, among CANDIDATES.
private fn required_by_each(ALTERNATIVES: [expr], CANDIDATES: [expr]): [expr] {
    [FIRST, ..REST]
        where len(CANDIDATES) > 0
        => required_by_each(REST, common(CANDIDATES, conjuncts(FIRST)));
    _ => CANDIDATES;
}

/// The terms that all alternatives of an OR share.
fn common_factors(E: expr): [expr] {
    or([and(TERMS), _, ..] as ALTERNATIVES)
        where is_movable(E)
        => required_by_each(ALTERNATIVES, TERMS);
    _ => [];
}

/// AND distributes over OR.
fn factored(E: expr, FACTORS: [expr]): expr =
    and([..FACTORS, or([and(without(conjuncts(A), FACTORS)) for A in operands(E)])]);

/// `(A AND B) OR (A AND C)` is `A AND (B OR C)`, and A can then move on its own. An equality of
/// columns is left to `factor_join_condition`, which can ask the catalog whether that pays.
rule factor_or:
    or as ANY
    let [_, ..] as FACTORS = common_factors(ANY)
    where !(FACTORS is [.., eq(col, col), ..])
    => factored(ANY, FACTORS);

test factor_or:
    or([and([col(1), col(2)]), and([col(3), col(1)])])
    => and([col(1), or([and([col(2)]), and([col(3)])])]);
test factor_or: or([and([col(1), col(2)]), and([col(3), col(1)]), col(4)]) unchanged;
test factor_or: or([and([col(1), risky(col(3))]), and([col(2), risky(col(3))])]) unchanged;
test factor_or: or([and([dice(), col(2)]), and([col(3), dice()])]) unchanged;
test factor_or: or([and([link(), col(2)]), and([col(3), link()])]) unchanged;
