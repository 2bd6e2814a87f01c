tree expr means int { zero(); number(value: int); add(left: expr, right: expr); }
tree plain { leaf(); }
tree words means string { word(); }

meaning number(N) = N;
meaning number(0) = 0;
meaning add(A, B) = A < B;
meaning zero() = null;
meaning leaf() = 1;
meaning zero | number = 0;
meaning numbr(N) = N;

// Lists and optionals of children stand for their values.
tree total means int { all(terms: [total], otherwise: total?); }
meaning all(TERMS, OTHERWISE) = len(TERMS) > 0 ? sum(TERMS) : OTHERWISE;

extern fn is_below(E: expr, BOUND: int): bool;
extern fn size(E: expr): int;
extern fn is_small(E: expr): bool;
extern fn is_odd(E: expr, F: expr): bool;
meaning is_below(E, BOUND) = E < BOUND;
meaning is_below(_, _) = true;
meaning size(E) = E > 0;
meaning is_small(E, _) = E < 10;
meaning is_small(E) = E + 1;
meaning is_odd(E, E) = E % 2 == 1;
