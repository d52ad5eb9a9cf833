"""The store's tables, and the marks that tell our file from a newer one or another program's."""

import sqlite3
from pathlib import Path

from outflank.store.errors import ELSEWHERE, StoreError

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"OUTF")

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


def prepare(connection: sqlite3.Connection, path: Path) -> None:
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
