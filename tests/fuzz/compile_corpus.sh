#!/bin/sh
# Whatever `patc check` accepts must compile without a warning, as C and as C++: tries that on each
# file in a folder.
# A program that quotes the host's own C is skipped, since that C may be anything.
# Many programs give the same C, which is compiled once.
# Usage: compile_corpus.sh PATC FOLDER
set -u
patc=$1
work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
passed=0
failed=0
skipped=0
ulimit -v 2000000 # a runaway patc is a finding, and must not take the machine with it

# Compiles the C in $work/out with the given flags.
compiles_with() {
    # shellcheck disable=SC2086 # CC may be several words
    ${CC:-cc} "$@" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iruntime/include \
        "$work"/out/*.c 2>"$work/log"
}

# Compiles it in both languages, unless the same has passed before.
compiles() {
    mark=$work/passed-$(cat "$work"/out/* | sha256sum | cut -c 1-64)
    [ -e "$mark" ] && return
    compiles_with -std=c11 && compiles_with -x c++ -std=c++17 && : >"$mark"
}

for file in "$2"/*; do
    cp "$file" "$work/fuzz.pat"
    timeout 60 "$patc" check "$work/fuzz.pat" 2>/dev/null
    [ $? -eq 1 ] && continue
    if tr '\r\n' '  ' <"$file" | grep -aqE '(include|struct|handle|extern +type[^;]*=) *"'; then
        skipped=$((skipped + 1))
        continue
    fi
    rm -rf "$work/out"
    if timeout 60 "$patc" build "$work/fuzz.pat" -o "$work/out" 2>"$work/log" && compiles; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "$file: $(grep -a -m 1 error "$work/log")"
    fi
done
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ]
