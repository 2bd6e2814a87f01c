module handles;
include "handles_host.h";

/// Costs are equal if their whole dollars are.
extern type cost = "Cost"
    equal "$.cents / 100 == $other.cents / 100"
    hash "$.cents / 100"
    print "print_cost($, $out)"
    read "read_cost($text, &$)";

tree plan
    handle "Group"
    none "NO_GROUP"
    host "Memo"
    kind "$host->entries[$].op"
    tag "@KIND"
    get "$host->entries[$].@field"
    build "intern_@kind($host, $fields)"
{
    scan(
        table: int get "$host->entries[$].number",
        cost: cost? present "$host->entries[$].cost.cents > 5")
        build "intern_scan($host, $table)";
    limit(
        source: plan get "$host->entries[$].inputs[0]",
        count: int get "$host->entries[$].number");
    merge(inputs: [plan] count "$host->entries[$].input_count", fallback: plan?);
}

/// The same groups, read-only, with each group's fallbacks as a linked list of handles.
tree group handle "Group" host "Memo" {
    alternatives(
        fallbacks: [group] get "$host->entries[$].fallback" next "$host->entries[$cell].fallback",
        inputs: [plan]
            count "$host->entries[$].input_count"
            item "$host->entries[$].inputs[$index]");
}

pattern last_resort = alternatives(fallbacks: [.., LAST], inputs: [scan]);
pattern limited_scan = limit(scan as SCAN, COUNT);

ruleset optimize;

rule merge_limits: limit(limit(INPUT, A), B) => limit(INPUT, min(A, B));
rule drop_repeat: merge([..A, X, ..B, X, ..C], F) => merge([..A, X, ..B, ..C], F);
rule lone_input: merge([X], null) => X;

test lone_input: merge([scan(0)], scan(1)) unchanged;
test optimize: merge([limit(limit(scan(0), 3), 7), limit(scan(0), 3)]) => limit(scan(0), 3);
test optimize: merge([scan(1), scan(2), scan(1)], scan(0)) => merge([scan(1), scan(2)], scan(0));
