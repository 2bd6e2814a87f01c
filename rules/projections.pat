// Projections merge with their neighbours, rise out of joins, and vanish when they compute nothing.
import "columns.pat";

/// Whether a definition only gives an output of INPUT a second name, under the same collation.
private fn is_alias(DEFINITION: definition, INPUT: rel): bool {
    define(col(collation: COLLATION), col(collation: COLLATION) as ORIGINAL)
        => is_among(ORIGINAL, outputs(INPUT));
    _ => false;
}

private fn only_renames(PLAN: rel): bool {
    project(INPUT, _, COMPUTED) => all([is_alias(DEFINITION, INPUT) for DEFINITION in COMPUTED]);
    _ => false;
}

test fn negated_t(): rel = project(t(), [col(2)], [define(col(5), negate(col(1)))]);

test fn renamed_t(): rel = project(t(), [], [define(col(5), col(1))]);

ruleset projections;

/// Outputs are a set, and one that nothing reads does no harm. Pruning removes it where it arises.
rule drop_idle_project: project(INPUT, _, []) => INPUT;

test drop_idle_project: project(t(), [col(1)], []) => t();

/// The outer projection can compute from the inner one's source, given the inner definitions.
rule merge_projects:
    project(project(INPUT, _, INNER), KEPT, OUTER)
    where can_inline(INNER, [..KEPT, ..computations(OUTER)])
    let WANTED = ids(KEPT)
    => project(
        INPUT,
        among(KEPT, outputs(INPUT)),
        [
            ..[DEFINITION for DEFINITION in INNER where is_among(DEFINITION.column, WANTED)],
            ..[define(COLUMN, inlined(VALUE, INNER)) for define(COLUMN, VALUE) in OUTER],
        ]);

test merge_projects:
    project(negated_t(), [col(2)], [define(col(6), odd(col(5)))])
    => project(t(), [col(2)], [define(col(6), odd(negate(col(1))))]);
test merge_projects:
    project(negated_t(), [col(5)], []) => project(t(), [], [define(col(5), negate(col(1)))]);
test merge_projects: project(negated_t(), [col(5)], [define(col(6), odd(col(5)))]) unchanged;
test merge_projects:
    project(project(t(), [], [define(col(5), dice())]), [], [define(col(6), odd(col(5)))])
    unchanged;

/// An aggregate's arguments are expressions, so they can do the projection's work. Grouping columns
/// and bare columns must stay columns.
rule inline_project_into_aggregate:
    aggregate(project(INPUT, _, COMPUTED), GROUPING, AGGREGATES)
    where set_subset(
        ids([..GROUPING, ..[COLUMN for define(_, bare(COLUMN)) in AGGREGATES]]),
        outputs(INPUT))
    where can_inline(COMPUTED, computations(AGGREGATES))
    => aggregate(
        INPUT,
        GROUPING,
        [define(C, inlined(VALUE, COMPUTED)) for define(C, VALUE) in AGGREGATES]);

test inline_project_into_aggregate:
    aggregate(negated_t(), [col(2)], [define(col(6), agg("max", [col(5)]))])
    => aggregate(t(), [col(2)], [define(col(6), agg("max", [negate(col(1))]))]);
test inline_project_into_aggregate: aggregate(negated_t(), [col(5)], []) unchanged;
test inline_project_into_aggregate:
    aggregate(negated_t(), [], [define(col(6), bare(col(5)))]) unchanged;
test inline_project_into_aggregate:
    aggregate(negated_t(), [], [define(col(6), agg("max", [mul(col(5), col(5))]))]) unchanged;

/// The root lists its columns by position, so it can list the originals.
rule inline_aliases_into_query:
    query(project(INPUT, _, ALIASES) matching only_renames, COLUMNS, NAMES)
    => query(INPUT, all_inlined(COLUMNS, ALIASES), NAMES);

test inline_aliases_into_query: query(renamed_t(), [col(5)], ["a"]) => query(t(), [col(1)], ["a"]);
test inline_aliases_into_query: query(negated_t(), [col(5)], ["a"]) unchanged;

/// A branch lists its columns by position, so it can list the originals.
rule inline_aliases_into_branch:
    branch(project(INPUT, _, ALIASES) matching only_renames, FEED)
    => branch(INPUT, all_inlined(FEED, ALIASES));

test inline_aliases_into_branch: branch(renamed_t(), [col(5)]) => branch(t(), [col(1)]);
test inline_aliases_into_branch:
    branch(project(u(), [], [define(col(5), col(1))]), [col(5)]) unchanged;
test inline_aliases_into_branch:
    branch(project(words(), [], [define(col(5, texts), word())]), [col(5, texts)]) unchanged;

