#!/bin/sh
# Checks that domain-cases, given as $1, passes right answers and reports wrong ones and bad files.
program=$1
folder=$(mktemp -d) && trap 'rm -rf "$folder"' EXIT
passed=0 failed=0

# expect NAME STATUS TEXT CONTENT: a file of CONTENT gives STATUS, and TEXT among its output.
expect() {
    printf '%b' "$4" >"$folder/cases.tsv"
    output=$("$program" "$folder/cases.tsv" 2>&1)
    if [ $? = "$2" ] && printf '%s\n' "$output" | grep -qF -- "$3"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf '%s: expected status %s and "%s" in:\n%s\n' "$1" "$2" "$3" "$output" | sed 's/^/  /'
    fi
}

header='op\ttype\targ1\targ2\tresult'
union='union\tbigint\t{[1, 2)}\t{NULL, [2, 3]}'
expect 'right answer' 0 '1 passed, 0 failed' "$header\n$union\t{NULL, [1, 3]}\n"
expect 'saved on Windows' 0 '1 passed, 0 failed' "\0357\0273\0277$header\r\n\r\n$union\t{NULL, [1, 3]}\r\n"
expect 'wrong answer' 1 ':2:1: error: union gave {NULL, [1, 3]}, not {[1, 3]}' "$header\n$union\t{[1, 3]}"
expect 'same double' 0 '1 passed' 'span\tdouble\t{-0.0, 5e-324}\t\t{[-0.0, 4.9E-324]}\n'
expect 'other double' 1 '0 passed, 1 failed' 'span\tdouble\t{1.0}\t\t{1.0000000000000002}\n'
expect 'opaque value' 0 '1 passed' "includes_value\topaque\t{all}\t'x'\ttrue\n"
expect 'tuples' 0 '1 passed' 'tuple_intersect\tbigint\ta: {1}\ta: {2}\tnone\n'
expect 'bad argument' 1 'bad argument: expected' 'is_single_value\tbigint\t{1\t\tfalse\n'
expect 'unknown type' 1 'unknown type: date' 'span\tdate\t{1}\t\t{1}\n'
expect 'unknown operation' 1 'unknown operation: xor' 'xor\tbigint\t{1}\t{1}\t{}\n'
expect 'short line' 1 'expected five fields' 'span\tbigint\t{1}\n'
expect 'no cases' 1 'no cases' "$header\n"

echo "$passed passed, $failed failed"
[ $failed = 0 ]
