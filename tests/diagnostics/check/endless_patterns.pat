import "imported/plan.pat";

pattern direct = scan | direct;
pattern first = !second;
pattern second = values | first;
pattern descends = scan | limit(descends, _);
rule silent: limit(direct, _) | filter(first, _) => values(0);
