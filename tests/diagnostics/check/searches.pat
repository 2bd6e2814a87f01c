import "imported/plan.pat";

fn in_a_tree(PLAN: rel): [string] = [T for scan(T) in PLAN];
fn inside_an_int(N: int): [string] = [T for scan(T) inside N];
fn never_held(E: expr): [string] = [T for scan(T) inside E];
fn not_a_node(E: expr): [int] = [1 for 0 inside E];
fn other_result(PLAN: rel): rel = PLAN replacing { number(N) => values(N); };
fn replacing_a_string(S: string): string = S replacing { scan(_) => scan("t"); };
fn untyped(N: int): int { _ let L = [] => N + len(L); }
