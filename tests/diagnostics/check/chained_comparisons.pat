enum side { left, right }

fn between(A: int): bool = 0 < A < 5;
fn all_equal(A: int, B: int): bool = A == B == 1;
fn tighter_on_the_right(A: int, B: int): bool = A == B <= 5;
fn three_links(A: int, B: int): bool = 0 <= A < B < 9;
fn with_sums(A: int): bool = 0 < (A + 1) * 2 < 5;
fn with_choice(A: int, B: bool): bool = 0 < (B ? A : 1) < 5;
fn members(A: side): bool = A == left == right;
fn on_two_lines(A: int): bool = 0 < A
    < 5;
fn truths(A: int, B: bool, C: bool?): bool = A < 5 == B && C == A < 5 && A < 1 != A < 2;
