"""WTHOR's name files, which the library remembers so that a `.wtb` file can come without them."""

import re
import sqlite3
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any

from outflank.core.files import Source
from outflank.core.record import GameRecord
from outflank.othello.formats.wthor_names import PLAYERS, TOURNAMENTS, Names, highest_numbers
from outflank.store import rows
from outflank.store.duplicates import NUMBERED
from outflank.store.queries import save_setting, setting

_COLUMNS = {PLAYERS: ("first", "second"), TOURNAMENTS: ("event",)}
_SHARED = re.compile(r"WTH(?:OR)?\b", re.IGNORECASE)


def kind_of(name: str) -> tuple[str, int] | None:
    """Return which name file a file is, if it is one."""
    return next((kind for kind in _COLUMNS if name.upper().endswith(kind[0])), None)


def is_shared(name: str | Path) -> bool:
    """Tell a folder's name file from one games file's own, which can serve no other."""
    return bool(_SHARED.match(PurePath(name).name))


def remember(database: sqlite3.Connection, kind: tuple[str, int], names: Names) -> None:
    """Keep a list of names, and give them to the games that have only their numbers.

    The federation's files only ever grow, so a shorter list is an older one, or some club's own.
    """
    if len(names) < len(setting(database, kind[0]) or ()):
        return
    save_setting(database, kind[0], [names[number] for number in range(len(names))])
    used = " OR ".join(f"id IN (SELECT {column} FROM games)" for column in _COLUMNS[kind])
    query = "SELECT id, name FROM names WHERE name GLOB '#[0-9]*'"
    if database.execute(query).fetchone() is None:
        return
    found = database.execute(f"{query} AND ({used})").fetchall()
    numbers = {old: int(name[1:]) for old, name in found if NUMBERED.fullmatch(name)}
    if not numbers or max(numbers.values()) >= len(names):
        return  # those games come from another list
    renamed = {old: rows.name_id(database, names[number]) for old, number in numbers.items()}
    database.create_function("renamed", 1, renamed.get)
    for column in _COLUMNS[kind]:
        change = f"UPDATE games SET {column} = renamed({column}), revision = revision + 1"
        changed = database.execute(f"{change} WHERE renamed({column}) RETURNING id")
        rows.touch(database, [number for (number,) in changed])


def remember_beside(database: sqlite3.Connection, games: Path) -> None:
    """Keep the name files that a folder's games files share."""
    for kind in _COLUMNS:
        names = Names.to_read(kind, games)
        if names.path and is_shared(names.path):
            remember(database, kind, names)


def namer(database: sqlite3.Connection, games: Source) -> Callable[[GameRecord[Any, Any]], None]:
    """Return what names a file's records from the remembered lists, if they are long enough."""
    lists = (setting(database, kind[0]) or [] for kind in _COLUMNS)
    players, events = (
        {f"#{number}": name for number, name in enumerate(names)} if highest < len(names) else {}
        for names, highest in zip(lists, highest_numbers(games), strict=True)
    )

    def name(record: GameRecord[Any, Any]) -> None:
        first, second = record.players
        record.players = players.get(first, first), players.get(second, second)
        record.event = events.get(record.event, record.event)

    return name
