// Imports are transitive, and a file that is reached twice is one module.
import "imported/left_library.pat";
import "imported/right_library.pat";
import "./imported/../imported/left_library.pat";

fn verdicts(L: [expr]): [verdict] = [judge(E) for E in L];
test verdicts: [and([]), number(1)] => [drop, keep];

fn trivial_ones(R: report): int = len([1 for trivial inside R]);
test trivial_ones: report([filter(scan("t"), and([]))], wrapped([truth(true), number(1)])) => 2;

ruleset own;
rule empty_scan: scan("") => values(0);

ruleset all = filters, limits, own;
test all:
    report([limit(filter(scan(""), truth(true)), 3)], [[exists(scan(""))]])
    => report([values(0)], [[exists(values(0))]]);
test drop_filter: filter(scan("t"), and([])) => scan("t");
test judge: truth(false) => keep;
