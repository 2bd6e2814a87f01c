#!/bin/sh
# Takes a source file, a file of its compiler flags (one a line) and further flags, and runs
# clang-tidy on it. Prints only findings.
source=$1 flags=$2
shift 2
while IFS= read -r flag; do
    [ -z "$flag" ] || set -- "$@" "$flag"
done <"$flags"
findings=$(clang-tidy --quiet "$source" -- "$@" 2>&1) && exit
printf '%s\n' "$findings" | grep -v ' generated\.$'
exit 1
