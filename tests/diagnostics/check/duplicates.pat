import "imported/plan.pat";

enum colour { red, green, red }
tree colour { paint(shade: int, shade: int); }
tree shape { circle(); circle(radius: int); }
fn twice(A: int, A: string): string = A;
pattern twice = circle;
fn scan(N: int): int = N;
rule again: values(1) => values(0);
ruleset again;
enum int { one }
module first;
module second;

// Uses of these names are no further mistakes.
fn user(C: colour): int = twice(circle(1, 2), scan("t"));
