"""Reading and writing games and setups."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from outflank.store.database import Database
from outflank.store.errors import DAMAGED, Conflict, NotFound, StoreError
from outflank.store.records import Listing, Result, SavedGame, SavedSetup, Seat


class Store:
    """One SQLite file, which any number of threads and processes may share.

    A method that returns has committed its change. One that raises has changed nothing.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path)
        self.count()  # a store that cannot be used says so now

    def in_use(self) -> AbstractContextManager[None]:
        """Make saving quicker inside a `with` block, by keeping the file open."""
        return self._database.write_ahead()

    def add(self, new: SavedGame) -> SavedGame:
        """Save a new game, and return it with its id."""
        return replace(new, id=self.add_all([new])[0], revision=0)

    def add_all(self, games: Iterable[SavedGame]) -> range:
        """Save new games, all or none, and return their ids."""
        insert = """INSERT INTO games
            (revision, game, start, seed, updated, seats, ply, result, details, moves)
            VALUES (0, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
        # Made first, so that other writers wait only for SQLite.
        rows = [(new.game, new.start, new.seed, *_changeable(new)) for new in games]
        with self._database.transaction(write=True) as database:
            database.executemany(insert, rows)
            last = database.execute("SELECT last_insert_rowid()").fetchone()[0]
        return range(last + 1 - len(rows), last + 1)

    def load(self, game_id: int) -> SavedGame:
        """Return a game, or raise `NotFound`."""
        with self._database.transaction() as database:
            row = database.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            raise NotFound(f"there is no saved game {game_id}")
        with self._decoding():
            return SavedGame(
                **{key: row[key] for key in ("id", "revision", "game", "start", "seed", "ply")},
                seats=_seats(row),
                moves=tuple(row["moves"].split()),
                result=_result(row),
                details=json.loads(row["details"]),
            )

    def save(self, changed: SavedGame) -> SavedGame:
        """Replace a game, or raise `Conflict` if it has been saved since `changed` was loaded."""
        update = """UPDATE games SET revision = revision + 1,
            updated = ?, seats = ?, ply = ?, result = ?, details = ?, moves = ?
            WHERE id = ? AND revision = ?"""
        row = *_changeable(changed), changed.id, changed.revision
        with self._database.transaction(write=True) as database:
            if database.execute(update, row).rowcount == 0:
                raise Conflict
        return replace(changed, revision=changed.revision + 1)

    def delete(self, game_id: int) -> None:
        """Forget a game, if there is one."""
        with self._database.transaction(write=True) as database:
            database.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def count(self, game: str | None = None) -> int:
        """Return how many games there are, of one kind or of all."""
        query = "SELECT count(*) FROM games WHERE :game IS NULL OR game = :game"
        with self._database.transaction() as database:
            return int(database.execute(query, {"game": game}).fetchone()[0])

    def recent(self, game: str | None = None, *, limit: int, offset: int = 0) -> list[Listing]:
        """List games, the last one played first."""
        query = """SELECT id, game, seats, ply, result, updated FROM games
            WHERE :game IS NULL OR game = :game
            ORDER BY updated DESC, id DESC LIMIT :limit OFFSET :offset"""
        with self._database.transaction() as database, self._decoding():
            rows = database.execute(query, {"game": game, "limit": limit, "offset": offset})
            return [
                Listing(r["id"], r["game"], _seats(r), r["ply"], _result(r), r["updated"])
                for r in rows
            ]

    def add_setups(self, setups: Iterable[tuple[str, str, str]]) -> list[SavedSetup]:
        """Save each name, army and line, or raise `Conflict` if a name is in use for its army."""
        insert = "INSERT OR IGNORE INTO setups (name, army, line) VALUES (?, ?, ?)"
        added = []
        with self._database.transaction(write=True) as database:
            for setup in setups:
                if (cursor := database.execute(insert, setup)).rowcount == 0:
                    raise Conflict(f"you already have a setup called {setup[0]!r}")
                added.append(SavedSetup(cursor.lastrowid or 0, *setup))
        return added

    def setups(self) -> list[SavedSetup]:
        """List the saved setups by name."""
        query = "SELECT id, name, army, line FROM setups ORDER BY name COLLATE NOCASE"
        with self._database.transaction() as database:
            return [SavedSetup(*row) for row in database.execute(query)]

    def delete_setup(self, setup_id: int) -> None:
        """Forget a setup, if there is one."""
        with self._database.transaction(write=True) as database:
            database.execute("DELETE FROM setups WHERE id = ?", (setup_id,))

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        """SQLite has no checksums, so damage inside a row shows only when the row is decoded."""
        try:
            yield
        except (ValueError, TypeError, AttributeError) as error:
            raise StoreError(f"the store {self.path} {DAMAGED}") from error


def _changeable(saved: SavedGame) -> tuple[object, ...]:
    """Return the columns updated, seats, ply, result, details and moves."""
    seats = f"[{', '.join(map(_encoded, saved.seats))}]"
    result = saved.result and _encoded(saved.result)
    return time.time(), seats, saved.ply, result, json.dumps(saved.details), " ".join(saved.moves)


@lru_cache(4096)
def _encoded(record: Seat | Result) -> str:
    """Write JSON, once for all the games of an import that share a player or a result."""
    return json.dumps(vars(record))


def _seats(row: sqlite3.Row) -> tuple[Seat, ...]:
    return tuple(Seat(**seat) for seat in json.loads(row["seats"]))


def _result(row: sqlite3.Row) -> Result | None:
    return Result(**json.loads(row["result"])) if row["result"] else None
