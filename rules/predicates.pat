// From a predicate to the domains that it allows its columns, and back. Integer columns have
// domains of ints, text columns of strings, and other numeric columns of floats.
//
// All values are in one order, so a domain also serves a column that holds values of other types:
// they lie between or beyond the bounds. Only the ranges of a true integer column are tightened.
import "columns.pat";

private pattern real_like = reals | numbers | loose_reals | loose_numbers;

/// The values of one column, NULL or not, for which a predicate has some outcome.
tree restriction {
    restricts(id: int, allowed: domain);
}

/// Every value of the column, and NULL.
private fn any_value(COLUMN: expr): domain? {
    col(type: booleans | integers | loose_integers) => domain_all(domain_of(0));
    col(type: real_like) => domain_all(domain_of(0.0));
    col(type: texts | loose_texts) => domain_all(domain_of(""));
    _ => null;
}

/// The values below a literal, or above it, in the type of the column's domains.
private fn beyond_literal(COLUMN: expr, BOUND: expr, BELOW: bool, INCLUSIVE: bool): domain? {
    col(type: booleans | integers | loose_integers)
        let integer(N) = BOUND
        => BELOW ? domain_below(N, INCLUSIVE) : domain_above(N, INCLUSIVE);
    col(type: booleans | integers)
        let real(X) = BOUND
        => domain_to_int(BELOW ? domain_below(X, INCLUSIVE) : domain_above(X, INCLUSIVE));
    col(type: real_like)
        let any as X = as_real(BOUND)
        => BELOW ? domain_below(X, INCLUSIVE) : domain_above(X, INCLUSIVE);
    col(type: texts | loose_texts)
        let text(S) = BOUND
        => BELOW ? domain_below(S, INCLUSIVE) : domain_above(S, INCLUSIVE);
    _ => null;
}

/// The values that equal one of the literals, in the type of the column's domains.
private fn equal_to(COLUMN: expr, ITEMS: [expr]): domain? {
    col(type: booleans | integers | loose_integers)
        where !(ITEMS is [.., !integer, ..])
        => domain_of([N for integer(N) in ITEMS]);
    col(type: texts | loose_texts)
        where !(ITEMS is [.., !text, ..])
        => domain_of([S for text(S) in ITEMS]);
    col(type: booleans | integers)
        where !(ITEMS is [.., !(integer | real), ..])
        => domain_union(
            domain_of([N for integer(N) in ITEMS]),
            domain_to_int(domain_of([X for real(X) in ITEMS])));
    col(type: real_like)
        let NUMBERS = [X for ITEM in ITEMS let any as X = as_real(ITEM)]
        where len(NUMBERS) == len(ITEMS)
        => domain_of(NUMBERS);
    _ => null;
}

/// The values of the column for which it compares with the literal as TEST asks.
private fn passing(TEST: expr, COLUMN: expr, BOUND: expr): domain? {
    eq => equal_to(COLUMN, [BOUND]);
    ne let any as EQUAL = equal_to(COLUMN, [BOUND]) => other_values(EQUAL);
    lt | le | gt | ge => beyond_literal(COLUMN, BOUND, TEST is (lt | le), TEST is (le | ge));
    _ => null;
}

private fn other_values(VALUES: domain): domain =
    domain_with_null(domain_complement(VALUES), false);

/// The values of one column for which E is true, or for which it is false: exactly, so that what
/// is in neither makes E NULL. Missing unless E tests one column against literals.
fn values_where(E: expr, OUTCOME: bool): domain? {
    comparison as TEST
        let col as COLUMN = TEST.left
        let any as PASSING = passing(TEST, COLUMN, TEST.right)
        => OUTCOME ? PASSING : other_values(PASSING);
    (comparison with left matching literal) as TEST
        where TEST.right is col
        => values_where(mirrored(TEST), OUTCOME);
    in_list(col as COLUMN, [.., null_value, ..] as ITEMS)
        let any as PASSING = equal_to(COLUMN, without(ITEMS, [null_value()]))
        => OUTCOME ? PASSING : domain_none(PASSING);
    in_list(col as COLUMN, [_, ..] as ITEMS)
        let any as PASSING = equal_to(COLUMN, ITEMS)
        => OUTCOME ? PASSING : other_values(PASSING);
    between(X, LOW, HIGH) => values_where(and([ge(X, LOW), le(X, HIGH)]), OUTCOME);
    is_null(COLUMN)
        let any as ALL = any_value(COLUMN)
        => OUTCOME ? domain_with_null(domain_none(ALL), true) : domain_with_null(ALL, false);
    same(col as COLUMN, VALUE)
        let any as PASSING = equal_to(COLUMN, [VALUE])
        => OUTCOME ? PASSING : domain_complement(PASSING);
    is_true(X)
        let any as PASSING = values_where(X, true)
        => OUTCOME ? PASSING : domain_complement(PASSING);
    not(X) => values_where(X, !OUTCOME);
    (and | or) as LOGIC
        let [_, ..] as PARTS = [PART for T in LOGIC.terms
                                let any as PART = values_where(T, OUTCOME)]
        where len(PARTS) == len(LOGIC.terms)
        => (LOGIC is and) == OUTCOME ? domain_intersect_all(PARTS) : domain_union_all(PARTS);
    _ => null;
}

