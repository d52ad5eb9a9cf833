"""Games and setups one at a time, with all that is hidden in them. `Library` hides that."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from outflank.store import rows
from outflank.store.database import Database
from outflank.store.errors import DAMAGED, Conflict, NotFound, StoreError
from outflank.store.saved import Origin, SavedGame, SavedSetup, Session


class Store:
    """One SQLite file, which any number of threads and processes may share.

    A method that returns has committed its change. One that raises has changed nothing.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path)
        self.transaction = self._database.transaction

    def in_use(self) -> AbstractContextManager[None]:
        """Make saving quicker inside a `with` block, by keeping the file open."""
        return self._database.write_ahead()

    def backup(self, path: Path) -> None:
        """Copy the store as it is at this moment."""
        self._database.backup(path)

    def add(self, new: SavedGame) -> SavedGame:
        """Save a new game, and return it with its id."""
        with self.transaction(write=True) as database:
            return rows.add(database, new)

    def load(self, game_id: int) -> SavedGame:
        """Return a game, or raise `NotFound`."""
        with self.transaction() as database:
            found = rows.select(database, "id = ?", game_id)
        if not found:
            raise NotFound(f"there is no saved game {game_id}")
        with self.decoding(game_id):
            return rows.decode(found[0])

    def save(self, changed: SavedGame) -> SavedGame:
        """Replace a game, or raise `Conflict` if it has been saved since `changed` was loaded."""
        saved = replace(changed, revision=changed.revision + 1)
        row = rows.encode(saved)
        with self.transaction(write=True) as database:
            query = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
            if database.execute(query, (changed.id, changed.revision)).fetchone() is None:
                raise Conflict
            rows.write(database, [row])
        return saved

    def keep_session(self, saved: SavedGame, session: Session) -> None:
        """Save a running clock, unless the game has moved on. Its revision stays as it is."""
        query = "UPDATE games SET session = ? WHERE id = ? AND revision = ?"
        with self.transaction(write=True) as database:
            database.execute(query, (rows.session_text(session), saved.id, saved.revision))

    def delete(self, game_id: int) -> None:
        """Forget a game, if there is one."""
        with self.transaction(write=True) as database:
            rows.delete(database, [game_id])

    def in_progress(self, game: str) -> int | None:
        """Return the id of the live game to go on with: the last one that a person has played."""
        query = f"""SELECT id FROM games INDEXED BY live_games
            WHERE game = ? AND session IS NOT NULL AND (people OR origin = {Origin.PLAYED:d})
            ORDER BY people > 0 DESC, updated DESC, id DESC LIMIT 1"""
        with self.transaction() as database:
            found = database.execute(query, (game,)).fetchone()
        return found[0] if found else None

    def guesses(self, game_id: int, side: int) -> list[tuple[int, int, int]]:
        """List what a side took hidden pieces for: each piece, its rank, and the ply."""
        query = "SELECT piece, rank, ply FROM guesses WHERE game = ? AND side = ?"
        with self.transaction() as database:
            return database.execute(query, (game_id, side)).fetchall()

    def guess(self, game_id: int, side: int, piece: int, rank: int | None, ply: int) -> None:
        """Replace a side's guess at a piece or, with no rank, forget it.

        Guesses are no part of the record, so no export has them and they change no revision.
        """
        with self.transaction(write=True) as database:
            if rank is None:
                forget = "DELETE FROM guesses WHERE (game, side, piece) = (?, ?, ?)"
                database.execute(forget, (game_id, side, piece))
            else:
                keep = "REPLACE INTO guesses SELECT id, ?, ?, ?, ? FROM games WHERE id = ?"
                database.execute(keep, (side, piece, rank, ply, game_id))

    def add_setup(self, name: str, army: str, line: str) -> SavedSetup:
        """Save a setup, or raise `Conflict` if its name is in use for its army."""
        with self.transaction(write=True) as database:
            if (cursor := _insert_setup(database, name, army, line)).rowcount == 0:
                raise Conflict(f"you already have a setup called {name!r}")
        return SavedSetup(cursor.lastrowid or 0, name, army, line)

    def add_unnamed_setups(self, setups: Iterable[tuple[str, str]]) -> None:
        """Save each army and line that is not saved yet, under a name that is free."""
        with self.transaction(write=True) as database:
            saved = database.execute("SELECT name, line FROM setups").fetchall()
            taken, lines = {name for name, _ in saved}, {line for _, line in saved}
            names = (name for number in count(1) if (name := f"Imported {number}") not in taken)
            for army, line in dict.fromkeys(setups):
                if line not in lines:
                    _insert_setup(database, next(names), army, line)

    def setups(self) -> list[SavedSetup]:
        """List the saved setups by name."""
        query = "SELECT id, name, army, line FROM setups ORDER BY name COLLATE NOCASE"
        with self.transaction() as database:
            return [SavedSetup(*row) for row in database.execute(query)]

    def delete_setup(self, setup_id: int) -> None:
        """Forget a setup, if there is one."""
        with self.transaction(write=True) as database:
            database.execute("DELETE FROM setups WHERE id = ?", (setup_id,))

    @contextmanager
    def decoding(self, game_id: int | None = None) -> Iterator[None]:
        """SQLite has no checksums, so damage inside a row shows only when the row is used."""
        try:
            yield
        except (ValueError, TypeError, AttributeError, LookupError):
            # The error's own message could name a hidden rank.
            if game_id is None:
                raise StoreError(f"the store {self.path} {DAMAGED}") from None
            raise StoreError(f"game {game_id} is damaged in the store {self.path}") from None


def _insert_setup(database: sqlite3.Connection, *setup: str) -> sqlite3.Cursor:
    return database.execute("INSERT OR IGNORE INTO setups VALUES (NULL, ?, ?, ?)", setup)
