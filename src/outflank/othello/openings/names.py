"""What openings are called. A name belongs to a position, however it is reached or mirrored."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, excerpt
from outflank.othello.board import Board
from outflank.othello.formats import Record, Start
from outflank.othello.notation import PASS
from outflank.othello.rules import advance, transform

_FILE = Path(__file__).with_suffix(".txt")
_LONGEST = 24
"""No named position is more moves than this from the start."""
_BITS = [1 << square for square in range(PASS.square)] + [0]


def named_openings() -> dict[str, str]:
    """Return each opening's moves, starting with f5, by its name."""
    lines = _FILE.read_text(encoding="utf-8").splitlines()
    return dict(line.split(" = ") for line in lines if not line.startswith("#"))


@checked
def line_of(opening: str) -> Board:
    """Return a game that has begun with an opening, given any of its names, or else its moves."""
    lines = named_openings()
    names = {
        each.casefold(): name
        for name in lines
        for each in (name, name.removesuffix(" Opening"), *name.split(" / "))
    }
    wanted = opening.strip().casefold()
    if wanted in names:
        return Board(lines[names[wanted]])
    if not wanted or re.search(r"[a-h][1-8]|--", wanted):
        return Board(opening.strip())
    advice = (f": did you mean {names[it]}?" for it in get_close_matches(wanted[:80], names, 1))
    raise BadInput(f"no opening is called {excerpt(opening)}{next(advice, '')}")


@checked
def name_of(game: Board | Record) -> str | None:
    """Return the latest named opening on the way through a game, if there is one."""
    return _latest(*_start_and_moves(game))


def name_of_stored(start: str, moves: bytes) -> str | None:
    """`name_of`, for a game as the library keeps it."""
    return _latest(Record.read_start(start), moves)


@checked
def names_along(game: Board | Record) -> list[tuple[int, str]]:
    """List the named positions of a game, each after the number of moves that led to it."""
    return list(_latest_first(*_start_and_moves(game)))[::-1]


def _start_and_moves(game: Board | Record) -> tuple[Start, bytes]:
    record = Record.of(game) if isinstance(game, Board) else game
    return record.start, Record.pack(record.moves[:_LONGEST])


def _latest(start: Start, moves: bytes) -> str | None:
    return next((name for _, name in _latest_first(start, moves)), None)


def _latest_first(start: Start, moves: bytes) -> Iterator[tuple[int, str]]:
    # The occupied squares rule out nearly every position, and need no replay.
    bits = map(_BITS.__getitem__, moves[:_LONGEST])
    occupied, named = list(accumulate(bits, initial=start.black | start.white)), _by_occupied()
    for ply in reversed(range(len(occupied))):
        if occupied[ply] in named and (name := named[occupied[ply]].get(_own(start, moves[:ply]))):
            yield ply, name


@lru_cache(4096)
def _own(start: Start, moves: bytes) -> int:
    """Return the discs of the side to move after some moves."""
    own, other = start.bitboards
    for square in moves:
        own, other, _ = advance(own, other, square)
    return own


@cache
def _by_occupied() -> dict[int, dict[int, str]]:
    """Return the name of every image of every named position, by all discs and then the mover's."""
    names: dict[int, dict[int, str]] = {}
    for name, moves in named_openings().items():
        own, other = Board(moves).bitboards
        for way in range(8):
            names.setdefault(transform(own | other, way), {})[transform(own, way)] = name
    return names
