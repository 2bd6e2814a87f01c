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
    scalars, conditions, subqueries, empty_inputs, outer_joins, term_inference, filters, joins,
    constraints, domain_inference, literal_rows, limits, windows, sorts, aggregates, sets,
    join_removal, projections, decorrelation;

/// One firing often makes way for the next at the same place.
ruleset unfold top_down = ctes, union_chains;

/// Top-down, so that the columns and rows that are not needed are gone before the walk gets there.
/// Once is enough, since the next round tries every node again.
ruleset narrow top_down once = push_limit_through_project, self_joins, join_trees, pruning;

/// Both of these, for a host that wants no more than that.
ruleset trim top_down = unfold, narrow;

/// Each phase can give the others work, so they take turns until none changes the plan.
ruleset optimize repeat = unfold then narrow then normalize;

// A filter over a cross join becomes an equi-join of two constrained scans with few columns.
test optimize:
    query(
        filter(join(inner, t(), u(), integer(1)), and([link(), eq(integer(7), col(1))])),
        [col(12)],
        ["c"])
    => query(
        join(
            inner,
            scan("t", [col(1)], tuple_domain("1: {7}")),
            u_where(tuple_domain("11: {7}")),
            link()),
        [col(12)],
        ["c"]);

// Of a UNION ALL over tables with CHECK ranges, only the tables that can match are scanned.
test optimize:
    query(
        filter(
            union_all([col(5)], [branch(digits(), [col(31)]), branch(t(), [col(1)])]),
            gt(col(5), integer(9))),
        [col(5)],
        ["n"])
    => query(scan("t", [col(1)], tuple_domain("1: {[10, +inf)}")), [col(1)], ["n"]);

// A bound on row_number becomes a top-N, and implies the filter.
test optimize:
    query(filter(ranked_t("row_number"), le(col(5), integer(3))), [col(2)], ["b"])
    => query(top_of_t(row_number, 3), [col(2)], ["b"]);

// A comparison with a correlated count sees 0 where nothing matches, so the join stays outer.
test optimize:
    query(filter(t(), eq(scalar(count_of_matches(), col(5)), integer(0))), [col(2)], ["b"])
    => query(
        filter(
            join(left, t(), aggregate(scan("u", [col(11)]), [col(11)], [count_as(5)]), link()),
            eq(coalesce([col(5), integer(0)]), integer(0))),
        [col(2)],
        ["b"]);