/// The same comparison, with its operands swapped.
private fn mirrored(TEST: expr): expr {
    lt(A, B) => gt(B, A);
    le(A, B) => ge(B, A);
    gt(A, B) => lt(B, A);
    ge(A, B) => le(B, A);
    (eq | ne) as EQUALITY => EQUALITY { left: EQUALITY.right, right: EQUALITY.left };
    _ => TEST;
}

/// The condition as a domain of the one column that it reads, if it is exactly that.
memo fn as_restriction(CONDITION: expr): restriction? {
    like => null;
    _ where CONDITION is (comparison | in_list) || len(reads(CONDITION)) == 1
        let any as ALLOWED = values_where(CONDITION, true)
        let col(id: ID) as COLUMN = tested_column(CONDITION)
        => restricts(ID, tightened(ALLOWED, COLUMN));
    _ => null;
}

/// Closes the ends of a lone range if TEST is on an integer column, which shows that nothing lies
/// between 1 and 2. Lists stay lists, since an engine looks those up faster than many ranges.
fn tightened(VALUES: domain, TEST: expr): domain =
    domain_range_count(VALUES) == 1 && is_integer(tested_column(TEST))
    ? domain_tighten(VALUES)
    : VALUES;

/// The column of a test for which `values_where` has an answer.
private fn tested_column(TEST: expr): expr {
    (comparison | same) as BINARY => BINARY.left is col ? BINARY.left : BINARY.right;
    between(literal, LOW, _) => LOW;
    (in_list | between | is_null | is_true | not) as UNARY => tested_column(UNARY.operand);
    (and | or) as LOGIC => tested_column(LOGIC.terms[0]);
    _ => TEST;
}

test as_restriction: gt(integer(5), col(1)) => restricts(1, domain("{(-inf, 4]}"));
test as_restriction: gt(col(1, loose_integers), integer(2)) => restricts(1, domain("{(2, +inf)}"));
test as_restriction: gt(col(1, loose_integers), real(2.5)) => null;
test as_restriction:
    and([
        not(between(integer(2), col(1, loose_integers), col(1, loose_integers))),
        gt(col(1, loose_integers), integer(2)),
    ])
    => restricts(1, domain("{(2, +inf)}"));
test as_restriction:
    not(between(col(1), integer(1), integer(2))) => restricts(1, domain("{(-inf, 1), (2, +inf)}"));
test as_restriction:
    or([is_null(col(1)), eq(col(1), integer(3))]) => restricts(1, domain("{NULL, 3}"));
test as_restriction:
    not(same(col(1), integer(3))) => restricts(1, domain("{NULL, (-inf, 3), (3, +inf)}"));
test as_restriction:
    not(in_list(col(1), [integer(1), null_value()])) => restricts(1, domain("int {}"));
test as_restriction: in_list(col(1), [real(1.5), integer(2)]) => restricts(1, domain("{2}"));
test as_restriction: le(col(1, reals), integer(2)) => restricts(1, domain("{(-inf, 2.0]}"));
test as_restriction: eq(col(1, numbers), integer(9007199254740993)) => null;
test as_restriction: eq(collate(word(), nocase), collate(text("a"), nocase)) => null;

// No value is in the range, yet its negation is not true of NULL.
test as_restriction:
    not(and([gt(col(1), integer(30)), lt(col(1), integer(10))]))
    => restricts(1, domain("int {all}"));

/// Domains that hold every row for which the condition holds, and perhaps others.
fn bounds(CONDITION: expr): tuple_domain {
    eq(col, col) | like | integer => tuple_all();
    _ => bounds_within(CONDITION);
}

