allow(shadowd) fn one(): int = 1;
allow(loop, everything) fn two(): int = 2;
