#!/bin/sh
# Looks for false alarms: compiles and runs random rules on many terms, and fails if a rule fires
# of which patc said that it never can. It also fails if too few rules are of either sort to tell.
# Usage: alarms.sh PATC RANDOM_RULES FOLDER SEED...
set -u
patc=$1 generate=$2 folder=$3
shift 3
mkdir -p "$folder" || exit 1
passed=0
failed=0
for seed in "$@"; do
    file=$folder/seed_$seed.pat
    "$generate" rules "$seed" > "$file"
    "$patc" check "$file" 2>&1 |
        sed -n 's/.*warning: rule .r\([0-9]*\). can never.*/\1/p' | sort -u > "$folder/dead"
    "$generate" terms "$seed" | CFLAGS='' "$patc" run "$file" --rules all |
        sed -n 's/^fired(\([0-9]*\),.*/\1/p' | sort -u > "$folder/fired"
    wrong=$(comm -12 "$folder/dead" "$folder/fired" | tr '\n' ' ')
    dead=$(grep -c . "$folder/dead")
    fired=$(grep -c . "$folder/fired")
    echo "seed $seed: of $(grep -c '^rule r' "$file") rules, $fired fired and $dead were reported"
    if [ -z "$wrong" ] && [ "$dead" -ge 50 ] && [ "$fired" -ge 50 ]; then
        passed=$((passed + 1))
    else
        echo "FAILED: $file; reported, but fired: $wrong"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
