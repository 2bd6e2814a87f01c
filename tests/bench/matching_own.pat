module own;

tree rel {
    scan(id: int);
    filter(id: int, source: rel);
    project(id: int, source: rel);
    limit(id: int, source: rel);
}

pattern limit_over_project = limit with source matching project as CHILD;
