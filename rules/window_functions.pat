// Window functions. A bound on a row's number or rank becomes a top-N for each partition.
import "domains.pat";

private fn ranking_of(FUNCTION: expr): ranking? {
    over(function: "row_number") => row_number;
    over(function: "rank") => rank;
    over(function: "dense_rank") => dense_rank;
    _ => null;
}

/// The rows of a window that rank at most COUNT. Missing unless a ranking is its only function, as
/// any other would need the rest of the rows, or if there are no more rows than that anyway.
private fn top_rows(WINDOW: rel, COUNT: int): rel? {
    window(INPUT, PARTITION, ORDER, [define(RANK, FUNCTION)])
        let any as RANKING = ranking_of(FUNCTION)
        where COUNT > 0 && !at_most(INPUT, COUNT) && !may_be_endless(INPUT)
        => top_per_partition(INPUT, PARTITION, ORDER, RANKING, RANK, COUNT);
    _ => null;
}

/// The greatest value of an integer column that the condition lets through. Fails if there is none.
private fn upper_bound(CONDITION: expr, COLUMN: expr): int =
    domain_int_high(domain_tighten(tuple_get(bounds(CONDITION), id_of(COLUMN))));

test fn ranked_t(FUNCTION: string): rel =
    window(t(), [col(1)], [key(col(2))], [define(col(5), over(FUNCTION, []))]);

test fn top_of_t(RANKING: ranking, COUNT: int): rel =
    top_per_partition(t(), [col(1)], [key(col(2))], RANKING, col(5), COUNT);

ruleset windows;

/// The filter rejects every row that ranks beyond its bound. It stays, and `drop_implied_terms`
/// removes those of its terms that the bound implies.
rule filter_on_rank_to_top_per_partition:
    filter(window(functions: [define(RANK, _)]) as WINDOW, PREDICATE)
    => filter(top_rows(WINDOW, upper_bound(PREDICATE, RANK)), PREDICATE);

test filter_on_rank_to_top_per_partition:
    filter(ranked_t("row_number"), lt(col(5), integer(4)))
    => filter(top_of_t(row_number, 3), lt(col(5), integer(4)));
test filter_on_rank_to_top_per_partition:
    filter(ranked_t("rank"), eq(col(5), integer(2)))
    => filter(top_of_t(rank, 2), eq(col(5), integer(2)));
test filter_on_rank_to_top_per_partition:
    filter(ranked_t("rank"), gt(col(5), integer(2))) unchanged;
test filter_on_rank_to_top_per_partition:
    filter(ranked_t("count"), lt(col(5), integer(4))) unchanged;
test filter_on_rank_to_top_per_partition:
    filter(ranked_t("row_number"), le(col(5), integer(-1))) unchanged;

// The upper window needs all the rows, whatever their number in the lower one.
test filter_on_rank_to_top_per_partition:
    filter(window(ranked_t("row_number"), [col(2)], [], [numbering(6)]), le(col(5), integer(1)))
    unchanged;

/// The filter rejects the rows that rank between its bound and the count.
rule lower_top_per_partition:
    filter(top_per_partition as TOP, PREDICATE)
    let BOUND = upper_bound(PREDICATE, TOP.column)
    where 0 < BOUND && BOUND < TOP.count
    => filter(TOP { count: BOUND }, PREDICATE);

test lower_top_per_partition:
    filter(top_of_t(rank, 5), le(col(5), integer(2)))
    => filter(top_of_t(rank, 2), le(col(5), integer(2)));
test lower_top_per_partition: filter(top_of_t(rank, 5), le(col(5), integer(7))) unchanged;

/// A limit may keep any rows, and the first COUNT of each partition are enough to choose from. So
/// they are when the rows are taken in the order of their rank.
rule limit_on_rank_to_top_per_partition:
    (limit | top_n) as TOP
    let window(functions: [define(RANK, _)]) as WINDOW = TOP.source
    where TOP is (limit | top_n(order: [key(RANK, false, _), ..]))
    => TOP { source: top_rows(WINDOW, TOP.count) };

test limit_on_rank_to_top_per_partition:
    limit(ranked_t("row_number"), 3) => limit(top_of_t(row_number, 3), 3);
test limit_on_rank_to_top_per_partition:
    top_n(ranked_t("rank"), [key(col(5))], 3) => top_n(top_of_t(rank, 3), [key(col(5))], 3);
test limit_on_rank_to_top_per_partition: top_n(ranked_t("rank"), [key(col(5), true)], 3) unchanged;
test limit_on_rank_to_top_per_partition: limit(ranked_t("count"), 3) unchanged;
test limit_on_rank_to_top_per_partition:
    limit(window(limit(t(), 3), [], [], [numbering(5)]), 3) unchanged;

/// With one partition, the rows numbered up to COUNT are the first COUNT rows.
rule top_of_one_partition_to_limit:
    top_per_partition(INPUT, [], ORDER, row_number, NUMBER, COUNT)
    => window(top_n(INPUT, ORDER, COUNT), [], ORDER, [define(NUMBER, over("row_number", []))]);

test top_of_one_partition_to_limit:
    top_per_partition(t(), [], [key(col(2))], row_number, col(5), 3)
    => window(top_n(t(), [key(col(2))], 3), [], [key(col(2))], [numbering(5)]);
test top_of_one_partition_to_limit: top_of_t(row_number, 3) unchanged;

// Ranks keep ties, so a bound on them is not a count of rows.
test top_of_one_partition_to_limit:
    top_per_partition(t(), [], [key(col(2))], rank, col(5), 3) unchanged;

/// A window without functions adds nothing.
rule drop_idle_window: window(INPUT, _, _, []) => INPUT;

test drop_idle_window: window(t(), [col(1)], [], []) => t();

/// A column with one value splits no partition.
rule drop_constant_partition_columns:
    (window | top_per_partition) as WINDOW
    let CONSTANT = constant_columns(WINDOW.source)
    => WINDOW {
        partition: [COLUMN for COLUMN in WINDOW.partition where !is_among(COLUMN, CONSTANT)]
    };

test drop_constant_partition_columns:
    window(filter(t(), eq(col(1), integer(5))), [col(1), col(2)], [], [numbering(5)])
    => window(filter(t(), eq(col(1), integer(5))), [col(2)], [], [numbering(5)]);
test drop_constant_partition_columns:
    window(filter(t(), ge(col(1), integer(5))), [col(1)], [], [numbering(5)]) unchanged;

/// Functions over the same partitions and order can share one pass, unless one reads another.
rule merge_windows:
    window(window(INPUT, PARTITION, ORDER, FIRST), PARTITION, ORDER, SECOND)
    where !set_overlaps(reads_in(SECOND), ids(defined(FIRST)))
    => window(INPUT, PARTITION, ORDER, [..FIRST, ..SECOND]);

test merge_windows:
    window(window(t(), [col(1)], [], [numbering(5)]), [col(1)], [], [numbering(6)])
    => window(t(), [col(1)], [], [numbering(5), numbering(6)]);
test merge_windows:
    window(window(t(), [col(1)], [], [numbering(5)]), [col(2)], [], [numbering(6)]) unchanged;
test merge_windows:
    window(window(t(), [], [], [numbering(5)]), [], [], [define(col(6), over("max", [col(5)]))])
    unchanged;
