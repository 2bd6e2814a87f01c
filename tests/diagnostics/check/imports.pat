import "imported/nowhere.pat";
import "imported/plan";
import "imported";
import "";
import "imports.pat";

// These names may be in the files that are missing.
rule silent: limit(X, 0) with cost == 1 => values(0);
fn reported(N: int): string = N;
