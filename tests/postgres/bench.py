"""Takes the TPC-H folder and the parts to run, and prints what the extension gains and costs.

A query's time is the backend's CPU time, planning included, with neither JIT nor parallel workers.
Planning alone is elapsed time.
"""

import csv
import io
import random
import re
import sqlite3
import statistics
import sys
from pathlib import Path

from session import Outcome, Session, difference, statements

HERE = Path(__file__).parent
REWRITTEN = ("16", "17", "20")
TURNS = 200
SECONDARY_INDEXES = """lineitem(l_partkey,l_suppkey) lineitem(l_suppkey) lineitem(l_shipdate)
    orders(o_custkey) orders(o_orderdate) partsupp(ps_suppkey) customer(c_nationkey)
    supplier(s_nationkey)"""


def timed(session: Session, sql: str, enabled: bool) -> tuple[float, Outcome]:
    """Another statement makes the kernel bring the count up to date."""
    counter = Path(f"/proc/{session.connection.get_backend_pid()}/schedstat")

    def milliseconds() -> float:
        session.execute("SELECT")
        return int(counter.read_text().split()[0]) / 1e6

    session.execute(f"SET pat.enabled = {enabled}")
    start = milliseconds()
    outcome = session.attempt(sql)
    return milliseconds() - start, outcome


def measure(session: Session, name: str, sql: str) -> None:
    """The best of up to nine runs each way, in turn, as far as a third of a second allows."""
    times: dict[bool, list[float]] = {False: [], True: []}
    outcomes: dict[bool, Outcome] = {}
    for _ in range(9):
        for enabled, taken in times.items():
            if sum(taken) < 300:
                time, outcomes[enabled] = timed(session, sql, enabled)
                taken.append(time)
    if problem := outcomes[False].error or difference(outcomes[True], outcomes[False]):
        raise SystemExit(f"{name}: {problem}")
    off, on, fired = min(times[False]), min(times[True]), ", ".join(outcomes[True].fired)
    print(f"{name:24} {off:9.1f} {on:8.1f} {off / on:8.2f}  {fired}", flush=True)


def heading(title: str) -> None:
    print(f"\n{title:24} {'off, ms':>9} {'on, ms':>8} {'gain':>8}  fired")


def rules(session: Session, _: Path) -> None:
    heading("A query for each rule")
    for _line, comments, sql in statements((HERE / "gains.sql").read_text()):
        if sql.startswith("SELECT"):
            measure(session, comments.split()[-1], sql)
        else:
            session.execute(sql)


def load_tpch(session: Session, schema: str) -> None:
    """The rows come from the script that the benchmark on SQLite uses."""
    source, draws = sqlite3.connect(":memory:", isolation_level=None), random.Random(1)
    source.create_function(
        "draw", 2, lambda low, high: low + int(draws.random() * (high - low + 1))
    )
    source.create_function("pick", -1, lambda *values: draws.choice(values))
    source.executescript(schema + (HERE.parent / "bench/tpch_data.sql").read_text())
    session.execute(schema)
    for table in re.findall(r"CREATE TABLE (\w+)", schema):
        rows = io.StringIO()
        csv.writer(rows).writerows(source.execute(f"SELECT * FROM {table}"))
        rows.seek(0)
        session.cursor.copy_expert(f"COPY {table} FROM STDIN (FORMAT csv)", rows)


def tpch(session: Session, folder: Path) -> None:
    load_tpch(session, (folder / "schema.sql").read_text())
    for title, indexes in (("TPC-H, primary keys", ""), ("TPC-H, more indexes", SECONDARY_INDEXES)):
        for index in indexes.split():
            session.execute(f"CREATE INDEX ON {index}")
        session.execute("VACUUM ANALYZE")
        heading(title)
        unchanged = []
        for file in sorted(folder.glob("queries/*.sql")):
            session.execute("SET pat.enabled = on")
            if session.attempt("EXPLAIN " + file.read_text()).fired:
                measure(session, file.stem, file.read_text())
            else:
                unchanged.append(file.stem)
        print("Nothing fires, so the plan is the same:", *unchanged)


def planning_time(session: Session, sql: str) -> tuple[float, float]:
    """Microseconds when off, and how many more when on. The machine's speed drifts, so each turn
    is compared with the one before it."""
    session.cursor.execute("SELECT planning_times(%s, %s)", (sql, TURNS))
    times = [float(time) for (time,) in session.cursor.fetchall()]
    off = statistics.median(times[::2])
    return off, off * statistics.median(b / a - 1 for a, b in zip(times[::2], times[1::2]))


def planning(session: Session, folder: Path) -> None:
    session.execute("CREATE SCHEMA planning; SET search_path = planning; SET pat.trace = off")
    for script in (HERE / "schema.sql", folder / "schema.sql", HERE / "planning_times.sql"):
        session.execute(script.read_text())
    queries = {sql: sql for _, _, sql in statements((HERE / "unchanged.sql").read_text())}
    for file in sorted(folder.glob("queries/*.sql")):
        if file.stem not in REWRITTEN:
            queries[f"TPC-H {file.stem}"] = file.read_text()
    print(f"\nPlanning when nothing fires\n{'off, us':>9} {'more':>6}")
    for name, sql in queries.items():
        off, more = planning_time(session, sql)
        print(f"{off:9.1f} {more:6.2f} {more / off:+7.1%}  {name}", flush=True)


def main(folder: Path, parts: list[str]) -> None:
    session = Session()
    session.execute("SET max_parallel_workers_per_gather = 0")
    for part in (rules, tpch, planning):
        if not parts or part.__name__ in parts:
            part(session, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
