# Checks the TextMate grammar against highlights.tsv. jq's regular expressions are Oniguruma's, as
# TextMate's are; this scans a line as TextMate does, earliest match first, then first rule.

def match_from($line; $from):
  . as $expression | $line | first(match("\\A.{\($from)}.*?\\K(?:\($expression))")) // empty;

def covers($column): .offset >= 0 and .offset <= $column and $column < .offset + .length;

# Input: a grammar or a begin/end rule. `outer` finishes the scan after the rule's end.
def scope_at($line; $from; $column; outer):
  . as $context
  | [(select(.end) | {rule: ., ends: true, found: (.end | match_from($line; $from))}),
     (.patterns[]? | {rule: ., found: (.match // .begin | match_from($line; $from))})]
  | min_by(.found.offset) as $next
  | (($next.found.offset // 0) + ($next.found.length // 0)) as $after
  | if $next == null or $next.found.offset > $column then $context.name
    elif $after > $column then
      [$next.found.captures | to_entries[] | select(.value | covers($column))
       | $next.rule.captures[.key + 1 | tostring].name // empty][0] // $next.rule.name
    elif $next.ends then $after | outer
    elif $next.rule.begin then
      $next.rule | scope_at($line; $after; $column; . as $resume | $context | scope_at($line; $resume; $column; outer))
    else $context | scope_at($line; $after; $column; outer) end;

[inputs | split("\t")][1:]
| map(. as [$line, $text, $scope]
      | ($grammar[0] | del(.name) | scope_at($line; 0; $line | index($text); null) // "-" | rtrimstr(".pat"))
      | if . == $scope then null else "`\($text)` in `\($line)`: expected \($scope), got \(.)" end)
| map(select(.)) as $failures
| "\(length - ($failures | length)) passed, \($failures | length) failed" as $total
| if $failures == [] then $total else $failures + [$total, ""] | join("\n") | halt_error(1) end
