// Reading a field that several kinds have.
tree shape {
    square(name: string, size: int);
    circle(title: string, size: int);
    line(size: int, name: string);
    point(visible: bool, name: string, size: int);
    ray(name: string, size: int, open: bool);
}

/// One read serves the kinds that have a field at one offset, and no others.
fn sizes(SHAPES: [shape]): [int] =
    [S.size for (square | circle | line | point | ray) as S in SHAPES];
test sizes:
    [square("a", 1), circle("b", 2), line(3, "c"), point(true, "d", 4), ray("e", 5, true)]
    => [1, 2, 3, 4, 5];

fn alike_sizes(SHAPES: [shape]): [int] = [S.size for (square | circle | ray) as S in SHAPES];
test alike_sizes: [ray("e", 5, true), square("a", 1), circle("b", 2)] => [5, 1, 2];
