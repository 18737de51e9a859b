"""Measures how fast `lanterloo import` stores events, from its start to its exit."""

from collections.abc import Iterator
from itertools import count

import psycopg

from .figures import Pair, in_turn, rate
from .play import as_json, bots_game
from .rig import Rig

_COLUMNS = "game_id, version, at, by, body, salts, hash"


def measure(rig: Rig) -> Iterator[Pair]:
    file, clubs = rig.folder / "games.jsonl", count()
    games = (as_json(bots_game(50, seed).moves).strip() for seed in range(rig.scaled(400)))
    file.write_bytes(b"\n".join(games))
    rig.run("import", "--club", "Original", str(file))
    with psycopg.connect(rig.url, autocommit=True) as database:
        columns = _COLUMNS.replace("body", "body::text")
        rows = database.execute(f"SELECT {columns} FROM events").fetchall()

        def import_file() -> int:
            rig.run("import", "--club", f"Club {next(clubs)}", str(file))
            return len(rows)

        def copy_rows() -> int:
            database.execute("CREATE TABLE copied (LIKE events INCLUDING ALL)")
            with database.cursor().copy(f"COPY copied ({_COLUMNS}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            database.execute("DROP TABLE copied")
            return len(rows)

        ours, theirs = in_turn(rig.scaled(5), rate(import_file), rate(copy_rows))
    work = f"Events imported, of {len(rows):,}"
    yield Pair(work, "psycopg's COPY of those events", "a second", ours, theirs, at_least=0.07)
