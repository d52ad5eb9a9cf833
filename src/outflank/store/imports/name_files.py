"""WTHOR's name files, which the library remembers so that a `.wtb` file can come without them."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import Any

from outflank.core.files import Source
from outflank.core.record import GameRecord
from outflank.othello.formats.wthor_names import PLAYERS, TOURNAMENTS, Names, numbers_used
from outflank.store import rows
from outflank.store.imports import batches
from outflank.store.imports.duplicates import NUMBERED
from outflank.store.queries import save_setting, setting
from outflank.store.rows import Row

_KINDS = PLAYERS, TOURNAMENTS
_AT_ONCE = 20_000
_YEARLY = re.compile(r"WTH_\d{4}", re.IGNORECASE)
_SHARED = re.compile(r"WTH(?:OR)?\b", re.IGNORECASE)


def kind_of(name: str) -> tuple[str, int] | None:
    """Return which name file a file is, if it is one."""
    return next((kind for kind in _KINDS if name.upper().endswith(kind[0])), None)


def is_shared(name: str | Path) -> bool:
    """Tell a folder's name file from one games file's own, which can serve no other."""
    return bool(_SHARED.match(PurePath(name).name))


def remember(database: sqlite3.Connection, kind: tuple[str, int], names: Names) -> None:
    """Keep a list of names, and give them to the games that have only their numbers.

    The federation's files only ever grow, so a shorter list is an older one, or some club's own.
    """
    known, listed = setting(database, kind[0]) or [], [names[at] for at in range(len(names))]
    if len(listed) < len(known) or listed == known:
        return
    save_setting(database, kind[0], listed)
    lists = _remembered(database)
    for file, games in _numbered_games(database):
        players = {_number(name) for game in games for name in game[1:3]}
        events = {_number(game[3]) for game in games}
        named = _names_for(lists, file, players, events)
        changed = [game[0] for game in games if named(game[1:]) != game[1:]]
        for chunk in (changed[at : at + _AT_ONCE] for at in range(0, len(changed), _AT_ONCE)):
            found = rows.select(database, f"id {rows.AMONG}", json.dumps(chunk))
            renamed = (Row._make((*named(it[:3]), *it[3:])) for it in found)
            rows.write(database, [it._replace(revision=it.revision + 1) for it in renamed])
            batches.merge_duplicates(database, chunk)


def remember_beside(database: sqlite3.Connection, games: Path) -> None:
    """Keep the name files that a folder's games files share."""
    for kind in _KINDS:
        names = Names.to_read(kind, games)
        if names.path and is_shared(names.path):
            remember(database, kind, names)


def namer(database: sqlite3.Connection, games: Source) -> Callable[[GameRecord[Any, Any]], None]:
    """Return what names a file's records from the remembered lists, if those are its own."""
    named = _names_for(_remembered(database), games.name, *numbers_used(games))

    def name(record: GameRecord[Any, Any]) -> None:
        first, second, record.event = named((*record.players, record.event))
        record.players = first, second

    return name


def _remembered(database: sqlite3.Connection) -> list[list[str]]:
    return [setting(database, kind[0]) or [] for kind in _KINDS]


def _names_for(
    lists: list[list[str]], file: str, players: set[int], events: set[int]
) -> Callable[[tuple[str, ...]], tuple[str, ...]]:
    """Return what names two players and an event, given all the numbers that their file uses.

    A list must be long enough for them. And a file that uses every number up to its highest was
    written with a list of its own, so no longer one is that list, unless the file is named as
    the federation's are.
    """
    highest = max(players, default=0)
    own = 0 < highest == len(players - {0}) and len(lists[0]) != highest + 1
    own &= not _YEARLY.match(PurePath(file).name)
    people, places = (
        {f"#{it}": names[it] for it in used}
        if not own and max(used, default=0) < len(names)
        else {}
        for names, used in zip(lists, (players, events), strict=True)
    )
    return lambda it: (people.get(it[0], it[0]), people.get(it[1], it[1]), places.get(it[2], it[2]))


def _numbered_games(database: sqlite3.Connection) -> Iterator[tuple[str, list[Any]]]:
    """Yield each batch's file, with the id and three names of its games that have a number."""
    numbers = "(SELECT id FROM names WHERE name GLOB '#[0-9]*')"
    if database.execute(f"SELECT EXISTS {numbers}").fetchone()[0]:
        query = f"""SELECT DISTINCT id, {rows.NAMES} FROM claims JOIN games ON id = claims.game
            WHERE batch = ? AND (first IN {numbers} OR second IN {numbers} OR event IN {numbers})"""
        for batch, file in database.execute("SELECT id, name FROM batches").fetchall():
            yield file, database.execute(query, (batch,)).fetchall()


def _number(name: str) -> int:
    return int(name[1:]) if NUMBERED.fullmatch(name) else 0
