// A broken declaration causes no errors in its users, and hides none of their own.
tree rel {
    scan(table string);
    limit(source: rel, count: int);
}

fn rows(PLAN: rel): int = 1 +;

ruleset tidy;
rule fine: limit(scan("t") as INPUT, N) where rows(INPUT) < N => INPUT;
rule wrong: limit with cuont == 0 => scan("t");
