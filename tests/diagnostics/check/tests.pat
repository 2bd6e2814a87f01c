import "imported/plan.pat";

rule shrink: limit(_, 0) => values(0);
ruleset all = shrink;

test shrink: number(1) unchanged;
test shrink: values(1) => number(1);
test shrink: limit(X, 0) unchanged;
test all: 1 unchanged;
test all: values(1) => number(1);
test within: values(1) => true;
test max_rows: values(1) => "one";
test max_rows: values(1) unchanged;
