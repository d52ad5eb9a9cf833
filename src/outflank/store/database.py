"""The SQLite file: its place, its schema, and transactions that fail with a clear error."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from outflank.store.errors import StoreError

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"OUTF")
BUSY_SECONDS = 10

SCHEMA = (
    # `moves` comes last so that listing games need not read it.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        game TEXT NOT NULL,
        seats TEXT NOT NULL,
        ply INTEGER NOT NULL,
        result TEXT,
        seed INTEGER NOT NULL,
        details TEXT NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL
    )""",
    "CREATE INDEX games_by_time ON games (updated, id, game)",
    """CREATE TABLE setups (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        army TEXT NOT NULL,
        line TEXT NOT NULL,
        UNIQUE (army, name)
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)

ELSEWHERE = "set OUTFLANK_HOME to another folder"
DAMAGED = f"is damaged; move it aside, or {ELSEWHERE}"
CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_CANTOPEN: f"cannot be opened or written; check its folder, or {ELSEWHERE}",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full",
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: f"is read-only; make it writable, or {ELSEWHERE}",
}


def default_path() -> Path:
    """Return the user's store, which lies under `OUTFLANK_HOME` where that is set."""
    home = os.environ.get("OUTFLANK_HOME") or platformdirs.user_data_path("outflank", False)
    return Path(home).expanduser() / "games.sqlite"


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Run a block against the store, made if it is new; on leaving, the change is on the disk.

    A connection costs microseconds, so each transaction has its own and threads share nothing.
    SQLite's rollback journal keeps the store one file, readable even on a read-only disk.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            # EXTRA also syncs the journal's removal, which is the moment of commit.
            connection.execute("PRAGMA synchronous = EXTRA")
            _prepare(connection, path)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the primary code
        cause = CAUSES.get(code, f"cannot be used: {error}")
        raise StoreError(f"the store {path} {cause}") from error
    except OSError as error:
        raise StoreError(f"cannot make {path.parent}: {error.strerror}; {ELSEWHERE}") from error


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    """Create the schema in an empty file, and refuse a file that this version cannot use."""
    if _is_empty(connection):
        connection.execute("BEGIN IMMEDIATE")
        if _is_empty(connection):  # another server may have got here first
            for statement in SCHEMA:
                connection.execute(statement)
        connection.execute("COMMIT")
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise StoreError(f"{path} is another program's database; move it aside, or {ELSEWHERE}")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"the store {path} was written by a newer outflank (schema {version}, and this one"
            f" reads {SCHEMA_VERSION}); upgrade outflank, or {ELSEWHERE}"
        )


def _is_empty(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None
