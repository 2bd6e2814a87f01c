#!/bin/sh
# Takes the linter, and checks its findings, their positions, and its answers to bad input.
. tests/examples/expect.sh
lint=$1
delete='warning: DELETE without WHERE removes every row [delete_without_where]'

# long BEFORE COUNT PIECE AFTER [COUNT PIECE]: lints one long statement, without positions.
long() {
    { printf %s "$1"; repeated "$2" "$3"; printf %s "$4"; repeated "${5:-0}" "$6"; } |
        "$lint" - 2>&1 | sed 's/^<stdin>:[0-9:]* //'
}
deep='error: the statement nests too deep for libpg_query'

expect 'every check' 1 "$(cat tests/examples/sample.expected)" "$lint" examples/sqllint/sample.sql
expect 'a sound file' 0 '' given 'SELECT 1; CREATE TABLE t (a int);' "$lint" -
expect 'an empty file' 0 '' given '' "$lint" -
expect 'a byte order mark' 1 "<stdin>:1:13: $delete" given '\357\273\277DELETE FROM t;' "$lint" -
expect 'CRLF and tabs' 1 "<stdin>:3:2: $delete" given '\r\nDELETE FROM\r\n\tt;\r\n' "$lint" -
expect 'a syntax error' 1 '<stdin>:2:12: error: syntax error at or near "FORM"' \
    given "SELECT '\303\251\303\251';\nSELECT a b FORM t" "$lint" -
expect 'an open quote' 1 "<stdin>:1:8: error: unterminated quoted string at or near \"'a\"" \
    given "SELECT 'a" "$lint" -
expect 'UTF-16' 1 '<stdin>:1:2: error: a NUL byte; save the file as UTF-8' given 'S\0E\0' "$lint" -
expect 'a missing file, then another' 1 "no.sql: error: No such file or directory
<stdin>:1:13: $delete" given 'DELETE FROM t' "$lint" no.sql -
expect 'a folder' 1 'tests: error: Is a directory' "$lint" tests
expect 'no file' 2 "$("$lint" --help)" "$lint"
expect 'a long list' 0 '' long 'SELECT 1 WHERE a NOT IN (0' 100000 ', 1' ')'
expect 'many terms' 0 '' long 'SELECT 1 WHERE a' 10000 ' OR a = 1' ''
expect 'many branches' 0 '' long 'SELECT 1' 1000 ' UNION SELECT 1' ''
expect 'the longest sum' 0 '' long 'SELECT 1' 1990 '+a' ''
expect 'the deepest subquery' 0 '' long 'SELECT ' 390 '(SELECT ' 1 390 ')'
expect 'too long a sum' 0 "$deep" long 'SELECT 1' 5000 '+a' ''
expect 'too many branches' 0 "$deep" long 'SELECT 1' 50000 ' UNION SELECT 1, 2' ''
expect 'too deep a subquery' 0 "$deep" long 'SELECT ' 3000 '(SELECT ' 1 3000 ')'
expect 'sums of sums' 0 "$deep" long 'SELECT ' 9 '(' 1 9 "$(repeated 1000 +a))"
finish
