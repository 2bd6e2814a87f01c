// The whole library, as the one ruleset `optimize`.
import "arithmetic.pat";
import "comparisons.pat";
import "conditionals.pat";
import "conditions.pat";
import "constraints.pat";
import "ctes.pat";
import "decorrelation.pat";
import "empty_inputs.pat";
import "folding.pat";
import "in_lists.pat";
import "inference.pat";
import "join_removal.pat";
import "joins.pat";
import "nulls.pat";
import "projections.pat";
import "pruning.pat";
import "row_limits.pat";
import "sets.pat";
import "subqueries.pat";
import "window_functions.pat";

/// Rewrites expressions alone, whatever operator holds them.
ruleset scalars = folding, nulls, arithmetic, comparisons, logic, conditionals, in_lists;

/// Bottom-up, so that a rule finds its operator's inputs and expressions in normal form. The order
/// is what an operator tries first: a filter is simplified, then moved as far as it goes, and only
/// where it comes to rest is it turned into a constraint or a join.
ruleset normalize =
    scalars, conditions, subqueries, empty_inputs,
    outer_joins, term_inference, filters, joins, constraints, domain_inference,
    literal_rows, limits, windows, sorts, aggregates, sets, projections, join_removal,
    decorrelation;

/// Top-down, so that what is no longer needed is gone before the walk reaches it.
ruleset trim top_down = ctes, pruning;

/// Each phase can give the other work, so they take turns until neither changes the plan.
ruleset optimize repeat = trim then normalize;
