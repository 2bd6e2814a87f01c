-- Counts.

-- fires: count_to_exists
SELECT id FROM items WHERE (SELECT count(*) FROM sales WHERE item = id) > 0;
-- fires: count_to_exists
SELECT id, 0 = (SELECT count(*) FROM sales WHERE buyer = id) FROM items;
-- fires: count_to_exists
SELECT id FROM items
WHERE (SELECT count(1) FROM sales WHERE item = id) <> 0 AND (SELECT count(*) = 0 FROM sales WHERE line = id + 0.5);
-- fires: statement_to_exists
SELECT count(*) > 0 FROM (SELECT * FROM sales WHERE item NOT IN (SELECT shelf FROM items)) s;
-- fires: count_rows, statement_to_exists
SELECT 1 > count(item) FROM sales WHERE price > 100;
-- fires: none
SELECT (SELECT count(NULL) FROM sales) > 0, (SELECT count(DISTINCT 1) FROM sales) > 1;
-- fires: count_rows, count_to_exists
SELECT (SELECT count(item) FROM sales WHERE price > 100) >= 1;
-- fires: none
SELECT (SELECT count(buyer) FROM sales WHERE buyer IS NULL) > 0;
-- fires: none
SELECT (SELECT count(*) FROM sales HAVING false) > 0, (SELECT count(*) FROM sales LIMIT 0) > 0;
-- fires: none
SELECT (SELECT count(*) FILTER (WHERE false) FROM sales) > 0, (SELECT count(*) FROM sales) >= 0;
-- fires: none
SELECT (SELECT count(*) FROM sales WHERE item = id) > 0 FROM items
GROUP BY id, (SELECT count(*) FROM sales WHERE item = id) HAVING count(*) > 0;
-- fires: count_to_limit
SELECT id, (SELECT count(*) FROM sales WHERE item = id AND price > 2) = 3 FROM items;
-- fires: count_to_limit
WITH cheap AS (SELECT * FROM sales WHERE price < 5)
SELECT (SELECT count(*) FROM cheap) > 7, 500 <= (SELECT count(*) FROM cheap);

-- NOT IN, IN, ANY and ALL.

-- fires: not_in_to_anti_join
SELECT id FROM items WHERE id NOT IN (SELECT DISTINCT item FROM sales WHERE price > 9);
-- fires: not_in_to_anti_join
SELECT id FROM items
WHERE stock IS NOT NULL AND stock NOT IN (SELECT buyer FROM sales WHERE buyer IS NOT NULL);
-- fires: not_in_to_anti_join
SELECT line FROM sales WHERE (item, line) NOT IN (SELECT line, item FROM sales);
-- fires: not_in_to_anti_join
SELECT id FROM items i WHERE code NOT IN (SELECT code FROM items WHERE stock = i.id OR shelf = 1);
-- fires: not_in_to_anti_join
SELECT id FROM items i WHERE id <> ALL (SELECT item FROM sales) AND code <> ALL (SELECT code FROM items WHERE id > 2);
-- fires: none
-- rows: 0
SELECT id FROM items WHERE id <> ALL (SELECT buyer FROM sales);
-- fires: none
-- rows: 0
SELECT id FROM items WHERE id NOT IN (SELECT buyer FROM sales);
-- fires: none
-- rows: 0
SELECT id FROM items WHERE id NOT IN (SELECT item FROM items LEFT JOIN sales ON item = id);
-- fires: none
-- rows: 0
SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales GROUP BY ROLLUP (item));
-- fires: none
SELECT id FROM items LEFT JOIN sales ON item = id WHERE line NOT IN (SELECT id FROM items);
-- fires: none
SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales ORDER BY item, line LIMIT 5);
-- fires: drop_distinct_under_in
SELECT id FROM items WHERE stock IN (SELECT DISTINCT buyer FROM sales);
-- fires: none
SELECT id FROM items WHERE stock IN (SELECT DISTINCT ON (item) buyer FROM sales ORDER BY item, buyer);
-- fires: compare_with_extreme
SELECT id FROM items WHERE id > ALL (SELECT item FROM sales) OR NOT id >= ANY (SELECT item FROM sales);
-- fires: compare_with_extreme
-- rows: 44
SELECT id FROM items WHERE id < ALL (SELECT item FROM sales WHERE price > 99);
-- fires: compare_with_extreme
-- rows: 44
SELECT id FROM items WHERE NOT id < ANY (SELECT item FROM sales WHERE price > 99);
-- fires: none
SELECT id FROM items WHERE id > ALL (SELECT buyer FROM sales);

