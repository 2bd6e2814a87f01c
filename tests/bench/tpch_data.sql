-- Fills the TPC-H schema with 300,000 line items, in the table ratios and value ranges of the TPC-H
-- specification at scale 0.05. It is not dbgen's data. tpch_bench.c defines the seeded functions:
-- draw(low, high) is an integer in that range, and pick(...) is one of its arguments.
BEGIN;

CREATE TEMP TABLE counter(n INTEGER PRIMARY KEY);
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 75000)
INSERT INTO counter SELECT n FROM up;

INSERT INTO region
SELECT key, value, 'region' FROM json_each('["AFRICA", "AMERICA", "ASIA", "EUROPE", "MIDDLE EAST"]');

INSERT INTO nation
SELECT key, value, substr('0111403322442400012342331', key + 1, 1), 'nation'
FROM json_each('["ALGERIA", "ARGENTINA", "BRAZIL", "CANADA", "EGYPT", "ETHIOPIA", "FRANCE",
    "GERMANY", "INDIA", "INDONESIA", "IRAN", "IRAQ", "JAPAN", "JORDAN", "KENYA", "MOROCCO",
    "MOZAMBIQUE", "PERU", "CHINA", "ROMANIA", "SAUDI ARABIA", "VIETNAM", "RUSSIA",
    "UNITED KINGDOM", "UNITED STATES"]');

INSERT INTO supplier
SELECT n, printf('Supplier#%09d', n), printf('%d Depot Road', draw(1, 9999)), draw(0, 24),
    printf('%d-%d', draw(10, 34), draw(1000000, 9999999)), draw(-99999, 999999) / 100.0,
    iif(draw(1, 200) = 1, 'Customer sends Complaints', 'ships what was asked for, as a rule')
FROM counter WHERE n <= 500;

INSERT INTO customer
SELECT n, printf('Customer#%09d', n), printf('%d Market Street', draw(1, 9999)), draw(0, 24), '',
    draw(-99999, 999999) / 100.0,
    pick('AUTOMOBILE', 'BUILDING', 'FURNITURE', 'MACHINERY', 'HOUSEHOLD'),
    'pays within the month, and asks for nothing out of the ordinary'
FROM counter WHERE n <= 7500;
UPDATE customer SET c_phone = printf('%d-%d', c_nationkey + 10, draw(1000000, 9999999));

-- A name is five of 92 colours. The queries ask for two of those, and the rest need no names.
INSERT INTO part
SELECT n,
    replace(
        replace(
            printf('hue%02d hue%02d hue%02d hue%02d hue%02d',
                draw(1, 92), draw(1, 92), draw(1, 92), draw(1, 92), draw(1, 92)),
            'hue01', 'forest'),
        'hue02', 'green'),
    'Manufacturer#' || draw(1, 5), 'Brand#' || draw(1, 5) || draw(1, 5),
    pick('STANDARD', 'SMALL', 'MEDIUM', 'LARGE', 'ECONOMY', 'PROMO') || ' '
        || pick('ANODIZED', 'BURNISHED', 'PLATED', 'POLISHED', 'BRUSHED') || ' '
        || pick('TIN', 'NICKEL', 'BRASS', 'STEEL', 'COPPER'),
    draw(1, 50),
    pick('SM', 'LG', 'MED', 'JUMBO', 'WRAP') || ' '
        || pick('CASE', 'BOX', 'BAG', 'JAR', 'PKG', 'PACK', 'CAN', 'DRUM'),
    900 + n % 1000 + n / 10 % 100 / 100.0, 'keep dry'
FROM counter WHERE n <= 10000;

-- Each part has four suppliers.
INSERT INTO partsupp
SELECT p_partkey, (p_partkey + n * 125 + p_partkey / 500) % 500 + 1, draw(1, 9999),
    draw(100, 100000) / 100.0, 'restocked when the shelf runs low, unless the price has gone up'
FROM part, counter WHERE n <= 4 ORDER BY p_partkey, n;

-- Every third customer has no order.
INSERT INTO orders
SELECT n, draw(0, 2499) * 3 + draw(1, 2), '', 0,
    date('1992-01-01', printf('+%d days', draw(0, 2405))),
    pick('1-URGENT', '2-HIGH', '3-MEDIUM', '4-NOT SPECIFIED', '5-LOW'),
    printf('Clerk#%09d', draw(1, 50)), 0,
    iif(draw(1, 100) = 1, 'has special handling requests', 'leave at the gate if nobody answers')
FROM counter;

-- An order has from one to seven lines, four on average. A few are large enough for query 18.
CREATE TEMP TABLE line AS
SELECT o_orderkey AS orderkey, n AS number, draw(1, 10000) AS partkey,
    draw(iif(o_orderkey % 7000 = 6, 44, 1), 50) AS quantity,
    date(o_orderdate, printf('+%d days', draw(1, 121))) AS shipped,
    date(o_orderdate, printf('+%d days', draw(30, 90))) AS committed, '' AS received
FROM orders CROSS JOIN counter
WHERE n <= iif(o_orderkey <= 2, 4, o_orderkey % 7 + 1);
UPDATE line SET received = date(shipped, printf('+%d days', draw(1, 30)));

INSERT INTO lineitem
SELECT orderkey, partkey, (partkey + draw(1, 4) * 125 + partkey / 500) % 500 + 1, number, quantity,
    quantity * p_retailprice, draw(0, 10) / 100.0, draw(0, 8) / 100.0,
    iif(received <= '1995-06-17', pick('R', 'A'), 'N'), iif(shipped > '1995-06-17', 'O', 'F'),
    shipped, committed, received,
    pick('DELIVER IN PERSON', 'COLLECT COD', 'NONE', 'TAKE BACK RETURN'),
    pick('REG AIR', 'AIR', 'RAIL', 'SHIP', 'TRUCK', 'MAIL', 'FOB'), 'this side up, do not stack'
FROM line CROSS JOIN part ON p_partkey = partkey;

UPDATE orders SET (o_orderstatus, o_totalprice) = (
    SELECT iif(min(l_linestatus) = max(l_linestatus), min(l_linestatus), 'P'),
        round(sum(l_extendedprice * (1 + l_tax) * (1 - l_discount)), 2)
    FROM lineitem WHERE l_orderkey = o_orderkey);

DROP TABLE line;
DROP TABLE counter;
COMMIT;
