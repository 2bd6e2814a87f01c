module plan;

pattern unseen = scan;
fn is_small(N: int): bool = N < 10;