-- The clocks went forward at 02:00, so 02:30 is taken for 03:30.
SET timezone = 'CET-1CEST,M3.5.0,M10.5.0/3';
CREATE TABLE clocks (wall timestamp NOT NULL, moment timestamptz NOT NULL);
INSERT INTO clocks VALUES ('2020-03-29 02:30', '2020-03-29 03:15'), ('2020-03-29 03:00', '2020-03-29 03:15');
-- fires: none
-- rows: 0
SELECT FROM clocks WHERE moment > ALL (SELECT wall FROM clocks);

-- Correlated aggregates.

-- fires: join_aggregates
SELECT id, (SELECT count(*) FROM sales WHERE buyer = shelf AND price > 3) FROM items;
-- fires: join_aggregates
SELECT id FROM items WHERE (SELECT count(*) FROM sales WHERE buyer = id) < 11;
-- fires: join_aggregates
SELECT id FROM items
WHERE stock < (SELECT 0.5 * avg(price) + count(rate) FROM sales WHERE shelf = buyer AND line = id);
-- fires: join_aggregates
SELECT id, (SELECT coalesce(max(price), id) FROM sales WHERE buyer = stock),
    (SELECT count(DISTINCT item) FILTER (WHERE rate > 0) FROM sales WHERE buyer = id)
FROM items ORDER BY 2, id;
-- fires: join_aggregates
SELECT shelf, count(*) FROM items
WHERE (SELECT sum(line) FROM sales WHERE buyer = stock) IS NULL GROUP BY shelf;
-- fires: join_aggregates
WITH s AS (SELECT buyer, price FROM sales)
SELECT * FROM s a WHERE price = (SELECT max(price) FROM s b WHERE a.buyer = b.buyer);
-- fires: join_arrays
SELECT id FROM items WHERE weight < (SELECT 0.5 * sum(rate) FROM sales WHERE buyer = shelf);
-- fires: join_arrays
SELECT id, (SELECT sum(price * line + id) / 2 + count(*) FROM sales WHERE buyer = stock) FROM items;
-- fires: none
SELECT id, (SELECT max(price) FROM sales WHERE buyer = shelf AND line > stock) FROM items;
-- fires: none
SELECT id, (SELECT max(price) FROM sales WHERE buyer = shelf GROUP BY buyer) FROM items;
-- fires: none
SELECT (SELECT max(i.stock) FROM sales WHERE buyer = 1 LIMIT 1) FROM items i;
-- The aggregate belongs to the middle query, which cannot join it.
-- fires: none
SELECT id FROM items
WHERE id IN (SELECT item FROM sales s GROUP BY item HAVING 3 < (SELECT count(*) FROM sales WHERE buyer = s.item));
-- fires: join_aggregates
SELECT id, line FROM items JOIN sales s ON item = id
WHERE rate < (SELECT 1.2 * avg(rate) FROM sales WHERE buyer = s.buyer);
-- fires: join_real_sums
SELECT id, line FROM items JOIN sales s ON item = id
WHERE stock > (SELECT 0.5 * sum(rate) FROM sales WHERE buyer = s.buyer);
-- fires: join_real_sums
SELECT id, line FROM items JOIN sales s ON item = id
WHERE price >= (SELECT sum(rate) FROM sales WHERE buyer = s.buyer);
-- With one outer row, the subquery is cheaper.
-- fires: none
SELECT (SELECT max(price) FROM sales WHERE buyer = shelf) FROM items WHERE id = 1;
-- fires: none
SELECT (SELECT max(price) FROM sales WHERE buyer = shelf) FROM items WHERE stock = 1;

-- Errors in rows and groups that the query never asks for.

CREATE TABLE risks (k int, divisor int, large real, huge numeric);
INSERT INTO risks SELECT n % 50, 1 + n % 3, n, n FROM generate_series(1, 500) n;
INSERT INTO risks VALUES (99, 0, 3e38, 9e131071), (99, 0, 3e38, 9e131071);
ANALYZE risks;
-- fires: join_arrays
SELECT id, (SELECT sum(6 / divisor) FROM risks WHERE k = id) FROM items;
-- fires: join_arrays
SELECT id FROM items WHERE stock < (SELECT sum(large) FROM risks WHERE k = id);
-- fires: join_arrays
SELECT id, (SELECT sum(huge) FROM risks WHERE k = id) FROM items;
-- fires: join_aggregates
SELECT id FROM items WHERE stock < (SELECT 600 / sum(divisor) FROM risks WHERE k = id);
-- fires: join_aggregates
SELECT CASE WHEN stock > 0 THEN (SELECT 60 / count(*) FROM risks WHERE k = stock) END FROM items;
-- fires: join_aggregates
-- error: 22012
SELECT (SELECT 60 / count(*) FROM risks WHERE k = stock) FROM items;
-- fires: none
SELECT (SELECT 60 / count(*) FROM risks WHERE k = stock) FROM items ORDER BY shelf + id DESC, weight LIMIT 0;
-- fires: none
SELECT line FROM sales JOIN items ON line = id
WHERE id < (SELECT 600 / count(*) FROM risks WHERE k = line);

