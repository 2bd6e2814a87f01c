tree rel {
    scan(table: string);
    limit(source: rel, count: int);
}

rule open: limit(INPUT, N => INPUT;
rule twice: limit(INPUT, N) => limit(limit(INPUT, min(N, 1);
rule extra: limit(INPUT, 0)) => INPUT;
fn tables(PLAN: rel): [string] = [NAME for scan(NAME) inside PLAN;
enum side { left, right };

tree expr {
    column(name: string);

pattern named = column("a");
