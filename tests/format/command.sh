#!/bin/sh
# Runs `patc fmt` as a user does. Usage: command.sh PATC
set -u
patc=$(realpath "$1")
manual=$(realpath docs/editors.md)
folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit
passed=0
failed=0

# expect NAME STATUS COMMAND...
expect() {
    name=$1 status=$2
    shift 2
    "$@" >out 2>err
    if [ $? -eq "$status" ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "failed: $name" && cat out err
    fi
}

# The manual's Nth text block.
example() {
    awk -v wanted="$1" '/^```/ { inside = $0 == "```text" && ++seen == wanted; next } inside' "$manual"
}

example 1 >messy.pat
example 2 >tidy.pat
cp messy.pat messy.kept
printf 'module  m' >broken.pat

expect 'check passes the style' 0 "$patc" fmt --check tidy.pat
expect 'check fails other text' 1 "$patc" fmt --check tidy.pat messy.pat
cp err report
expect 'check names the place' 0 grep -q '^messy.pat:1:19: error: the file is not formatted' report
expect 'check changes nothing' 0 cmp messy.pat messy.kept

expect 'filter' 0 "$patc" fmt - <messy.pat
cp out filtered
expect 'filter gives the example in the manual' 0 cmp filtered tidy.pat
expect 'filter fails on a syntax error' 1 "$patc" fmt - <broken.pat
cp out filtered
expect 'and prints nothing' 1 test -s filtered

chmod 640 messy.pat
ln -s messy.pat link.pat
touch -t 200001010000 tidy.pat
expect 'bad files fail the run' 1 "$patc" fmt broken.pat missing.pat link.pat tidy.pat
expect 'but not the good ones' 0 cmp messy.pat tidy.pat
expect 'a broken file stays' 0 test "$(cat broken.pat)" = 'module  m'
expect 'a link stays' 0 test -L link.pat
expect 'permissions stay' 0 test -n "$(find messy.pat -perm 640)"
expect 'a formatted file is not touched' 0 test -z "$(find tidy.pat -mtime -1)"

{ printf '\357\273\277' && sed 's/$/\r/' messy.kept; } >windows.pat
expect 'CRLF and a byte order mark' 0 "$patc" fmt windows.pat
expect 'give the same result' 0 cmp windows.pat tidy.pat
expect 'no file is wrong usage' 2 "$patc" fmt

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