-- Only the join keeps key 99 from these subqueries.
CREATE TABLE asks (k int, wanted int);
INSERT INTO asks SELECT n % 50, n % 40 FROM generate_series(1, 400) n;
INSERT INTO asks VALUES (99, 1000), (98, 1), (97, 1), (96, 1);
INSERT INTO risks VALUES (98, 1, 3e38, 1), (98, 1, 5, 1), (97, 1, 'NaN', 1), (96, 1, '-Infinity', 1);
ANALYZE asks;
-- fires: join_real_sums
SELECT id, k FROM items JOIN asks a ON wanted = id WHERE stock < (SELECT sum(large) FROM risks WHERE k = a.k);
-- fires: join_real_sums
SELECT id, k FROM items JOIN asks a ON wanted = id WHERE (SELECT sum(large) * 0.01 FROM risks WHERE k = a.k) > stock;
-- fires: none
SELECT id, k FROM items JOIN asks a ON wanted = id WHERE stock < (SELECT sum(huge) FROM risks WHERE k = a.k);
-- fires: none
SELECT id, k FROM items JOIN asks a ON wanted = id AND a.k <> 98
WHERE stock < (SELECT 1e300 * avg(large) FROM risks WHERE k = a.k);

-- The index gives the least key that passes, and the later rows are never tested.
CREATE INDEX ON asks (k);
-- fires: none
SELECT min(k) FROM asks a WHERE 0 < (SELECT sum(6 / divisor) FROM risks WHERE k = a.k);

-- A parallel plan may compute a sort key before the join that replaces NOT IN.
-- fires: none
SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales) ORDER BY 60 / (id - 20), id;
-- fires: not_in_to_anti_join
SELECT 60 / (id - 20) FROM items WHERE id NOT IN (SELECT item FROM sales) ORDER BY id;

-- fires: none
SELECT id, (SELECT max(large) FROM risks WHERE k = id AND 6 / divisor > 2) FROM items;
-- fires: none
SELECT id FROM items WHERE (SELECT count(*) FROM risks WHERE k = id AND 6 / divisor > 2) > 0;
-- fires: none
SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales) AND 60 / (id - 20) > 1;
-- fires: none
SELECT * FROM (SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales)) s WHERE 60 / (id - 20) > 1;
-- fires: none
SELECT id FROM items WHERE false AND id NOT IN (SELECT item FROM sales WHERE line > 1 / 0);
-- fires: none
-- error: 21000
SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales) AND id = (SELECT k FROM risks);
-- fires: none
WITH RECURSIVE endless (n) AS (SELECT 99 UNION ALL SELECT n FROM endless)
SELECT id FROM items WHERE id > ALL (SELECT n FROM endless WHERE n IS NOT NULL);

-- Side effects.

CREATE SEQUENCE calls;
-- fires: none
SELECT (SELECT count(*) FROM sales WHERE nextval('calls') > 0) > 0;
-- fires: none
SELECT id FROM items WHERE nextval('calls') > 0 AND stock + 1 = 5;
-- fires: none
UPDATE items SET shelf = shelf WHERE id NOT IN (SELECT item FROM sales) RETURNING id;
-- fires: none
WITH touched AS (UPDATE items SET shelf = shelf WHERE stock + 1 = 5 RETURNING id)
SELECT DISTINCT id FROM items;
-- fires: none
SELECT id FROM items WHERE id NOT IN (SELECT item FROM sales) FOR SHARE;

-- The planner calls this, and so plans another query between the two rewrites of the first.
CREATE FUNCTION one() RETURNS int IMMUTABLE LANGUAGE plpgsql AS
    $$ DECLARE r int; BEGIN EXECUTE 'SELECT 1' INTO r; RETURN r; END $$;
-- fires: join_aggregates
SELECT id, one(), (SELECT count(*) FROM sales WHERE buyer = shelf) FROM items;
-- fires: move_sum
SELECT id FROM items WHERE stock + 1 = 2;
