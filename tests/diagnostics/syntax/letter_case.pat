tree rel {
    scan(table: string);
    limit(source: rel, count: int);
}

rule lower: limit as top => top;
fn double(n: int): int = n * 2;
enum side { LEFT, right }
rule mixed: limit(InputPlan, 0) => InputPlan;
pattern hidden = limit(_source, 0);
tree expr { any(); }
