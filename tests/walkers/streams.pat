module streams;

tree rel {
    scan(table: string);
    snapshot(source: rel);
    filter(source: rel, predicate: expr);
    join(left: rel, right: rel, on: expr?);
}

tree expr {
    column(name: string);
    not(operand: expr);
    exists(query: rel);
}
