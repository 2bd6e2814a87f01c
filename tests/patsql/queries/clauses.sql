-- Joins.
SELECT * FROM t JOIN u USING (a);
SELECT * FROM t NATURAL JOIN u;
SELECT *, a, t.a, u.a FROM t LEFT JOIN u USING (a);
SELECT *, a, t.a, u.a FROM t RIGHT JOIN u USING (a);
SELECT *, a, t.a, u.a FROM t FULL OUTER JOIN u USING (a, s);
SELECT a, v.c FROM t FULL JOIN u USING (a) FULL JOIN u AS v USING (a);
SELECT u.*, t.* FROM t JOIN u USING (a);
SELECT count(*) FROM t JOIN u;
SELECT count(*) FROM t CROSS JOIN u ON t.a = u.a LEFT JOIN keyed;
SELECT t.id, k FROM t LEFT JOIN (u JOIN keyed ON u.s = k) ON t.a = u.a;
SELECT t.id, k FROM t JOIN (u FULL JOIN keyed ON u.s = k) ON t.a = n;
SELECT x.id FROM (t) AS x, ((SELECT 1 AS one)), (u, keyed) WHERE one = x.id;
SELECT id, one, c FROM t LEFT JOIN (SELECT a, 1 AS one, c FROM u WHERE c > 100) AS v ON v.a = t.a;
SELECT one, c FROM (SELECT 1 AS one) LEFT JOIN u ON a = 9;
SELECT id, c FROM (SELECT * FROM t WHERE b > 10) AS x FULL JOIN (SELECT * FROM u WHERE c > 100) AS y ON x.a = y.a;
SELECT id, (SELECT v FROM u LEFT JOIN (SELECT t.b AS v) ON 0) FROM t;
SELECT * FROM (SELECT t.a, u.a FROM t, u WHERE id = 1);
SELECT v + 1 FROM (SELECT x.c AS v FROM t JOIN (SELECT id, c FROM t LEFT JOIN u ON t.a = u.s WHERE u.a < 3) AS x ON t.a = x.id
    UNION ALL SELECT c FROM mixed FULL JOIN u ON c = a WHERE c IS NULL LIMIT -1 OFFSET 0);

-- Grouping.
SELECT a + 1 AS k, count(*) AS n FROM t WHERE k > 1 GROUP BY k HAVING n > 1 ORDER BY n, k;
SELECT a % 2, sum(b) FILTER (WHERE r > 0), avg(DISTINCT b), total(r) FROM t GROUP BY 1;
SELECT s, max(b) FROM t;
SELECT s FROM (SELECT s, min(r) FROM t);
SELECT a, s, max(id) + 1 FROM t GROUP BY a;
SELECT count(*), a FROM nothing_here;
SELECT 7 FROM (SELECT count(*) FROM t);
SELECT count(*) FROM t HAVING count(*) > 99;
SELECT k, count(*) FROM (SELECT 2 AS k, -1 AS m FROM t) GROUP BY k, m ORDER BY m;
SELECT count(*) FROM t GROUP BY NULL, 'x';
SELECT a FROM t GROUP BY a ORDER BY sum(b) DESC, a LIMIT 2;
SELECT DISTINCT count(*) FROM t GROUP BY a;
SELECT DISTINCT b FROM t WHERE id < 5 ORDER BY id DESC LIMIT 2;
SELECT a FROM (SELECT DISTINCT a, b FROM t) WHERE a > 1;
SELECT group_concat(id) FROM (SELECT id FROM t ORDER BY id DESC);
SELECT n > 0 AND 0 FROM (SELECT count(*) AS n FROM t);
SELECT (SELECT max(t.b)) FROM t;
SELECT a, (SELECT count(*) FROM u WHERE c > max(t.b) * 5) FROM t GROUP BY a;
SELECT a FROM t GROUP BY a HAVING sum(b) IN (SELECT c / 10 FROM u);
SELECT id, (SELECT sum(v) FROM (SELECT t.b AS v FROM u)) FROM t;
SELECT id, (SELECT count(*) FROM (SELECT v, count(*) FROM (SELECT t.b + u.a AS v FROM u) GROUP BY v)) FROM t;
SELECT id, (SELECT v FROM (SELECT abs(t.b - c) AS v FROM u) ORDER BY v) FROM t;

-- Order and limits.
SELECT a AS b, b AS a FROM t ORDER BY a DESC NULLS FIRST, b NULLS LAST LIMIT 3;
SELECT id FROM t ORDER BY -b, +1 DESC LIMIT 3;
SELECT id FROM (SELECT id, b FROM t ORDER BY b DESC, id) LIMIT 2;
SELECT id FROM (SELECT id FROM t ORDER BY id DESC LIMIT 4) WHERE id < 6 LIMIT 2;
SELECT id FROM (SELECT id FROM t ORDER BY id LIMIT 4 OFFSET 1) LIMIT 9 OFFSET 2;
SELECT a, b + 1 FROM t UNION SELECT a, c AS z FROM u ORDER BY z DESC, t.a LIMIT 3;
SELECT a, b + 1 FROM t UNION ALL SELECT a, c FROM u ORDER BY b + 1 DESC LIMIT 3;
SELECT * FROM (SELECT id FROM t ORDER BY id LIMIT 1) UNION ALL SELECT * FROM (SELECT c FROM u ORDER BY c LIMIT 2);
SELECT b FROM (SELECT a, b FROM t UNION SELECT a, 10 FROM u ORDER BY 1, 2 LIMIT 4);
SELECT count(*) FROM (SELECT a FROM t UNION ALL SELECT a FROM u);
SELECT 1 UNION VALUES (1), (2) EXCEPT VALUES (3);

