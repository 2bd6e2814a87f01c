import "imported/plan.pat";

pattern anything = any as X;
pattern some_list = [_, ..];
pattern which_enum = left | right;
rule whatever: X => X;
rule literal: 1 => 2;