private memo fn bounds_within(CONDITION: expr): tuple_domain {
    and(TERMS) => tuple_intersect_all([bounds(TERM) for TERM in TERMS]);
    _ let restricts(ID, ALLOWED) = as_restriction(CONDITION) => tuple_of(ID, ALLOWED);
    or([_, ..] as TERMS) => tuple_column_wise_union([bounds(TERM) for TERM in TERMS]);
    _ => tuple_all();
}

/// The terms of a condition that its `bounds` on the given columns do not make needless.
fn remainder(CONDITION: expr, COLUMNS: int_set): [expr] =
    [TERM for TERM in conjuncts(CONDITION)
     where as_restriction(TERM) == null || !reads_any(TERM, COLUMNS)];

test bounds:
    or([and([eq(col(1), integer(1)), eq(col(2), integer(10))]), eq(col(1), integer(2))])
    => tuple_domain("1: {1, 2}");

/// A condition that holds for exactly the rows that DOMAINS allows. COLUMNS has those it restricts.
fn predicate_of(COLUMNS: [expr], DOMAINS: tuple_domain): expr =
    tuple_is_none(DOMAINS)
    ? integer(0)
    : conjunction(
        [..conjuncts(column_test(COLUMN, tuple_get(DOMAINS, ID)))
         for col(id: ID) as COLUMN in COLUMNS
         where tuple_has(DOMAINS, ID)]);

private fn column_test(COLUMN: expr, ALLOWED: domain): expr =
    disjunction([
        ..(domain_allows_null(ALLOWED) ? [is_null(COLUMN)] : []),
        ..value_tests(domain_with_null(ALLOWED, false), COLUMN),
    ]);

private fn value_tests(VALUES: domain, COLUMN: expr): [expr] {
    _ where domain_is_none(VALUES) => [];
    _ where domain_is_none(other_values(VALUES)) => [not(is_null(COLUMN))];
    _ where domain_is_allow_list(VALUES) => [in_list(COLUMN, listed(VALUES))];
    _ where domain_is_deny_list(VALUES) => [not(in_list(COLUMN, listed(VALUES)))];
    _ => [range_test(RANGE, COLUMN) for RANGE in domain_ranges(VALUES)];
}

private fn range_test(RANGE: domain, X: expr): expr {
    _ where domain_is_single_value(RANGE) => eq(X, low_bound(RANGE));
    _
        => conjunction([
            ..[domain_low_inclusive(RANGE) ? ge(X, LOW) : gt(X, LOW)
               for any as LOW in [low_bound(RANGE)]],
            ..[domain_high_inclusive(RANGE) ? le(X, HIGH) : lt(X, HIGH)
               for any as HIGH in [high_bound(RANGE)]],
        ]);
}

/// The values of an allow or deny list, as literals.
private fn listed(VALUES: domain): [expr] {
    _ let NUMBERS = domain_ints(VALUES) => [integer(N) for N in NUMBERS];
    _ let NUMBERS = domain_floats(VALUES) => [real(X) for X in NUMBERS];
    _ => [text(S) for S in domain_strings(VALUES)];
}

fn low_bound(VALUES: domain): expr? {
    _ let N = domain_int_low(VALUES) => integer(N);
    _ let X = domain_float_low(VALUES) => real(X);
    _ let S = domain_string_low(VALUES) => text(S);
    _ => null;
}

fn high_bound(VALUES: domain): expr? {
    _ let N = domain_int_high(VALUES) => integer(N);
    _ let X = domain_float_high(VALUES) => real(X);
    _ let S = domain_string_high(VALUES) => text(S);
    _ => null;
}

/// The condition as it reads after a round trip through its domains.
fn canonical(CONDITION: expr): expr =
    predicate_of(unique([C for col as C inside CONDITION]), bounds(CONDITION));

test canonical:
    and([gt(col(1), integer(1)), lt(col(1), real(4.5)), ne(col(2, texts), text("a"))])
    => and([
        ge(col(1), integer(2)),
        le(col(1), integer(4)),
        not(in_list(col(2, texts), [text("a")]))]);
test canonical:
    or([gt(col(1, reals), integer(7)), is_null(col(1, reals)), eq(col(1, reals), integer(2))])
    => or([is_null(col(1, reals)), eq(col(1, reals), real(2.0)), gt(col(1, reals), real(7.0))]);
test canonical: or([lt(col(1), integer(5)), ge(col(1), integer(5))]) => not(is_null(col(1)));
test canonical: and([gt(col(1), integer(1)), lt(col(1), integer(2))]) => integer(0);
