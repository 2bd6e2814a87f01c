-- SQLite's words, quotes and literals.
SELECT "Two Words", [select], `a"b`, "a""b", end, user, größe FROM "odd name";
SELECT ID, T.A, "B" FROM T;
SELECT main.t.a FROM main.t;
SELECT a first, b 'last', r AS "order", s AS key, id AS rows FROM t;
SELECT 0x1F, 1e3, .5, 5., x'4142', 'it''s', '', 9223372036854775807, -9223372036854775808, 9223372036854775808;
SELECT 0.1, 1e308, 1e999, -1e999, 4.9e-324, 2.2250738585072014e-308, 123456789.123456789e-200, -0.0;
SELECT true, false, TRUE + 1, a IS TRUE, a IS NOT FALSE, 0 IS FALSE FROM t;
SELECT true FROM "Odd Name";
SELECT /* a comment; */ a -- and another;
FROM t;
SELECT a%-2, a*-b, s||-1, a!=-1, a==1, a<>1, - -a, -+-a, ~a, ~-a + 1 FROM t;
SELECT CAST(s AS DOUBLE PRECISION), CAST(r AS UNSIGNED BIG INT), CAST(a AS VARCHAR(3)),
    CAST(s AS DECIMAL(10, 2)), CAST(s AS BLOB), CAST(s AS whatever) FROM t;
SELECT rowid, oid, _rowid_, t.rowid FROM t;
SELECT rowid, a FROM u WHERE rowid > 2;
SELECT a FROM u INDEXED BY u_by_a WHERE a = 1;
SELECT a FROM u NOT INDEXED WHERE a = 1;
SELECT id FROM t ORDER BY id LIMIT 1, 2;
SELECT id FROM t ORDER BY id LIMIT -1 OFFSET 4;
SELECT id FROM t ORDER BY id LIMIT 1 + 1 OFFSET '2';
SELECT ALL count(ALL a), count(), count(DISTINCT a) FROM t;
SELECT like('X', s), glob('*1*', s), replace(s, 'x', 'z'), substring(s, 1, 1), trim(s, 'x') FROM t;
SELECT iif(a > 1, 'big', 'small'), ifnull(a, 0), nullif(a, 1), coalesce(a, b, 7), min(a, b), max(a, b, 2) FROM t;
SELECT '{"a": [1, 2]}' -> '$.a' ->> '$[1]', length(current_date), typeof(current_timestamp);
SELECT name FROM sqlite_schema WHERE type = 'view';
VALUES (1, 'a'), (2, NULL);
SELECT column2 FROM (VALUES (1, 'a'), (2, 'b')) WHERE column1 = 2;

-- Where the two grammars group differently.
SELECT 2 * 3 || 4, 2 = 1 IN (0), 1 < 2 = 1, 1 = 2 = 0, 3 > 2 > 1, 1 + 2 & 3 << 1, 1 | 2 < 3, -2 || 3;
SELECT (2 * 3) || 4, 2 = (1 IN (0)), 1 - (2 - 3), 8 / (4 / 2), (1 = 2) < 1, -(2 || 3);
SELECT a IS NULL + 1, a ISNULL + 1, a NOTNULL, a NOT NULL, a IS NOT NULL = 1, a IS b, a IS NOT 1 FROM t;
SELECT a IS DISTINCT FROM 1, a IS NOT DISTINCT FROM NULL, a IS (NOT b), NOT a IS NULL FROM t;
SELECT a BETWEEN 1 AND 2 = 0, a NOT BETWEEN 1 + 1 AND 3 AND b, a = 1 BETWEEN 0 AND 0, a BETWEEN b = 10 AND 5 > 4 FROM t;
SELECT s LIKE 'x' = 0, s NOT LIKE 'X' || '%', s LIKE '!%' ESCAPE '!', s NOT GLOB '[xy]', a = NOT b = 10 FROM t;
SELECT a IN (), a NOT IN (), a IN (1) + 1, a IN ((SELECT a FROM u), 3), a NOT IN (1, NULL) FROM t;
SELECT count(*) FROM t WHERE (a, s) IN nothing_here OR (a, s) NOT IN nothing_here;
SELECT 1 UNION SELECT 2 INTERSECT SELECT 2;
SELECT a FROM t EXCEPT SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT a FROM t UNION ALL SELECT 3;
SELECT t.id, v.c FROM t, keyed LEFT JOIN u AS v ON v.a = t.a AND keyed.n = 1;
SELECT count(*) FROM t, keyed RIGHT JOIN u ON u.a = keyed.n;
