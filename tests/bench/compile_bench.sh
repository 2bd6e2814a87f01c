#!/usr/bin/env bash
# Times `patc build`, with warnings on, and the C compiler on its output, at two sizes.
# usage: compile_bench.sh PATC RULE_WRITER FOLDER CC
set -euo pipefail
patc=$1 writer=$2 folder=$3
read -r -a cc <<<"$4"
TIMEFORMAT='%U %S'

# Prints the processor seconds that the command took.
seconds() {
    local times
    times=$({ time "$@" >"$folder/log" 2>&1; } 2>&1) || { cat "$folder/log" >&2; return 1; }
    awk '{ print $1 + $2 }' <<<"$times"
}

compile_all() {
    local file
    for file in "$1"/*.c; do
        "${cc[@]}" -std=c11 -O2 -Iruntime/include -c "$file" -o "${file%.c}.o" || return
    done
}

build_afresh() {
    rm -rf "$1"
    seconds "$patc" build "$1.pat" -o "$1"
}

# Prints the least seconds of five runs of patc, and the bytes of C.
measure_patc() {
    local out=$folder/$1_$2 building
    "$writer" "$1" "$2" >"$out.pat"
    building=$(for _ in 1 2 3 4 5; do build_afresh "$out" || exit; done | sort -g | sed -n 1p) || return
    echo "$building $(cat "$out"/*.[ch] | wc -c)"
}

# Takes a shape, and the two numbers of rules at which to time the C compiler.
report() {
    local shape=$1 few=$2 many=$3 small large note=
    if [ "$many" != 10000 ]; then
        measure_patc "$shape" "$few" >/dev/null
        measure_patc "$shape" "$many" >/dev/null
        note="  at $few and $many rules"
    fi
    small=$(measure_patc "$shape" 1000)
    large=$(measure_patc "$shape" 10000)
    small+=" $(seconds compile_all "$folder/${shape}_$few")"
    large+=" $(seconds compile_all "$folder/${shape}_$many")"
    awk -v shape="$shape" -v note="$note" '{
        printf "  %-32s %10.2f s %10.2f s %7.1fx  %s\n", shape ": patc build", $1, $4, $4 / $1,
            $4 < 1 ? "meets 1 s" : "MISSES 1 s"
        printf "  %-32s %9.2f MB %9.2f MB %7.1fx\n", shape ": C text", $2 / 1e6, $5 / 1e6, $5 / $2
        printf "  %-32s %10.2f s %10.2f s %7.1fx%s\n", shape ": cc -O2", $3, $6, $6 / $3, note
    }' <<<"$small $large"
}

mkdir -p "$folder"
printf '\n%-34s %12s %12s %8s\n' 'Compiling rules' '1,000' '10,000' 'ratio'
for shape in typical scattered commutative; do
    report "$shape" 1000 10000
done
# Each of these rules is a nest of loops, over 10,000 of which the C compiler would take minutes.
for shape in spreads nested; do
    report "$shape" 30 300
done
