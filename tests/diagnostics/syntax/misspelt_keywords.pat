tree rel {
    scan(table: string);
    limit(source: rel, count: int);
}

rul first: limit(INPUT, 0) => INPUT;
rule second prioirty 3: limit(INPUT, 1) => INPUT;
rule third: limit(INPUT, N) wehre N > 3 => INPUT;
extern typ handle = "void *";
tree expr { add(left: expr, right: expr) comutative; }
select * from t;
