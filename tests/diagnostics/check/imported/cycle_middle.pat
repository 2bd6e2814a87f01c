import "cycle_end.pat";
