-- Plans a query in turns, with the extension off and on, and yields each turn's mean microseconds.
-- EXPLAIN rounds to whole ones, so only a mean is fine enough.
CREATE FUNCTION planning_times(query text, turns int) RETURNS SETOF float8 LANGUAGE plpgsql AS $$
DECLARE
    plannings constant int := 20;
    explained json;
    total float8;
BEGIN
    FOR turn IN 1 .. turns LOOP
        PERFORM set_config('pat.enabled', (turn % 2 = 0)::text, true);
        total := 0;
        FOR planning IN 1 .. plannings LOOP
            EXECUTE 'EXPLAIN (SUMMARY, COSTS OFF, FORMAT JSON) ' || query INTO explained;
            total := total + (explained -> 0 ->> 'Planning Time')::float8;
        END LOOP;
        RETURN NEXT 1000 * total / plannings;
    END LOOP;
END $$;
