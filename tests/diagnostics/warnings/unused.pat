import "imported/plan.pat";

rule field: limit(INPUT, COUNT) => INPUT;
rule whole: filter(INPUT, _) as NODE => INPUT;
rule spread: union([FIRST, ..REST]) => FIRST;
rule clause for (OP) in [(lt), (ge)]: OP(A, _) let number(N) = A => A;
rule inner: and(TERMS) => and([truth(true) for not(X) in TERMS]);

fn forgotten(N: int): int = N;
fn ping(N: int): int = N > 0 ? pong(N - 1) : helper(N);
fn pong(N: int): int = ping(N);
extern fn never_called(): int;

// Near misses.
pattern gives_its_captures = limit(INPUT, COUNT);
rule repeated: add(X, X) => number(tested(0));
allow(unused_capture) rule named_for_the_reader: sample(INPUT, RATE, _) => INPUT;
fn helper(N: int): int = N;
fn tested(IGNORED: int): int = 1;
fn only_tested(N: int): int = N;
test only_tested: 1 => 1;
/// The host calls this.
fn exported(N: int): int = N;
