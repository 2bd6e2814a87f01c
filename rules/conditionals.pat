// CASE, COALESCE and NULLIF.
import "nullability.pat";

ruleset conditionals;

/// This is what a CASE with an operand means. Only a trivial operand is worth repeating.
rule expand_switch:
    switch(trivial as X, ARMS, OTHERWISE)
    => case([when(eq(X, VALUE), RESULT) for when(VALUE, RESULT) in ARMS], OTHERWISE);

test expand_switch:
    switch(col(1), [when(integer(7), col(2))], col(3))
    => case([when(eq(col(1), integer(7)), col(2))], col(3));
test expand_switch: switch(dice(), [when(integer(7), col(2))], col(3)) unchanged;

private pattern dead_arm = when(integer(0) | null_value, _ matching is_stable);

/// An arm whose condition is false or NULL is never taken.
rule drop_dead_arms:
    case([.., dead_arm, ..] as ARMS, OTHERWISE)
    => case([ARM for ARM in ARMS where !(ARM is dead_arm)], OTHERWISE);

test drop_dead_arms:
    case([when(null_value(), col(1)), when(link(), col(2))], col(3))
    => case([when(link(), col(2))], col(3));
test drop_dead_arms: case([when(integer(0), dice())], col(3)) unchanged;

/// Nothing after an arm whose condition is true is ever reached.
rule end_case_at_true_arm:
    case([..BEFORE, when(true_literal, RESULT), ..AFTER], OTHERWISE)
    where is_stable(case(AFTER, OTHERWISE))
    => case(BEFORE, RESULT);

test end_case_at_true_arm:
    case([when(link(), col(1)), when(integer(1), col(2)), when(col(3), col(3))], col(4))
    => case([when(link(), col(1))], col(2));
test end_case_at_true_arm: case([when(integer(1), col(2))], dice()) unchanged;

/// With no arms, only ELSE is left.
rule unwrap_empty_case: case([], OTHERWISE) => OTHERWISE;

test unwrap_empty_case: case([], col(1)) => col(1);

/// A last arm that gives what ELSE gives decides nothing.
rule drop_arm_like_else:
    case([..BEFORE, when(CONDITION, RESULT)], RESULT)
    where is_stable(CONDITION) && is_stable(RESULT)
    => case(BEFORE, RESULT);

test drop_arm_like_else: case([when(link(), col(2))], col(2)) => case([], col(2));
test drop_arm_like_else: case([when(link(), col(2)), when(col(3), col(1))], col(2)) unchanged;
test drop_arm_like_else: case([when(dice(), col(2))], col(2)) unchanged;

/// A CASE in ELSE tries its arms after the outer ones.
rule flatten_case: case(ARMS, case(MORE, OTHERWISE)) => case([..ARMS, ..MORE], OTHERWISE);

test flatten_case:
    case([when(col(1), col(2))], case([when(col(3), col(4))], col(5)))
    => case([when(col(1), col(2)), when(col(3), col(4))], col(5));

/// Both are X where X has a value, and the fallback elsewhere.
rule case_to_coalesce:
    case([when(is_null(X), FALLBACK)], X) | case([when(not(is_null(X)), X)], FALLBACK)
    where is_stable(X)
    => coalesce([X, FALLBACK]);

test case_to_coalesce: case([when(is_null(col(1)), col(2))], col(1)) => coalesce([col(1), col(2)]);
test case_to_coalesce: case([when(is_null(dice()), col(2))], dice()) unchanged;

/// Comparing the chosen result is choosing among the comparisons, and those all fold.
rule push_comparison_into_case:
    compared(case(ARMS, literal as OTHERWISE), literal) as TEST
    where !(ARMS is [.., when(_, !literal), ..])
    => case([ARM { result: TEST { left: ARM.result } } for ARM in ARMS], TEST { left: OTHERWISE });

test push_comparison_into_case:
    eq(case([when(link(), text("a"))], text("b")), text("a"))
    => case([when(link(), eq(text("a"), text("a")))], eq(text("b"), text("a")));
test push_comparison_into_case: eq(case([when(link(), col(2))], integer(0)), integer(1)) unchanged;
test push_comparison_into_case: eq(case([when(link(), integer(1))], integer(0)), dice()) unchanged;

/// COALESCE passes over NULLs. One operand must stay.
rule drop_null_operands:
    coalesce([.., null_value, ..] as OPERANDS)
    let REST = without(OPERANDS, [null_value()])
    => REST is [] ? null_value() : coalesce(REST);

test drop_null_operands: coalesce([null_value(), col(1), null_value()]) => coalesce([col(1)]);
test drop_null_operands: coalesce([null_value(), null_value()]) => null_value();

/// COALESCE never looks past an operand that has a value.
rule end_coalesce_at_value:
    coalesce([..BEFORE, LAST matching is_never_null, _, ..] as OPERANDS)
    where are_stable(OPERANDS)
    => coalesce([..BEFORE, LAST]);

test end_coalesce_at_value:
    coalesce([col(1), integer(0), col(2)]) => coalesce([col(1), integer(0)]);
test end_coalesce_at_value: coalesce([integer(0), dice()]) unchanged;
test end_coalesce_at_value: coalesce([col(1), col(2), integer(0)]) unchanged;

/// The first value of one operand is that operand.
rule unwrap_single_coalesce: coalesce([X]) => X;

test unwrap_single_coalesce: coalesce([col(1)]) => col(1);

/// COALESCE is associative.
rule flatten_coalesce:
    coalesce([..BEFORE, coalesce(INNER), ..AFTER]) => coalesce([..BEFORE, ..INNER, ..AFTER]);

test flatten_coalesce:
    coalesce([coalesce([col(1), col(2)]), col(3)]) => coalesce([col(1), col(2), col(3)]);

/// A repeated operand is reached only after it was found NULL.
rule drop_repeated_operands:
    coalesce(OPERANDS) where are_stable(OPERANDS) => coalesce(unique(OPERANDS));

test drop_repeated_operands: coalesce([col(1), col(2), col(1)]) => coalesce([col(1), col(2)]);
test drop_repeated_operands: coalesce([dice(), dice()]) unchanged;

/// Nothing equals NULL, so the left operand is the result.
rule drop_null_if_with_null:
    null_if(X, null_value) | null_if(null_value as X, _ matching is_stable) => X;

test drop_null_if_with_null: null_if(col(1), null_value()) => col(1);
test drop_null_if_with_null: null_if(null_value(), col(1)) => null_value();
test drop_null_if_with_null: null_if(null_value(), dice()) unchanged;

/// X either equals itself or is NULL already.
rule fold_null_if_itself: null_if(X, X) where is_stable(X) => null_value();

test fold_null_if_itself: null_if(col(1), col(1)) => null_value();
test fold_null_if_itself: null_if(dice(), dice()) unchanged;

/// This is what NULLIF means, and between literals the test folds.
rule expand_literal_null_if:
    null_if(literal as A, literal as B) => case([when(eq(A, B), null_value())], A);

test expand_literal_null_if:
    null_if(integer(1), integer(2))
    => case([when(eq(integer(1), integer(2)), null_value())], integer(1));
test expand_literal_null_if: null_if(col(1), integer(2)) unchanged;
