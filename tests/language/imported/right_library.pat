module other_name;
import "terms.pat";

tree report {
    report(plans: [rel], grid: [[expr?]]);
}

fn wrapped(L: [expr]): [[expr?]] = [[E, null] for E in L];

ruleset limits;
rule drop_limit priority 1: limit(values(0), _) => values(0);
