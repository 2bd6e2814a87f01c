import "imported/plan.pat";

enum hollow {}
tree barren {}
tree defaults {
    wrong_type(count: int = "one");
    wrong_member(kind: join_kind = outer);
    null_for_int(count: int = null);
    node(source: rel = scan);
}
tree swaps {
    one_operand(operand: swaps) commutative;
    unlike_operands(left: swaps, right: int) commutative;
    three_operands(a: swaps, b: swaps, c: swaps) commutative;
    with_a_flag(left: swaps, right: swaps, checked: bool) commutative;
}
fn no_parameter(): int { _ => 1; }
extern type two_lines = "struct\nname";
include "two\nlines.h";
fn no_cases(N: int): int {}
fn no_replacement(PLAN: rel): rel = PLAN replacing {};
fn no_change(PLAN: rel): rel { limit as L => L {}; }
tree unknown_operands { swap(left: misspelt, right: int) commutative; }