-- Windows.
SELECT id, row_number() OVER w, sum(b) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW)
FROM t WINDOW w AS (PARTITION BY a ORDER BY id);
SELECT id, sum(b) OVER (ORDER BY a GROUPS 1 PRECEDING EXCLUDE TIES), count(*) FILTER (WHERE b > 10) OVER (),
    sum(id) OVER (ORDER BY b RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE GROUP),
    lag(s, 1, 'none') OVER (ORDER BY -id), ntile(2) OVER (ORDER BY id) FROM t;
SELECT a, rank() OVER (ORDER BY sum(b) DESC), sum(sum(b)) OVER () FROM t GROUP BY a;
SELECT rank() OVER (ORDER BY 1), count(*) OVER (PARTITION BY 2) FROM t;
SELECT id, n, sum(n) OVER (ORDER BY id) FROM (SELECT id, row_number() OVER (ORDER BY b, id) AS n FROM t) WHERE n > 1;
SELECT id, (SELECT count(*) FROM u WHERE a < n) FROM (SELECT id, row_number() OVER (ORDER BY id) AS n FROM t);
SELECT id FROM (SELECT id, dense_rank() OVER (PARTITION BY a ORDER BY b) AS n FROM t) WHERE n <= 1;
SELECT id FROM t ORDER BY row_number() OVER (ORDER BY id DESC) LIMIT 2;
SELECT DISTINCT sum(b) OVER (PARTITION BY a) FROM t;

-- Subqueries.
SELECT id FROM t WHERE (a, b) < (2, 31) OR (a, b) >= (3, 60) OR (a, b) <> (a, b);
SELECT id, (a, b) IN ((1, 10), (3, NULL)), (a, s) = (SELECT a, s FROM u ORDER BY c DESC LIMIT 1 OFFSET 1) FROM t;
SELECT id, (a, b) BETWEEN (1, 10) AND (3, 10), CASE (a, b) WHEN (1, 10) THEN 'hit' END FROM t;
SELECT (SELECT max(c) FROM u WHERE u.a = t.a) AS top FROM t WHERE top > 100 ORDER BY top + 1;
SELECT id FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.a = t.a AND EXISTS (SELECT 1 FROM keyed WHERE k = t.s AND n = u.a));
SELECT id FROM t WHERE NOT EXISTS (SELECT 1 FROM keyed WHERE v > t.a + 2);
SELECT id FROM t WHERE a IN (SELECT a FROM u UNION SELECT t.id - 1) AND b NOT IN (SELECT c FROM u);
SELECT count(*) FROM (SELECT random() AS v FROM t LIMIT -1 OFFSET 0) WHERE v = v;

-- WITH.
WITH x AS (SELECT a FROM y), y (a) AS (SELECT c FROM u), unused AS (SELECT * FROM missing) SELECT * FROM x, y WHERE x.a < y.a;
WITH t AS (SELECT 5 AS b) SELECT * FROM t, big;
WITH x AS (SELECT a, b FROM t) SELECT a FROM x GROUP BY a HAVING sum(b) > (SELECT avg(b) FROM x);
WITH x AS MATERIALIZED (SELECT random() AS v FROM t) SELECT count(*) FROM x, x AS y WHERE x.v = y.v;
WITH x AS NOT MATERIALIZED (SELECT a FROM t) SELECT (WITH x AS (SELECT 9 AS a) SELECT a FROM x), a FROM x;
SELECT id, (WITH x AS (SELECT c FROM u WHERE u.a = t.a) SELECT count(*) FROM x, x AS y) FROM t;
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT * FROM n WHERE i > 2;
WITH n (i, s) AS (VALUES (1, NULL), (2, NULL) UNION SELECT i % 3 + 1, 'x' FROM n) SELECT i FROM n WHERE s IS NOT NULL;
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i * 2 FROM n UNION ALL SELECT i * 3 FROM n ORDER BY 1 LIMIT 7 OFFSET 2) SELECT * FROM n;
WITH RECURSIVE walk (id, depth) AS (SELECT id, 0 FROM t WHERE id = 1
    UNION SELECT t.id, depth + 1 FROM t JOIN walk ON t.a = walk.id WHERE depth < 3 AND t.a IN (SELECT a FROM u))
SELECT * FROM walk;
SELECT id, (WITH RECURSIVE n (i) AS (SELECT t.id UNION ALL SELECT i - 1 FROM n WHERE i > 1) SELECT sum(i) FROM n) FROM t;

-- Views: within views, twice over, and in each place where a subquery can stand.
SELECT * FROM totals AS x JOIN totals AS y ON x.a < y.a;
SELECT * FROM matched, with_inside AS x, with_inside AS y WHERE matched.a = x.a AND x.a = y.a;
SELECT (SELECT total FROM totals WHERE totals.a = u.a) FROM u
JOIN keyed ON n IN (SELECT a - 1 FROM big) WHERE EXISTS (SELECT 1 FROM matched WHERE matched.c = u.c);
