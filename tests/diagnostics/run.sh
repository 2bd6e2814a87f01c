#!/bin/sh
# Runs `patc check` on each AREA/NAME.pat, in its folder, and compares what it says with
# AREA/NAME.expected. A first line `// flags: ...` adds flags. With --accept, it writes those files.
# Usage: run.sh PATC [--accept]
set -u
patc=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
accept=${2:-}
actual=$(mktemp) || exit 1
trap 'rm -f "$actual"' EXIT
cd "$(dirname "$0")" || exit 1

# A file with errors must fail, and so must one with warnings under -Werror.
expected_status() {
    case " $2 " in
    *" -Werror "*) pattern='\(error\|warning\): ' ;;
    *) pattern='error: ' ;;
    esac
    if grep -q "^[^ ]* $pattern" "$1"; then echo 1; else echo 0; fi
}

passed=0
failed=0
for file in */*.pat; do
    expected=${file%.pat}.expected
    flags=$(sed -n '1s|^// flags: \([^\r]*\).*|\1|p' "$file")
    # shellcheck disable=SC2086 # the flags are several words
    (cd "$(dirname "$file")" && "$patc" check $flags "$(basename "$file")") > "$actual" 2>&1
    status=$?
    [ "$accept" = --accept ] && cat "$actual" > "$expected"
    if diff -u "$expected" "$actual" && [ "$status" = "$(expected_status "$expected" "$flags")" ]; then
        passed=$((passed + 1))
    else
        echo "FAILED: tests/diagnostics/$file (exit status $status)"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
