-- Each statement here has a mistake, and the one after it is its nearest sound neighbour.
SELECT id FROM users WHERE deleted_at = NULL;
SELECT id FROM users WHERE deleted_at IS NULL OR name || NULL = '';

SELECT id FROM users u JOIN teams t ON u.team = u.team;
SELECT id FROM users u JOIN teams t ON u.team = t.team;

SELECT id FROM users WHERE id NOT IN (SELECT owner FROM teams);
SELECT id FROM users WHERE id IN (SELECT owner FROM teams) AND NOT EXISTS (SELECT 1 FROM bans);

SELECT id FROM users WHERE team NOT IN (1, NULL::int);
SELECT id FROM users WHERE team IN (1, NULL) AND id NOT IN (1, 2);

SELECT id FROM users WHERE name ILIKE '%son';
SELECT id FROM users WHERE name LIKE 'son%';

SELECT id FROM users WHERE age BETWEEN 65 AND 18;
SELECT id FROM users WHERE age BETWEEN 18 AND 65 OR age BETWEEN SYMMETRIC 65 AND 18;

SELECT CASE WHEN age > 1 THEN coalesce(visits / 0, 1) END FROM users;
SELECT 0 / visits FROM users;

DELETE FROM users;
DELETE FROM users WHERE id = 1;

WITH moved AS (UPDATE users SET team = 2 RETURNING id) SELECT id FROM moved;
UPDATE users SET team = 2 WHERE team = 1;

UPDATE users SET name = 'a', age = 1, name = 'b' WHERE id = 1;
UPDATE users SET tags[1] = 'a', tags[2] = 'b' WHERE id = 1;

INSERT INTO users VALUES (1, 'Zoë', 1 / 0);
INSERT INTO users DEFAULT VALUES;

CREATE VIEW everyone AS SELECT u.* FROM users u;
CREATE VIEW census AS SELECT count(*) FROM users;

SELECT id FROM users NATURAL JOIN (SELECT team FROM teams) t;
SELECT id FROM users JOIN teams USING (team);

SELECT id FROM users UNION (SELECT owner FROM teams LIMIT 10);
(SELECT id FROM users LIMIT ALL) UNION (SELECT owner FROM teams ORDER BY owner LIMIT 10);

SELECT id FROM users, teams;
SELECT id FROM users, unnest(tags);

SELECT id FROM users ORDER BY random();
SELECT random() FROM users ORDER BY id;
