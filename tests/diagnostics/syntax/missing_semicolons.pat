module semicolons

tree rel {
    scan(table: string)
    limit(source: rel, count: int);
}

extern fn rows(PLAN: rel): int
ruleset tidy
rule drop: limit(INPUT, N) where rows(INPUT) < N => INPUT // a comment is not the end

fn depth(PLAN: rel): int {
    scan => 1
    limit(INPUT, _) => depth(INPUT) + 1;
}

test depth: scan("t") => 1
