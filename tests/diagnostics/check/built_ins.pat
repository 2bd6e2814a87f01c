import "imported/plan.pat";

fn no_form(PLAN: rel): int = len(PLAN);
fn arity(): int = min(1, 2, 3);
fn one_form(S: string): int = wrapping_add(1, S);
fn not_a_list(N: int): [int] = unique(N);
fn other_element(L: [int]): bool = contains(L, "a");
fn other_list(L: [int], M: [string]): [int] = without(L, M);
fn mixed(N: int, F: float): float = max(N, F);
fn after_an_error(): int = len(MISSING);
