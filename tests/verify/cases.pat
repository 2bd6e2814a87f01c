// The name of each rule starts with the verdict that it must get.
tree expr means int? {
    var(name: string);
    unknown();
    number(value: int);
    add(left: expr, right: expr) commutative;
    mul(left: expr, right: expr);
    checked_add(left: expr, right: expr);
    checked_div(left: expr, right: expr);
    less(left: expr, right: expr);
    is_missing(operand: expr);
    pick(condition: expr, yes: expr, no: expr);
    total(terms: [expr]);
    or_zero(operand: expr?);
    shift(direction: direction, operand: expr);
    mystery(operand: expr);
    measured(amount: float);
}

enum direction { up, down }

meaning unknown() = null;
meaning number(N) = N;
meaning add(A, B) = wrapping_add(A, B);
meaning mul(A, B) = wrapping_mul(A, B);
meaning checked_add(A, B) = A + B;
meaning checked_div(A, B) = A / B;
meaning less(A, B) = A < B ? 1 : 0;
meaning is_missing(A) = A == null ? 1 : 0;
meaning pick(C, A, B) = C != null && C != 0 ? A : B;
meaning total(TERMS) = add_up(TERMS, 0);
meaning or_zero(A) = A == null ? 0 : A;
meaning shift(up, A) = wrapping_add(A, 1);
meaning shift(down, A) = wrapping_sub(A, 1);

fn add_up(TERMS: [int?], SO_FAR: int): int? {
    [FIRST, ..REST] => add_up(REST, wrapping_add(SO_FAR, FIRST));
    _ => SO_FAR;
}

extern fn is_zero(E: expr): bool;
extern fn is_present(E: expr): bool;
extern impure fn next_number(): int;
meaning is_present(A) = A != null;

fn is_constant(E: expr): bool {
    number => true;
    add(A, B) => is_constant(A) && is_constant(B);
    _ => false;
}

fn has_variable(E: expr): bool = len([V for var as V inside E]) > 0;

pattern flag = less | is_missing;
pattern tower = number(0) | mul(tower, _);

// Missing values.
rule proved_add_zero: add(X, number(0)) => X;
rule wrong_mul_zero: mul(_, number(0)) => number(0);
rule proved_add_unknown: add(_, unknown) => unknown();
rule wrong_less_itself: less(X, X) => number(0);
rule proved_optional_child: or_zero(null) => number(0);
rule wrong_optional_child: or_zero(any as X) => X;

// Vectors of 64 bits, and a rule's own arithmetic and guards as assumptions.
rule proved_fold: add(number(A), number(B)) => number(A + B);
rule proved_distribute: add(mul(X, A), mul(X, B)) => mul(X, add(A, B));
rule wrong_successor: less(number(A) as X, add(X, number(1))) where A != 5 => number(1);
rule proved_successor: less(number(A) as X, add(X, number(1))) where A < 5 => number(1);
rule proved_extremes: pick(less(number(A), number(B)), number(A), number(B)) => number(min(A, B));
rule wrong_extremes: pick(less(number(A), number(B)), number(A), number(B)) => number(max(A, B));
rule proved_remainder: number(N) where N % 2 == 0 && N / 2 == -(-3) => add(number(3), number(3));

// Overflow in a meaning.
rule proved_to_wrapping: checked_add(A, B) => add(A, B);
rule wrong_to_checked: add(A, B) => checked_add(A, B);
rule wrong_regroup: checked_add(checked_add(A, B), C) => checked_add(A, checked_add(B, C));
rule proved_divide_by_one: checked_div(X, number(1)) => X;
rule proved_unused_branch: var as X => pick(number(1), X, checked_div(X, number(0)));
rule unknown_never_defined: checked_div(number(1), number(0)) => number(7);

