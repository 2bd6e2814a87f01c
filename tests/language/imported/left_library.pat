import "terms.pat";

enum verdict { keep, drop }

pattern trivial = truth(true) | and([]);

memo fn judge(E: expr): verdict = E is trivial ? drop : keep;

ruleset filters;
rule drop_filter: filter(INPUT, P) where judge(P) == drop => INPUT;
