// flags: -Werror
// With no rules and some documentation, this file is there for others to import.

/// Twice the number.
fn doubled(N: int): int = N * 2;
fn halved(N: int): int = N / 2;
