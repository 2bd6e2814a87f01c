import "imported/plan.pat";
import "imported/../imported/plan.pat";
import "imported/sibling.pat";
