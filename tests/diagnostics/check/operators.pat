import "imported/plan.pat";

fn strings(S: string): string = S + "s";
fn lists(L: [int]): [int] = L + L;
fn remainder(F: float): float = F % 2;
fn mixed(N: int, F: float): float = N * F;
fn negated(B: bool): bool = -B;
fn inverted(N: int): bool = !N;
fn logical(N: int): bool = N && true;
fn ordered(A: rel, B: rel): bool = A < B;
fn compared(A: rel, B: expr): bool = A == B;
fn never_null(N: int): bool = N != null;
fn other_enum(S: side): bool = inner == S;
fn ambiguous(): bool = left == right;
fn ambiguous_elements(): int = len([left]);
fn empty_list_and_member(): int? = [] + inner;
fn ambiguous_against_empty_list(): bool = [left] == [];
fn null_and_member(): bool = null < inner;
