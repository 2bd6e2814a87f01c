import "imported/cycle_middle.pat";
