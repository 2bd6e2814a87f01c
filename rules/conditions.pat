// Where only "does it hold?" is asked of an expression, NULL is as good as false and 5 as good as
// 1. That is so in WHERE, ON, WHEN and IS TRUE, and below them through AND and OR, but not under
// NOT.
import "nullability.pat";

/// A simpler expression that holds for the same rows as E.
fn as_condition(E: expr): expr {
    and([X]) | or([X]) => as_condition(X);
    is_true(X) | coalesce([X, integer(0)]) where !may_fail(X) => as_condition(X);
    (and | or) as LOGIC => LOGIC { terms: [as_condition(TERM) for TERM in LOGIC.terms] };
    null_value => integer(0);
    integer(N) => truth(N != 0);
    real(X) => truth(X != 0.0);
    comparison as TEST
        where TEST.left == TEST.right && is_stable(TEST)
        => TEST is (eq | le | ge) ? not(is_null(uncollated(TEST.left))) : integer(0);
    same(X, VALUE) where is_never_null(VALUE) => eq(X, VALUE);
    in_list(X, [.., null_value, ..] as ITEMS) => in_list(X, without(ITEMS, [null_value()]));
    not(in_list(_, [.., null_value, ..])) where is_stable(E) => integer(0);
    case([when(CONDITION, (integer | col) as RESULT)], integer(0) | null_value)
        where is_movable(E)
        => and([CONDITION, RESULT]);
    case([when(CONDITION, integer(0) | null_value)], true_literal)
        where !may_fail(E)
        => not(is_true(CONDITION));
    _ => E;
}

test as_condition: or([null_value(), is_true(link())]) => or([integer(0), link()]);
test as_condition: not(is_true(link())) => not(is_true(link()));
test as_condition: eq(col(1), col(1)) => not(is_null(col(1)));
test as_condition: lt(col(1), col(1)) => integer(0);
test as_condition: lt(dice(), dice()) => lt(dice(), dice());
test as_condition: same(col(1), integer(4)) => eq(col(1), integer(4));
test as_condition: same(col(1), col(2)) => same(col(1), col(2));
test as_condition: in_list(col(1), [integer(1), null_value()]) => in_list(col(1), [integer(1)]);
test as_condition: case([when(link(), integer(1))], integer(0)) => and([link(), integer(1)]);

// A CASE is the one sure way to guard a call.
test as_condition:
    case([when(and([col(1), risky(col(2))]), integer(1))], integer(0))
    => case([when(and([col(1), risky(col(2))]), integer(1))], integer(0));

// A NULL item keeps NOT IN from ever holding, which leaves the other alternatives to decide.
test as_condition:
    or([not(in_list(col(1), [integer(1), null_value()])), link()]) => or([integer(0), link()]);

// The CASE passes the rows for which its condition is NULL.
test as_condition: case([when(link(), integer(0))], integer(1)) => not(is_true(link()));

ruleset conditions;

/// A filter keeps the rows for which its predicate holds.
rule simplify_filter_condition:
    filter as FILTER => FILTER { predicate: as_condition(FILTER.predicate) };

test simplify_filter_condition: filter(t(), null_value()) => filter(t(), integer(0));
test simplify_filter_condition: filter(t(), not(and([null_value(), col(1)]))) unchanged;

/// A join pairs the rows for which its condition holds. A NULL term blocks every pair.
rule simplify_join_condition: join(on: !integer(1)) as JOIN => JOIN { on: as_condition(JOIN.on) };

test simplify_join_condition:
    join(left, t(), u(), and([link(), null_value()]))
    => join(left, t(), u(), and([link(), integer(0)]));

/// An arm is taken when its condition holds. Its result is a value like any other.
rule simplify_arm_conditions:
    case as CHOICE
    => CHOICE { arms: [ARM { condition: as_condition(ARM.condition) } for ARM in CHOICE.arms] };

test simplify_arm_conditions:
    case([when(is_true(link()), is_true(link()))], col(1))
    => case([when(link(), is_true(link()))], col(1));

/// IS TRUE asks whether its operand holds.
rule simplify_tested_condition: is_true(X) => is_true(as_condition(X));

test simplify_tested_condition: is_true(null_value()) => is_true(integer(0));
test simplify_tested_condition: is_true(link()) unchanged;
