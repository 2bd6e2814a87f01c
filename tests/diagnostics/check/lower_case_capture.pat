import "imported/plan.pat";

rule in_pattern: limit(input, 0) => values(0);
rule in_result: limit(INPUT, 0) => input;
