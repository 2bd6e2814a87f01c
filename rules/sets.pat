// UNION, INTERSECT and EXCEPT.
import "aggregates.pat";

/// The branches of the set operation that feeds OUTER, each feeding what OUTER does.
private fn inner_branches(OUTER: set_input): [set_input] {
    branch(set_operation as SET, FEED) where FEED == SET.columns => SET.branches;
    branch(set_operation as SET, FEED)
        let POSITIONS = [index_of(SET.columns, COLUMN) for COLUMN in FEED]
        => [branch(INPUT, [COLUMNS[I] for I in POSITIONS])
            for branch(INPUT, COLUMNS) in SET.branches];
    _ => [OUTER];
}

/// Whether a branch is a set operation that compares the same columns in the same way as its
/// parent.
private fn compares_like(BRANCH: set_input, COLUMNS: [expr]): bool {
    branch(set_operation as SET, FEED)
        => FEED == SET.columns && all([is_exact(COLUMN) for COLUMN in [..FEED, ..COLUMNS]]);
    _ => false;
}

ruleset sets;

/// A union takes in all the rows of its branches, however those are grouped.
rule flatten_union_all:
    (union_all | union) as SET
    where SET.branches is [.., branch(union_all, _), ..]
    => SET {
        branches: [..(B.source is union_all ? inner_branches(B) : [B]) for B in SET.branches]
    };

test flatten_union_all:
    union([col(6)], [branch(union_all([col(5)], t_and_u()), [col(5)]), branch(keyed(), [col(21)])])
    => union([col(6)], [..t_and_u(), branch(keyed(), [col(21)])]);
test flatten_union_all:
    union_all([col(6)], [branch(union([col(5)], t_and_u()), [col(5)])]) unchanged;

/// INTERSECT is associative, and `(A EXCEPT B) EXCEPT C` is A without the rows of B and of C.
rule flatten_first_branch for (OP) in [(intersect), (except)]:
    OP(COLUMNS, [branch(OP, _) as FIRST, ..REST])
    where compares_like(FIRST, COLUMNS)
    => OP(COLUMNS, [..inner_branches(FIRST), ..REST]);

test flatten_first_branch:
    except([col(6)], [branch(except([col(5)], t_and_u()), [col(5)]), branch(keyed(), [col(21)])])
    => except([col(6)], [..t_and_u(), branch(keyed(), [col(21)])]);
test flatten_first_branch:
    except([col(6)], [branch(keyed(), [col(21)]), branch(except([col(5)], t_and_u()), [col(5)])])
    unchanged;
test flatten_first_branch:
    except(
        [col(7)],
        [
            branch(
                except(
                    [col(5), col(6)],
                    [branch(t(), [col(1), col(2)]), branch(u(), [col(11), col(12)])]),
                [col(5)]),
            branch(keyed(), [col(21)]),
        ])
    unchanged;
test flatten_first_branch:
    except(
        [col(6, numbers)],
        [
            branch(except([col(5, numbers)], t_and_u()), [col(5, numbers)]),
            branch(keyed(), [col(21)])])
    unchanged;

/// These operators treat their branches as sets, so a branch need not remove its own repeats.
rule drop_distinct_in_branches:
    (union | intersect | except) as SET
    => SET {
        branches: [BRANCH { source: with_repeats(BRANCH.source) } for BRANCH in SET.branches]
    };

test drop_distinct_in_branches:
    except([col(5)], [branch(aggregate(t(), [col(1)], []), [col(1)]), branch(u(), [col(11)])])
    => except([col(5)], t_and_u());
test drop_distinct_in_branches:
    union_all([col(5)], [branch(aggregate(t(), [col(1)], []), [col(1)])]) unchanged;

/// With one branch, a set operation renames its columns, and all but UNION ALL remove repeats. Of 1
/// and 1.0, or of 'a' and 'A', DISTINCT may keep the other.
rule unwrap_single_branch:
    set_operation as SET
    let [branch(INPUT, FEED)] = SET.branches
    where SET is union_all || all([is_exact(COLUMN) for COLUMN in SET.columns])
    let ROWS = project(INPUT, [], pair_up(SET.columns, FEED))
    => SET is union_all ? ROWS : aggregate(ROWS, SET.columns, []);

test unwrap_single_branch:
    union_all([col(5)], [branch(t(), [col(1)])]) => project(t(), [], [define(col(5), col(1))]);
test unwrap_single_branch:
    union([col(5)], [branch(t(), [col(1)])])
    => aggregate(project(t(), [], [define(col(5), col(1))]), [col(5)], []);
test unwrap_single_branch: union([col(5, texts, nocase)], [branch(words(), [word()])]) unchanged;

/// The branches of the unions that nest on the left of `BRANCH`, and then those of `LATER`, which
/// has the outermost union's first.
private fn chained_branches(BRANCH: set_input, LATER: [[set_input]]): [set_input] {
    branch((union_all | union) as SET, _)
        where with_repeats(SET) is union_all
        let [FIRST, ..REST] = inner_branches(BRANCH)
        => chained_branches(FIRST, [..LATER, REST]);
    _ => [BRANCH, ..[..PART for PART in reverse(LATER)]];
}

ruleset union_chains top_down;

/// A UNION removes duplicates for all unions below it. Flattening a long chain from the bottom
/// would copy its branches at every level, so this does it at once from the top.
rule flatten_union_chain:
    union(COLUMNS, [branch(union_all | union, _) as FIRST, ..REST])
    => union(COLUMNS, chained_branches(FIRST, [REST]));

test flatten_union_chain:
    union(
        [col(6)],
        [branch(union([col(5)], [branch(t(), [col(1)]), branch(u(), [col(11)])]), [col(5)])])
    => union([col(6)], [branch(t(), [col(1)]), branch(u(), [col(11)])]);
test flatten_union_chain:
    union(
        [col(6)],
        [branch(union([col(5, texts, nocase)], [branch(t(), [col(1)])]), [col(5, texts, nocase)])])
    unchanged;
