tree rel {
    scan(table: string);
    limit(source: rel, count: int);
}

rule arrow: limit(INPUT, 0) -> INPUT;
rule guard: limit(INPUT, N) if N > 3 and N < 9 => INPUT;
rule assign: limit(INPUT, N) where N = 3 => INPUT;
fn result(N: int) -> int = N;
pattern either = scan || limit;
pattern rest = limit(..);
pattern compared = limit with count = 3;
fn is_known(PLAN: rel): bool = PLAN is scan | limit;
#include <stdio.h>
