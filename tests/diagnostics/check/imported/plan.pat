enum join_kind { inner, left, right, full }
enum side { left, right }

tree rel {
    scan(table: string);
    values(rows: int);
    filter(source: rel, predicate: expr);
    project(source: rel, outputs: [expr]);
    limit(source: rel, count: int);
    sample(source: rel, count: float = 0.5);
    join(kind: join_kind, left: rel, right: rel, on: expr?);
}

tree expr {
    nothing();
    column(name: string);
    number(value: int);
    add(left: expr, right: expr) commutative;
    lt(left: expr, right: expr);
    not(operand: expr);
    and(terms: [expr]);
}

pattern empty = values(0);

extern fn max_rows(PLAN: rel): int?;
extern fn is_small(PLAN: rel): bool;
extern fn within(PLAN: rel, N: int): bool;
extern impure fn fresh(): int;
