enum join_kind { inner, left, right, full }

tree rel {
    scan(table: string);
    values(rows: int);
    filter(source: rel, predicate: expr);
    limit(source: rel, count: int);
    sample(source: rel, rate: float, seeded: bool = false);
    join(kind: join_kind, left: rel, right: rel, on: expr?);
    union(sources: [rel]);
}

tree expr {
    column(name: string);
    number(value: int);
    truth(value: bool);
    add(left: expr, right: expr) commutative;
    lt(left: expr, right: expr);
    ge(left: expr, right: expr);
    not(operand: expr);
    and(terms: [expr]);
}

pattern empty = values(0) | limit with count == 0;

fn is_literal(E: expr): bool = E is (number | truth);
fn conjuncts(E: expr): [expr] { and(TERMS) => TERMS; _ => [E]; }

extern fn is_small(PLAN: rel): bool;
extern impure fn coin(): bool;
