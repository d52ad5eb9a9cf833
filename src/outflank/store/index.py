"""The explorer's index of the library: its Othello games, packed in memory a segment at a time."""

import sqlite3
import threading
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from outflank.core.filter import Filter
from outflank.othello.explorer import Collection
from outflank.store import queries
from outflank.store.rows import SEGMENT_BITS, result_of
from outflank.store.saved import Origin

_PEOPLE = Filter(game="othello", bots=False)


class ExplorerIndex:
    """Follows the store as any process changes it, by packing again only what has changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._segments: dict[tuple[int, int], tuple[Collection, NDArray[np.bool_]]] = {}
        """By a segment's number and version: its games, and which of them no bot played in."""
        self._last: tuple[object, list[Collection]] = None, []

    def collections(self, database: sqlite3.Connection, filter: Filter) -> list[Collection]:
        """Return the Othello games that a filter admits."""
        filter = replace(filter, game="othello")
        with self._lock:
            versions = database.execute("SELECT id, version FROM segments ORDER BY id").fetchall()
            old = self._segments
            self._segments = {it: old.get(it) or _packed(database, it[0]) for it in versions}
            if filter == _PEOPLE:
                return [games.only(people) for games, people in self._segments.values()]
            # My names and the batches can change while the games do not.
            asked = (
                None if filter.mine or filter.is_about_me or filter.batch else (filter, versions)
            )
            if asked is None or asked != self._last[0]:
                admitted = np.zeros(versions[-1][0] + 1 << SEGMENT_BITS if versions else 0, bool)
                admitted[queries.ids(database, filter)] = True
                self._last = asked, [it.only(admitted[it.ids]) for it, _ in self._segments.values()]
            return self._last[1]


def _packed(database: sqlite3.Connection, segment: int) -> tuple[Collection, NDArray[np.bool_]]:
    query = f"""SELECT bots, id, start, moves, winner, reason, first_score, second_score FROM games
        WHERE id >= ? AND id < ? AND game = 'othello' AND origin != {Origin.STUDY:d} ORDER BY id"""
    found = database.execute(
        query, (segment << SEGMENT_BITS, segment + 1 << SEGMENT_BITS)
    ).fetchall()
    games = Collection.packed((row[1], row[2], row[3], result_of(*row[4:])) for row in found)
    return games, np.array([not row[0] for row in found], bool)