/// A projection that only names columns and literals.
private pattern trivial_project = project(computed: ![.., define(_, !trivial), ..]);

/// The join's condition can read the definitions themselves, and then the joins below and above
/// form one tree. These joins never pad their left side.
rule lift_project_from_left_input:
    join(inner | left | semi | anti, trivial_project as PROJECT, _, ON) as JOIN
    => extended(JOIN { left: PROJECT.source, on: inlined(ON, PROJECT.computed) }, PROJECT.computed);

test lift_project_from_left_input:
    join(semi, renamed_t(), u(), eq(col(5), col(11)))
    => project(join(semi, t(), u(), link()), [col(1), col(2)], [define(col(5), col(1))]);
test lift_project_from_left_input: join(inner, negated_t(), u(), eq(col(5), col(11))) unchanged;
test lift_project_from_left_input: join(full, renamed_t(), u(), eq(col(5), col(11))) unchanged;

/// Likewise on the right. An alias of a padded column is padded too, so a left join allows aliases.
rule lift_project_from_right_input:
    (join(inner, _, trivial_project as PROJECT, ON)
     | join(left, _, project matching only_renames as PROJECT, ON)) as JOIN
    => extended(
        JOIN { right: PROJECT.source, on: inlined(ON, PROJECT.computed) },
        PROJECT.computed);

test lift_project_from_right_input:
    join(left, u(), renamed_t(), eq(col(5), col(11)))
    => project(
        join(left, u(), t(), link()),
        [col(11), col(12), col(1), col(2)],
        [define(col(5), col(1))]);

// A literal on the padded side is NULL in the unmatched rows.
test lift_project_from_right_input:
    join(left, t(), project(u(), [col(11)], [define(col(5, texts), text("won"))]), link())
    unchanged;

/// Only the condition reads the right side of a semi or anti join.
rule inline_project_into_semi_join:
    join(semi | anti, _, trivial_project as PROJECT, ON) as JOIN
    => JOIN { right: PROJECT.source, on: inlined(ON, PROJECT.computed) };

test inline_project_into_semi_join:
    join(anti, u(), renamed_t(), eq(col(5), col(11))) => join(anti, u(), t(), link());
test inline_project_into_semi_join: join(anti, u(), negated_t(), eq(col(5), col(11))) unchanged;

/// The definitions that lifting projections from inputs would bring to the top of a tree of joins.
private memo fn liftable(PLAN: rel): [definition] {
    join(inner, LEFT, RIGHT, _) => [..liftable(LEFT), ..liftable(RIGHT)];
    join(left, LEFT, RIGHT matching only_renames, _) => [..liftable(LEFT), ..liftable(RIGHT)];
    join(left | semi | anti, LEFT, _, _) => liftable(LEFT);
    trivial_project as PROJECT => PROJECT.computed;
    _ => [];
}

private fn without_liftable(PLAN: rel): rel {
    _ where liftable(PLAN) is [] => PLAN;
    join(KIND, LEFT, RIGHT, ON)
        let LIFTS_RIGHT = KIND == inner || KIND == left && only_renames(RIGHT)
        => join(
            KIND,
            without_liftable(LEFT),
            LIFTS_RIGHT ? without_liftable(RIGHT) : RIGHT,
            inlined(ON, liftable(PLAN)));
    project(source: INPUT) => INPUT;
    _ => PLAN;
}

ruleset join_trees top_down;

/// The same lifts, over a whole tree of joins at once. From below, each join would copy all the
/// definitions that have gathered under it.
rule lift_projects_from_joins:
    join(left: join) as JOIN
    where !([PROJECT for project as PROJECT inside JOIN] is [])
    let [_, ..] as LIFTED = liftable(JOIN)
    => extended(without_liftable(JOIN), LIFTED);

test fn tagged_u(): rel = project(u(), [col(11)], [define(col(6), integer(7))]);

test fn three_tables(KIND: join_kind): rel =
    join(
        KIND,
        join(inner, renamed_t(), digits(), eq(col(5), col(31))),
        tagged_u(),
        eq(col(5), col(6)));

test lift_projects_from_joins:
    three_tables(inner)
    => extended(
        join(inner, join(inner, t(), digits(), eq(col(1), col(31))), u(), eq(col(1), integer(7))),
        [define(col(5), col(1)), define(col(6), integer(7))]);

// A literal on the padded side is NULL in the unmatched rows.
test lift_projects_from_joins:
    three_tables(left)
    => extended(
        join(left, join(inner, t(), digits(), eq(col(1), col(31))), tagged_u(), eq(col(1), col(6))),
        [define(col(5), col(1))]);
test lift_projects_from_joins: three_tables(full) unchanged;
