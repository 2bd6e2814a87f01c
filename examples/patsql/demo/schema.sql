CREATE TABLE station (id INTEGER PRIMARY KEY, name TEXT NOT NULL, altitude INTEGER NOT NULL);
CREATE TABLE reading (station_id INTEGER NOT NULL, day TEXT NOT NULL, celsius REAL);

CREATE VIEW report AS
SELECT s.name, s.altitude, r.day, r.celsius * 9 / 5 + 32 AS fahrenheit
FROM station s LEFT JOIN reading r ON r.station_id = s.id;
