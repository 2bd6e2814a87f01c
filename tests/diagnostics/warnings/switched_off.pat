// flags: -Werror -Wall -Wno-unused_capture -Wno-untested_rule
import "imported/plan.pat";

rule field: limit(INPUT, COUNT) => INPUT;
