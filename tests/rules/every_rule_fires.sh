#!/bin/sh
# Runs sqllogictest files through the optimizer, checking the plan after every firing.
# Fails on a wrong answer, and on each rule of the library that no query fires.
# Usage: every_rule_fires.sh PATSQL FILE...
set -eu
patsql=$1
shift

status=0
report=$("$patsql" --check --coverage slt "$@") || status=1
printf '%s\n' "$report" | awk '
    $1 == "never" { print "error: no query fires the rule " $2; idle++ }
    / rules fired$/ { print; fired = $1; rules = $3 }
    / passed, / { passed = $1; failed = $3 + $5 }
    END {
        failed += idle + (rules == 0 || fired + idle != rules)
        print passed + fired " passed, " failed " failed"
        exit failed > 0
    }' || status=1
exit $status
