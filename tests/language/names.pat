// Names that are keywords of this language, of C or of C++, or that libc or generated code uses.
module names;

enum enum { if, else, default, errno, stdin, present, kind }

tree tree {
    in(for: int, where: tree?);
    let(let: tree, as: tree) commutative;
    test(rule: string, with: [tree]);
    union(struct: enum, class: float, this: bool);
    not(and: tree, or: tree, xor: int);
    malloc(free: int, exit: int, size_t: int, int64_t: int);
    node(base: int, kind: enum, size: int, hash: int, context: int, value: int);
    matching();
    list(items: [tree], count: int);
    len(inside: int);
}

tree tree_list {
    tree_kind(new: tree, delete: [tree]);
}

pattern pattern = in with for == 1 as VALUE with where matching (matching as PRESENT);
pattern main = malloc(NULL, EOF, INT_MAX, NAMES_IN);

fn fn(IN: tree): int {
    pattern => 0;
    in(FOR, _) => FOR;
    malloc(NULL, EOF, INT_MAX, NAMES_IN) => NULL + EOF + INT_MAX + NAMES_IN;
    node(CONTEXT, _, RESULT, NODE, MATCH, INT) => CONTEXT * RESULT + NODE * MATCH + INT;
    len(STRUCT) => STRUCT;
    _ => -1;
}
test fn: in(1, matching()) => 0;
test fn: in(1) => 1;
test fn: malloc(1, 2, 3, 4) => 10;
test fn: node(2, kind, 3, 4, 5, 6) => 32;
test fn: len(inside: 8) => 8;

fn printf(RETURN: tree): bool = RETURN is main;
test printf: malloc(0, 0, 0, 0) => true;

fn new_in(WHILE: int): tree = in(for: WHILE + 1);
fn as_in(T: tree): [int] = [IN.for for in as IN inside T];
test new_in: 1 => in(2, null);
test as_in: test("r", [let(in(3), in(4))]) => [3, 4];

fn switch(CASE: enum): enum {
    if => else;
    default => errno;
    errno => stdin;
    _ => present;
}
test switch: if => else;
test switch: errno => stdin;
test switch: kind => present;

// A declaration hides a built-in.
fn min(A: int, B: int): int = A + B;
fn unique(N: int): int = min(N, N);
test unique: 4 => 8;

ruleset ruleset;
rule rule: not(AND, OR, 0) => let(AND, OR);
rule priority priority 1:
    union(default, F, true) as U => U { struct: if, class: F + 1, this: false };
rule for: list([ONLY], COUNT) => list([ONLY, ONLY], COUNT + 1);

// A rule may have the name of a kind, of a function or of a type.
rule node: node(hash: 1) as N => N { hash: 2, base: N.size };
rule tree: tree_kind(NEW, []) => tree_kind(NEW, [NEW]);

test ruleset:
    not(union(default, 0.5, true), list([matching()], 1), 0)
    => let(union(if, 1.5, false), list([matching(), matching()], 2));
test node: node(0, if, 9, 1, 0, 0) => node(9, if, 9, 2, 0, 0);
test ruleset: tree_kind(matching(), []) => tree_kind(matching(), [matching()]);
