module plans;

enum side { inner, outer }

tree rel {
    scan(table: string);
    values(rows: [int]);
    project(source: rel);
    limit(source: rel, count: int);
    join(side: side, left: rel, right: rel, on: expr?, estimate: float?);
}

tree expr {
    column(name: string);
}

pattern limit_over_project = limit(project as CHILD, COUNT);

/// Behind the tests' property of this name.
fn rows(PLAN: rel): int? {
    values(ROWS) => len(ROWS);
    _ => null;
}

/// Named as the tests' predicate is, so that printed patterns check.
fn is_even(N: int): bool = N % 2 == 0;

ruleset simplify;

rule merge_limits: limit(limit(INPUT, A), B) => limit(INPUT, min(A, B));
