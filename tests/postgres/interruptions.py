"""Checks what follows a rewrite that does not finish."""

import sys
from pathlib import Path

from session import QUERY_CANCELED, Session, Tally, difference, same_rows

QUERY = "SELECT DISTINCT id FROM items WHERE stock + 1 > 5"


def main() -> int:
    session, other, tally = Session(), Session(), Tally()

    def check(name: str, holds: bool) -> None:
        tally.note(name, QUERY, None if holds else "does not hold")

    session.execute(Path(__file__).with_name("schema.sql").read_text())
    expected = session.query(QUERY, enabled=False)

    session.execute("SET pat.max_steps = 20")
    limited = session.query(QUERY)
    check("an error of Pat's own is reported", limited.gave_up and not limited.fired)
    check("and leaves the query as written", limited.rows == expected.rows)
    session.execute("SET pat.max_steps = 1")
    session.query("SELECT 1")
    session.execute("RESET pat.max_steps")
    check("a limit that was lifted holds nothing back", len(session.query(QUERY).fired) == 2)

    # The rules open the indexes before the planner does, so they wait for this lock.
    other.execute("BEGIN; ALTER INDEX items_stock_idx SET TABLESPACE pg_default")
    for setting, error in (("lock_timeout", "55P03"), ("statement_timeout", QUERY_CANCELED)):
        session.execute(f"SET {setting} = '100ms'")
        check(f"{setting} ends a rewrite", session.query(QUERY).error == error)
        session.execute(f"RESET {setting}")
    other.execute("ROLLBACK")

    after = session.query(QUERY)
    check("the next rewrite is whole", len(after.fired) == 2 and not difference(after, expected))

    wide = "SELECT id FROM items WHERE " + " OR ".join(f"shelf = {n}" for n in range(5000))
    deep = "SELECT id FROM items WHERE " + "NOT (id = 1 OR " * 1000 + "stock + 1 = 2" + ")" * 1000
    check("a wide query is rewritten", session.query(wide).fired == ["ors_to_in"])
    nested = "SELECT count(buyer) FROM sales"
    for _ in range(40):
        nested = f"SELECT count(buyer) + ({nested}) FROM sales"
    check("nested outputs are looked at once", not session.query(nested).gave_up)
    for name, sql in (("wide", wide), ("deep", deep)):
        on, off = session.query(sql), session.query(sql, enabled=False)
        check(f"a {name} query keeps its rows", not on.error and same_rows(on, off, ordered=False))
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
