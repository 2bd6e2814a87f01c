// A binding may leave kinds out, so naming all that it has covers only those.
tree node struct "Node" kind "$->tag" {
    leaf() tag "LEAF";
    wrap(inner: node) tag "WRAP";
}

ruleset unwrap;
rule of_known: wrap((leaf | wrap) as INNER) => INNER;
rule of_undeclared: wrap(!(leaf | wrap) as INNER) => INNER;
rule of_any: wrap(INNER) => INNER;
