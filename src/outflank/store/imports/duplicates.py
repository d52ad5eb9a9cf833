"""When two records are of the same game, and what one can add to the other.

They are if they have the same start and main line, and no conflict in players or year. An unknown
value matches any, where that leaves one candidate. Events are spelt too freely to compare.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any

from outflank.core.filter import folded
from outflank.core.record import GameRecord
from outflank.store.rows import Row

NUMBERED = re.compile(r"#\d{1,5}")
"""A WTHOR player or event whose name file was missing. Two different numbers are two people."""

_UNKNOWN = re.compile(r"[-?*.\s]*|n\.? ?n\.?|unknown|anonymous", re.IGNORECASE)
_WTHOR_LETTERS = 19
_NO_NAME, _ANY_NUMBER, _ANY_NAME = "?", "#", "*"


def is_unknown(name: str) -> bool:
    """Tell whether a name says nothing of whose it is."""
    return bool(_UNKNOWN.fullmatch(name) or NUMBERED.fullmatch(name))


class Candidates:
    """The games that have one start and main line. A popular draw has thousands."""

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}
        self._exactly: dict[tuple[object, ...], int] = {}
        self._by_player = defaultdict[tuple[int, str], list[int]](list)

    def add(self, row: Row) -> None:
        """Enter a game, or enter it again with more known of it."""
        self._rows[row.id] = row
        self._exactly.setdefault(_described(row), row.id)
        if not _is_being_played(row):
            for side, name in enumerate(row[:2]):
                for key in _filed_under(name):
                    self._by_player[side, key].append(row.id)

    def same_as(self, new: Row, *, exactly: bool = False) -> Row | None:
        """Return the game that `new` is, if there is one. `exactly` lets no unknown value match."""
        exact = self._rows.get(self._exactly.get(_described(new), 0))
        if exact and agree(exact, new):
            return exact
        if exactly:
            return None
        choices = (
            [self._by_player.get((side, key), []) for key in _sought_under(name)]
            for side, name in enumerate(new[:2])
        )
        found = None
        for number in chain(*min(choices, key=lambda lists: sum(map(len, lists)))):
            if (row := self._rows[number]) is not found and agree(row, new):
                if found:
                    return None
                found = row
        return found


def rivals(new: Iterable[Row]) -> set[Row]:
    """Return the games that only their players' numbers tell apart. Any could be a named one."""
    alike = defaultdict[object, dict[object, Row]](dict)
    for row in new:
        if any(map(NUMBERED.fullmatch, row[:2])):
            alike[row.identity, row.year][row[:2]] = row
    return {row for found in alike.values() if len(found) > 1 for row in found.values()}


def merged(stored: GameRecord[Any, Any], new: GameRecord[Any, Any]) -> GameRecord[Any, Any]:
    """Return the stored record, with whatever only the new one knows."""
    first, second = map(_fuller_name, stored.players, new.players)
    tags = {
        name: it for name, it in new.tags.items() if _UNKNOWN.fullmatch(stored.tags.get(name, ""))
    }
    # Only the passes at the end of two equal lines can differ, and a session counts on them.
    line = stored.line.merged(new.line.head(len(stored.moves)))
    return replace(
        stored,
        line=line,
        result=stored.result.merged(new.result) if stored.result else new.result,
        players=(first, second),
        event=_fuller_name(stored.event, new.event),
        date=new.date if _adds_to_date(stored, new) else stored.date,
        tags=stored.tags | tags,
        given=stored.given or new.given,
    )


def _adds_to_date(stored: GameRecord[Any, Any], new: GameRecord[Any, Any]) -> bool:
    known, more = ("".join(filter(str.isdigit, it.date)) for it in (stored, new))
    return more != known and more.startswith(known) and stored.year in (None, new.year)


def _fuller_name(stored: str, new: str) -> str:
    if is_unknown(stored):
        return stored if is_unknown(new) else new
    return new if len(new) > len(stored) >= _WTHOR_LETTERS and new.startswith(stored) else stored


def _is_being_played(row: Row) -> bool:
    """Tell a game that may yet move on, and so stands for no other that looks like it now."""
    return bool(row.session and (row.people or row.bots))


def _described(row: Row) -> tuple[object, ...]:
    return *(_filed_under(name)[0] for name in row[:2]), row.year


def agree(row: Row, new: Row) -> bool:
    """Tell whether two games have no conflict in players or year."""
    years = row.year is None or new.year is None or row.year == new.year
    return years and _same_player(row.first, new.first) and _same_player(row.second, new.second)


def _same_player(name: str, other: str) -> bool:
    return name == other or not set(_filed_under(name)).isdisjoint(_sought_under(other))


@lru_cache(2**16)
def _filed_under(name: str) -> tuple[str, ...]:
    """Return the keys under which a player's games are filed, the exact one first."""
    if _UNKNOWN.fullmatch(name):
        return (_NO_NAME,)
    if NUMBERED.fullmatch(name):
        return name, _ANY_NUMBER
    cut = _as_wthor_keeps(name)
    return folded(name), _ANY_NAME, *([] if cut == name else [f"cut to{folded(cut)}"])


@lru_cache(2**16)
def _sought_under(name: str) -> tuple[str, ...]:
    """Return the keys of all the players that this one may be."""
    if _UNKNOWN.fullmatch(name):
        return _NO_NAME, _ANY_NUMBER, _ANY_NAME
    if NUMBERED.fullmatch(name):
        return name, _NO_NAME, _ANY_NAME
    whole, cut = folded(name), folded(_as_wthor_keeps(name))
    return whole, cut, f"cut to{whole}", _NO_NAME, _ANY_NUMBER


def _as_wthor_keeps(name: str) -> str:
    return name.encode("latin-1", "replace").decode("latin-1")[:_WTHOR_LETTERS]
