"""Finding games: a `Filter` as SQL, and the settings that it depends on."""

import json
import sqlite3
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.filter import Filter, folded
from outflank.core.game import GAMES, game_spec
from outflank.store.rows import AMONG, DRAW, NAMES, result_of
from outflank.store.saved import Listing, Origin

MY_NAMES = "my names"
NEWEST_FIRST = "updated DESC, id DESC"

_PLAYERS = "first", "second"
_STUDIES = f"SELECT id FROM games WHERE origin > 0 AND origin = {Origin.STUDY:d}"
"""The first test lets it use the index of my own games."""


def setting(database: sqlite3.Connection, name: str) -> Any:
    """Return a setting, or None if it was never made."""
    found = database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return found and json.loads(found[0])


def save_setting(database: sqlite3.Connection, name: str, value: object) -> None:
    """Keep any JSON under a name."""
    database.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def count(database: sqlite3.Connection, filter: Filter) -> int:
    """Count the games that a filter admits."""
    return database.execute(f"SELECT count(*) FROM games {_where(database, filter)}").fetchone()[0]


def ids(database: sqlite3.Connection, filter: Filter) -> NDArray[np.int64]:
    """Return the ids of the games that a filter admits, in no order."""
    query = f"SELECT coalesce(group_concat(id), '') FROM games {_where(database, filter)}"
    # One string crosses to Python several times faster than a row for each game.
    return np.fromstring(database.execute(query).fetchone()[0], np.int64, sep=",")


def newest(database: sqlite3.Connection, filter: Filter, limit: int, offset: int) -> list[int]:
    """Return the ids of some of the games that a filter admits, the last one played first."""
    query = f"SELECT id FROM games {_where(database, filter)} ORDER BY {NEWEST_FIRST}"
    return [found for (found,) in database.execute(f"{query} LIMIT ? OFFSET ?", (limit, offset))]


def listings(database: sqlite3.Connection, wanted: list[int]) -> list[Listing]:
    """Describe games, in the order given."""
    query = f"""SELECT id, game, {NAMES}, date, length, origin, updated, start, moves,
        winner, reason, first_score, second_score FROM games WHERE id {AMONG}"""
    found, spec_of = {}, cache(game_spec)
    for row in database.execute(query, (json.dumps(wanted),)):
        number, game, first, second, event, date, length, origin, updated, *rest = row
        here, opening = origin == Origin.PLAYED, spec_of(game).opening_name(*rest[:2])
        found[number] = Listing(
            number,
            game,
            (first, second),
            result_of(*rest[2:]),
            length,
            event,
            date,
            here,
            updated,
            opening,
            origin == Origin.STUDY,
        )
    return [found[number] for number in wanted if number in found]


def _where(database: sqlite3.Connection, filter: Filter) -> str:
    """Write the clause. Names are looked up first, so no text of a user's is ever part of it."""
    terms = []
    if len(games := filter.games()) < len(GAMES):
        terms.append(f"game = '{games[0]}'")
    if filter.since:
        terms.append(f"year >= {filter.since:d}")
    if filter.until:
        terms.append(f"year <= {filter.until:d}")
    if not filter.bots:
        terms.append("NOT bots")
    if filter.studies is not None or filter.result:
        studies = _listed(database.execute(_STUDIES))
        terms.append(f"id {'IN' if filter.studies else 'NOT IN'} {studies}")
    if filter.batch is not None:
        found = database.execute("SELECT id FROM batches WHERE code = ?", (filter.batch,))
        terms.append(f"id IN (SELECT game FROM claims WHERE batch IN {_listed(found)})")
    if parts := filter.event_parts():
        terms.append(f"event IN {_names_holding(database, parts)}")
    for word in folded(filter.search).split():
        names = _names_holding(database, [word])
        terms.append(f"(event IN {names} OR first IN {names} OR second IN {names})")
    if filter.mine:
        terms.append(f"id IN ({_my_games(database)})")
    if filter.player_parts() or filter.side or filter.result:
        sides = (_as_side(database, filter, side) for side in filter.seats(games[0]))
        terms.append(f"({' OR '.join(sides)})")
    return f"WHERE {' AND '.join(terms)}" if terms else ""


def _as_side(database: sqlite3.Connection, filter: Filter, side: int) -> str:
    """Write the test that the wanted player had this side, with the wanted result."""
    terms = []
    if parts := filter.player_parts():
        terms.append(f"{_PLAYERS[side]} IN {_names_holding(database, parts)}")
    elif filter.is_about_me:
        terms.append(f"(people & {1 << side} OR {_PLAYERS[side]} IN {_my_names(database)})")
    if filter.result:
        winner = {"win": side, "loss": 1 - side, "draw": DRAW, "unfinished": "NULL"}[filter.result]
        terms.append(f"winner IS {winner}")
    return " AND ".join(terms)


def _names_holding(database: sqlite3.Connection, parts: list[str]) -> str:
    tests = " AND ".join(["instr(folded, ?)"] * len(parts))
    return _listed(database.execute(f"SELECT id FROM names WHERE {tests}", parts))


def _my_games(database: sqlite3.Connection) -> str:
    """Select them in three parts, each of which has an index."""
    mine = _my_names(database)
    here = f"origin > 0 AND (people OR origin >= {Origin.PLAYED:d})"
    parts = here, f"first IN {mine}", f"second IN {mine}"
    return " UNION ALL ".join(f"SELECT id FROM games WHERE {part}" for part in parts)


def _my_names(database: sqlite3.Connection) -> str:
    mine = json.dumps(list(map(folded, setting(database, MY_NAMES) or ())))
    return _listed(database.execute(f"SELECT id FROM names WHERE folded {AMONG}", (mine,)))


def _listed(found: sqlite3.Cursor) -> str:
    return f"({','.join(str(number) for (number,) in found)})"
