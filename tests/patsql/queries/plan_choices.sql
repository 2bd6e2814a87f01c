-- A call that only SQLite's plan keeps from the bad row.
SELECT id FROM docs WHERE doc ->> '$.a' > 0 AND (id = 1 OR id = 3);
SELECT docs.id FROM keyed LEFT JOIN docs ON docs.id = n + 2 WHERE doc ->> '$.a' > 0;
SELECT CASE WHEN id <> 2 THEN a END FROM (SELECT id, doc ->> '$.a' AS a FROM docs);
SELECT doc ->> '$.a' FROM docs ORDER BY id LIMIT 1;
SELECT v, a FROM (SELECT id, v, doc ->> '$.a' AS a FROM docs, either WHERE v > 5) WHERE id = 1;

-- A subquery draws for each row if it names an outer column, even one that decides nothing.
CREATE TEMP VIEW crowd AS SELECT t.id * 100 + x.id * 10 + y.id AS id FROM t, t AS x, t AS y;
SELECT count(*) BETWEEN 1 AND 215 FROM crowd WHERE EXISTS (SELECT crowd.id WHERE random() > 0);
SELECT count(DISTINCT (SELECT r FROM (SELECT random() AS r, crowd.id))) > 1 FROM crowd;
SELECT count(DISTINCT (SELECT random() WHERE k = k)) > 1 FROM (SELECT 1 AS k FROM t);
WITH x AS (SELECT random() AS r) SELECT count(DISTINCT (SELECT r FROM x WHERE t.id)) > 1 FROM t;
SELECT count(DISTINCT r) > 1 FROM u, (SELECT random() AS r FROM t WHERE id = 2);
DROP VIEW crowd;

-- An order that no ORDER BY promises.
SELECT x.id FROM (SELECT id FROM t ORDER BY id DESC) AS x LEFT JOIN docs USING (id) LIMIT 2;
SELECT (SELECT x.id FROM (SELECT id FROM t ORDER BY id DESC) AS x LEFT JOIN docs USING (id));
SELECT group_concat(t.id) FROM (SELECT id FROM docs WHERE id > 2) AS x RIGHT JOIN t USING (id);
SELECT t.id FROM (SELECT id FROM docs WHERE id > 2) AS x RIGHT JOIN t USING (id) LIMIT 1;
SELECT group_concat(c) FROM u CROSS JOIN docs WHERE NOT a < 1 AND id + 0 > 2 AND name < 'c';
SELECT group_concat(r) FROM (SELECT r FROM t GROUP BY r);
SELECT r FROM t WHERE r IS NOT NULL GROUP BY r LIMIT 1;
SELECT group_concat(r) FROM (SELECT r FROM t UNION SELECT 1 WHERE 0);
SELECT max(v) FROM (SELECT s COLLATE NOCASE AS v FROM t ORDER BY id DESC);

-- JSON as a grouping key.
SELECT json_array(json_object('id', id)) FROM t GROUP BY json_object('id', id);

-- An endless table within a common table that is read twice.
CREATE TEMP VIEW naturals AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT n FROM up;
SELECT id FROM t WHERE (id, a) = (SELECT n, n FROM naturals);
WITH few AS (SELECT n FROM naturals LIMIT 3) SELECT * FROM few, few AS more WHERE few.n < more.n;
DROP VIEW naturals;

-- A bare column over no rows, which a flattened subquery computes from NULLs.
SELECT x, count(*) FROM (SELECT coalesce(b, 5) AS x FROM t WHERE a = 7);
SELECT b, count(*) FROM (SELECT DISTINCT a, b FROM t WHERE b = 1);
SELECT x, count(*) FROM (SELECT 1 AS x FROM t WHERE a = 7 UNION ALL SELECT 2 FROM t WHERE 0);
SELECT x, count(*) FROM (SELECT 1 AS x FROM t WHERE 0);
SELECT x, max(id) FROM (SELECT id, b AS x FROM t WHERE b = 1);

-- Which of two equal values is the least.
SELECT min(CASE WHEN a THEN 0.0 ELSE 0 END) FROM (SELECT a FROM t UNION SELECT NULL WHERE 0);
SELECT min(CASE WHEN a THEN 0.0 ELSE 0 END) FROM (SELECT a FROM t ORDER BY a LIMIT -1);
SELECT CASE WHEN a THEN 0.0 ELSE 0 END FROM u UNION SELECT 2 WHERE 0;
