import "imported/plan.pat";

fn renamed(E: expr): expr = number(fresh());
fn is_lucky(E: expr): bool = renamed(E) == E;
pattern lucky = any matching is_lucky;
memo fn direct(N: int): int = N + fresh();
memo fn indirect(E: expr): bool = E is lucky;
