// The trees that most tests of the language share.
enum join_kind { inner, left, right, full }

tree rel {
    scan(table: string);
    values(rows: int);
    filter(source: rel, predicate: expr);
    project(source: rel, outputs: [expr]);
    limit(source: rel, count: int);
    offset(count: int, source: rel);
    join(kind: join_kind, left: rel, right: rel, on: expr?);
    union(sources: [rel]);
}

tree expr {
    column(name: string);
    number(value: int);
    real(value: float);
    truth(value: bool);
    add(left: expr, right: expr) commutative;
    lt(left: expr, right: expr);
    ge(left: expr, right: expr);
    not(operand: expr);
    and(terms: [expr]);
    exists(query: rel);
}
