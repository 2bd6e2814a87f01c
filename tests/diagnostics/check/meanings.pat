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
