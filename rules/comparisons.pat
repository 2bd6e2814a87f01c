// The normal form of a comparison: a column alone on the left, a literal of its type on the right,
// and no NOT above. That is the form that domains read and that an index can serve.
import "nullability.pat";

ruleset comparisons;

/// Swapping the operands and mirroring the operator asks the same question.
rule put_literal_on_right
    for (OP, MIRROR) in [(eq, eq), (ne, ne), (lt, gt), (le, ge), (gt, lt), (ge, le), (same, same)]:
    (OP with left matching literal) as TEST
    where !(TEST.right is literal)
    => MIRROR(TEST.right, TEST.left);

test put_literal_on_right: lt(integer(3), col(1)) => gt(col(1), integer(3));
test put_literal_on_right: eq(integer(3), col(1)) => eq(col(1), integer(3));
test put_literal_on_right: eq(col(1), integer(3)) unchanged;
test put_literal_on_right: lt(integer(3), integer(4)) unchanged;

/// Values are totally ordered, and both sides of the rule are NULL when an operand is.
rule negate_comparison
    for (OP, INVERSE) in [(eq, ne), (ne, eq), (lt, ge), (le, gt), (gt, le), (ge, lt)]:
    not(OP(A, B)) => INVERSE(A, B);

test negate_comparison: not(lt(col(1), col(2))) => ge(col(1), col(2));

/// This is what BETWEEN means. Only a trivial operand is worth evaluating twice.
rule expand_between: between(trivial as X, LOW, HIGH) => and([ge(X, LOW), le(X, HIGH)]);

test expand_between:
    between(col(1), integer(2), col(2)) => and([ge(col(1), integer(2)), le(col(1), col(2))]);
test expand_between: between(dice(), integer(2), integer(5)) unchanged;

/// Solves `X + A < B` for an integer X. Where X + A overflows it lies far beyond a small B, on the
/// same side as the exact sum.
rule move_addend:
    compared(add(X, integer(A)), integer(B)) as TEST
    where is_integer(X) && is_small(B)
    => TEST { left: X, right: integer(B - A) };

test move_addend: lt(add(integer(2), col(1)), integer(7)) => lt(col(1), integer(5));
test move_addend: eq(add(col(1, reals), integer(2)), integer(7)) unchanged;
test move_addend: ge(add(col(1), integer(9)), integer(9223372036854775807)) unchanged;

// Division truncates, and a negative divisor would mirror the operator.
test comparisons: gt(div(col(1), integer(-2)), integer(2)) unchanged;

/// Solves `X - A < B` for an integer X, which is valid as `move_addend` is.
rule move_subtrahend:
    compared(sub(X, integer(A)), integer(B)) as TEST
    where is_integer(X) && is_small(B)
    => TEST { left: X, right: integer(B + A) };

test move_subtrahend: lt(sub(col(1), integer(1)), integer(7)) => lt(col(1), integer(8));
test move_subtrahend: lt(sub(col(1), integer(1)), integer(9223372036854775807)) unchanged;
test move_subtrahend: lt(sub(col(1, texts), integer(1)), integer(7)) unchanged;

/// Negating both sides reverses their order, and so does swapping them.
rule move_negation:
    compared(negate(X), integer(B)) as TEST
    where is_number(X)
    => TEST { left: integer(-B), right: X };

test move_negation: lt(negate(col(1)), integer(7)) => lt(integer(-7), col(1));
test move_negation: lt(negate(col(1, texts)), integer(7)) unchanged;

/// Widening rounds only integers that are not small, and leaves those beyond any small bound.
rule unwrap_widening_cast:
    ((comparison | same) with left matching cast(X, reals)) as TEST
    where is_integer(X) && is_small_number(TEST.right)
    => TEST { left: X };

private fn is_small_number(E: expr): bool {
    integer(N) => is_small(N);
    real(X) => -9.0e15 < X && X < 9.0e15;
    _ => false;
}

// The bound keeps its fraction: no integer is the same as 6.5.
test unwrap_widening_cast: same(cast(col(1), reals), real(6.5)) => same(col(1), real(6.5));
test unwrap_widening_cast: eq(cast(col(1), reals), real(9007199254740992.0)) unchanged;
test unwrap_widening_cast: eq(cast(col(1, texts), reals), real(6.5)) unchanged;

/// No integer lies between a real bound and the integer that it rounds to in this direction.
rule round_bound_up for (OP) in [(lt), (ge)]:
    OP(X, real(BOUND)) where is_integer(X) => OP(X, integer(ceil(BOUND)));

test round_bound_up: ge(col(1), real(1.5)) => ge(col(1), integer(2));
test round_bound_up: lt(col(1), real(-2.5)) => lt(col(1), integer(-2));
test round_bound_up: lt(col(1, reals), real(2.5)) unchanged;
test round_bound_up: lt(col(1), real(1.0e30)) unchanged;

/// The mirror image of `round_bound_up`. Rounding down is not truncation toward zero.
rule round_bound_down for (OP) in [(gt), (le)]:
    OP(X, real(BOUND)) where is_integer(X) => OP(X, integer(floor(BOUND)));

test round_bound_down: gt(col(1), real(-2.5)) => gt(col(1), integer(-3));
test round_bound_down: le(col(1), real(-0.5)) => le(col(1), integer(-1));
test round_bound_down: le(col(1, numbers), real(0.5)) unchanged;

/// A truth value equals 1 when it is true, and both are NULL together.
rule drop_comparison_with_true: eq(X, integer(1)) | ne(X, integer(0)) where is_boolean(X) => X;

test drop_comparison_with_true: eq(link(), integer(1)) => link();
test drop_comparison_with_true: eq(col(1), integer(1)) unchanged;

/// A truth value equals 0 when it is false, and both are NULL together.
rule comparison_with_false_to_not:
    eq(X, integer(0)) | ne(X, integer(1)) where is_boolean(X) => not(X);

test comparison_with_false_to_not: eq(link(), integer(0)) => not(link());
test comparison_with_false_to_not: ne(col(1), integer(1)) unchanged;

/// Everything is the same as itself, NULL included.
rule fold_same_as_itself: same(X, X) where is_stable(X) => integer(1);

test fold_same_as_itself: same(col(1), col(1)) => integer(1);
test fold_same_as_itself: same(dice(), dice()) unchanged;

// But NULL does not equal itself.
test comparisons: eq(col(1), col(1)) unchanged;

/// The two differ only where an operand is NULL.
rule same_to_equality: same(A, B) where is_never_null(A) && is_never_null(B) => eq(A, B);

test same_to_equality: same(integer(1), real(1.0)) => eq(integer(1), real(1.0));
test same_to_equality: same(col(1), integer(1)) unchanged;

/// Every text matches `%`. The result is NULL for NULL, so that it stays right under NOT.
rule fold_like_anything:
    like(X, text("%")) where type_of(X) == texts => or([not(is_null(X)), null_value()]);

test fold_like_anything:
    like(col(1, texts), text("%")) => or([not(is_null(col(1, texts))), null_value()]);
test fold_like_anything: like(col(1, blobs), text("%")) unchanged;

// LIKE ignores case, so no range of texts can stand for a prefix.
test comparisons: like(col(1, texts), text("ab_c%")) unchanged;
