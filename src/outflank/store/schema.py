"""The store's tables, and the marks that tell our file from a newer one or another program's."""

import sqlite3
from pathlib import Path

from outflank.store.errors import ELSEWHERE, StoreError

SCHEMA_VERSION = 2
APPLICATION_ID = int.from_bytes(b"OUTF")

SETUPS = """CREATE TABLE setups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    army TEXT NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (army, name)
)"""

LIBRARY = (
    # Players and events. `folded` is what searches compare.
    "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, folded TEXT NOT NULL)",
    # `rows` has the meanings.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        first INTEGER NOT NULL,
        second INTEGER NOT NULL,
        event INTEGER NOT NULL,
        year INTEGER,
        winner INTEGER,
        origin INTEGER NOT NULL,
        people INTEGER NOT NULL,
        bots INTEGER NOT NULL,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL,
        identity INTEGER,
        reason TEXT,
        first_score INTEGER,
        second_score INTEGER,
        date TEXT NOT NULL,
        length INTEGER NOT NULL,
        given INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        session TEXT,
        stints TEXT,
        start TEXT NOT NULL,
        moves BLOB NOT NULL,
        tags TEXT,
        notes TEXT
    )""",
    # It has all that filters test, so that they need not read the games.
    """CREATE INDEX games_by_time
        ON games (updated, id, game, year, winner, bots, first, second, event, people)""",
    "CREATE INDEX games_by_identity ON games (identity)",
    "CREATE INDEX games_by_first ON games (first)",
    "CREATE INDEX games_by_second ON games (second)",
    "CREATE INDEX own_games ON games (origin, people) WHERE origin > 0",
    "CREATE INDEX live_games ON games (game) WHERE session IS NOT NULL",
    """CREATE TABLE batches (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        encoding TEXT,
        added REAL NOT NULL
    )""",
    # The game that each entry of a batch's file became, and the identity that it had then.
    """CREATE TABLE claims (
        batch INTEGER NOT NULL,
        entry INTEGER NOT NULL,
        game INTEGER NOT NULL,
        identity INTEGER,
        PRIMARY KEY (batch, entry)
    ) WITHOUT ROWID""",
    "CREATE INDEX claims_by_game ON claims (game)",
    # A game's verdicts as JSON, with the `identity` and `given` of the game that they judge.
    """CREATE TABLE reviews (
        game INTEGER PRIMARY KEY,
        identity INTEGER NOT NULL,
        given INTEGER NOT NULL,
        quality INTEGER NOT NULL,
        verdicts TEXT NOT NULL
    )""",
    # `progress` has the meanings.
    """CREATE TABLE cards (
        game TEXT NOT NULL,
        deck TEXT NOT NULL,
        position TEXT NOT NULL,
        source INTEGER,
        schedule TEXT NOT NULL,
        PRIMARY KEY (game, deck, position)
    ) WITHOUT ROWID""",
    # What a side took an enemy piece for, after `ply` moves. A piece is its starting square.
    """CREATE TABLE guesses (
        game INTEGER NOT NULL,
        side INTEGER NOT NULL,
        piece INTEGER NOT NULL,
        rank INTEGER NOT NULL,
        ply INTEGER NOT NULL,
        PRIMARY KEY (game, side, piece)
    ) WITHOUT ROWID""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # A run of ids gets a new version whenever a game in it changes, so an index knows what to redo.
    "CREATE TABLE segments (id INTEGER PRIMARY KEY, version INTEGER NOT NULL)",
    # `sharing` has the meanings of these two.
    """CREATE TABLE invitations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        secret TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL
    )""",
    "CREATE TABLE links (game INTEGER PRIMARY KEY, secret TEXT NOT NULL UNIQUE)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


def prepare(connection: sqlite3.Connection, path: Path) -> None:
    """Create the schema in an empty file, upgrade an older one, and refuse any other."""
    if _version(connection, path) == SCHEMA_VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection, path)  # another process may have got here first
        if version == 0:
            for statement in (SETUPS, *LIBRARY):
                connection.execute(statement)
        elif version == 1:
            from outflank.store.migration import from_version_1

            from_version_1(connection, path.with_name("explorer"), LIBRARY)


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """Return the file's schema version, which is 0 if it is empty."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        query = "SELECT application_id FROM pragma_application_id, sqlite_master"
        if (found := connection.execute(query).fetchone()) is None:
            return 0
        if found[0] != APPLICATION_ID:
            raise StoreError(f"{path} is another program's database; move it aside, or {ELSEWHERE}")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"the store {path} was written by a newer outflank (schema {version}, and this one"
            f" reads {SCHEMA_VERSION}); upgrade outflank, or {ELSEWHERE}"
        )
    return version
