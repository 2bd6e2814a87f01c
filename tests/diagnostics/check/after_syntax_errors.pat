import "imported/plan.pat";

tree shape { circle(radius int); square(side: int); }
enum colour { red green }
fn area(S: shape): int = 1 +;
pattern round = circle(;
rule unfinished: square(N) => square(N)

// Uses of what is broken are no further mistakes, but the last line has one of its own.
rule user: circle(R, _) where R is round && R is (any with area == R) => square(area(R, R));
fn tint(C: colour): bool = C == green;
test unfinished: 1 => 2;
fn reported(S: shape): string { square(N) => N; }