// Every alternative, row and order.
rule wrong_alternative: add(X, number(0)) | mul(X, number(1)) | mul(X, number(2)) => X;
rule proved_rows for (OP, UNIT) in [(add, 0), (mul, 1)]: OP(X, number(UNIT)) => X;
rule wrong_row for (OP, UNIT) in [(add, 0), (mul, 0)]: OP(X, number(UNIT)) => X;
rule proved_members: shift(up, shift(down, X)) => X;
rule wrong_members: shift(_, shift(down, X)) => X;
rule proved_update: (add | mul) as NODE => NODE { left: NODE.right, right: NODE.left };
rule wrong_update: (add | less) as NODE => NODE { left: NODE.right, right: NODE.left };
rule proved_by_kinds: pick(is_missing as X, number(1), number(0)) => X;
rule wrong_by_kinds: pick(flag as X, number(1), number(0)) => X;
rule proved_negation: less(number(!0 as N), number(0)) where !(N is !1) => number(0);

// Lists.
rule proved_single: total([X]) => X;
rule proved_drop_zero: total([..A, number(0), ..B]) => total([..A, ..B]);
rule proved_flatten: total([total(A), ..B]) => total([..A, ..B]);
rule proved_reverse: total(TERMS) => total(reverse(TERMS));
rule proved_by_index: total(TERMS) => total([TERMS[len(TERMS) - 1 - I] for I in indices(TERMS)]);
rule proved_partition:
    total(TERMS) => total([..common(TERMS, [number(1)]), ..without(TERMS, [number(1)])]);
rule proved_groups: total(TERMS) => total([total(G) for G in group_by(TERMS, TERMS)]);
rule proved_sum: total([number(A), number(B)]) => number(sum([A, B]));
rule proved_index_of: total([X, _] as TERMS) => add(TERMS[index_of(TERMS, X)], TERMS[1]);
rule wrong_unique: total(TERMS) => total(unique(TERMS));
rule wrong_third: total([A, B, ..]) => add(A, B);
rule wrong_long_tail: total([A, B, C, D, ..]) => total([A, B, C, D]);

// Kinds with no meaning.
rule proved_same_unknown: pick(_, mystery(X), mystery(X)) => mystery(X);
rule proved_same_name: pick(_, var(A), var(B)) where A == B => var(A);
rule wrong_other_name: pick(_, var("a"), var(_)) => var("a");
rule unknown_no_meaning: mystery(mystery(X)) => X;

// What the solver is not told.
rule unknown_extern: add(X, Y) where is_zero(Y) => X;
rule proved_despite_extern: add(X, number(0)) where is_zero(X) => X;
rule proved_by_assumption: is_missing(X) where is_present(X) => number(0);
rule unknown_impure: number(0) => number(wrapping_sub(next_number(), next_number()));
rule unknown_floats: measured(X) => measured(X / 2.0 + 0.0);
rule unknown_builtin: var(NAME) => var(lower(NAME));
rule unknown_recursion: is_missing(X) where is_constant(X) => number(0);
rule wrong_after_unfolding: X where is_constant(X) => number(0);
rule wrong_named_recursion: tower => number(0);
rule wrong_inside: mul(X, number(0)) where has_variable(X) => number(0);
rule wrong_replacing: add(var, var) as E => E replacing { var => number(0); };

// Rules that cannot fire.
rule unknown_false_guard: number(N) where N > 3 && N < 2 => number(0);
rule unknown_no_change: number(N) => number(N);

tree logic means bool {
    yes();
    both(left: logic, right: logic);
    flip(operand: logic);
    small(operand: expr);
}

meaning yes() = true;
meaning both(A, B) = A && B;
meaning flip(A) = !A;
meaning small(A) = A < 10;

// A tree with no variables, whose counterexamples must be built from its other kinds.
rule proved_double_flip: flip(flip(X)) => X;
rule wrong_forget: both(X, _) => X;
rule proved_across_trees: small(number(N)) where N < 10 => yes();

tree plain {
    box(content: plain);
    nothing();
}

rule unknown_tree: box(X) => X;

// What a rewriting function keeps is proved by induction, and never assumed.
fn zeroed(E: expr): expr {
    number => number(0);
    add(A, B) => add(zeroed(A), zeroed(B));
    _ => E;
}

fn filled(E: expr): expr {
    unknown => number(0);
    add(A, B) => add(filled(A), filled(B));
    _ => E;
}

meaning zeroed(A) = A == null;
meaning filled(A) = A == null;

rule proved_by_induction: is_missing(X) => is_missing(zeroed(X));
rule wrong_false_lemma: is_missing(X) => is_missing(filled(X));
