SELECT upper(name) AS station, day, fahrenheit
FROM (SELECT * FROM report WHERE day >= '2024-01-02' AND altitude > 500 + 500 ORDER BY day, name)
LIMIT 3;
