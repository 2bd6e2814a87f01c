tree plain {
    leaf(value: int get "$->value");
}

tree both struct "Node" handle "int" none "0" {
    pair();
}

tree tagged struct "Node" kind "$->tag" {
    one() tag "ONE";
    uno() tag "ONE";
    untagged();
    asked() when "is_asked($)";
}

tree tested struct "Node" {
    yes() when "is_yes($)";
    no();
    maybe() tag "MAYBE";
}

tree handles handle "int" {
    group(size: int) struct "Group";
}
