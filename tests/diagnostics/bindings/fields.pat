enum side { left, right }

tree node struct "Node" kind "$->tag" tag "@KIND" {
    uncounted(items: [node]);
    nested(rows: [[node]], maybe: [node]?);
    optional(width: int?);
    misfit(value: int count "1" length "2" values "A" present "1" set "0");
    linked(numbers: [int] next "$cell->next", cells: [node] cell "Cell" count "$->size");
    mapped(few: side values "LEFT", gap: side values "LEFT,, RIGHT");
    half(first: node set "$slot = $value", second: node);
    chain(links: [node] next "$cell->next" set "$slot = $value");
    placed(name: string length "size($index)", parts: [node] count "1" item "$cell");
    made(value: int) build "make($host, $valeu, $#value, $)";
}
