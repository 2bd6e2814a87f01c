fn doubled(N: int): int = N << 1;
fn halved(N: int): int = N >> 1;
fn flipped(N: int): int = ~N;
fn mixed(N: int): int = N ^ 1;
