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

// What the tests' own property and predicate are called, so that printed patterns check.
fn rows(PLAN: rel): int? {
    values(ROWS) => len(ROWS);
    _ => null;
}

fn is_even(N: int): bool = N % 2 == 0;

ruleset simplify;

rule merge_limits: limit(limit(INPUT, A), B) => limit(INPUT, min(A, B));
