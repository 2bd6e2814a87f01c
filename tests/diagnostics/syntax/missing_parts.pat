tree rel {
    scan(table: string);
    limit(source: rel, count: int);
}

tree expr {
    column(name string);
    add(left: expr right: expr);
    not(operand: );
}

rule no_result: limit(INPUT, 0) =>
rule no_colon limit(INPUT, 1) => INPUT;
fn no_type(N: int) = N;
test no_type: 1;

fn sign(N: int): int {
    0 => ;
    _ where N > => 1;
    _ => N < 0 ? -1;
}

rule unfinished: limit(INPUT, 2)
