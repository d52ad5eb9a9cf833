"""Openings to start a game from: a list of one's own, such as XOT, or our balanced ones."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.othello import formats
from outflank.othello.board import Board
from outflank.othello.formats import Record
from outflank.othello.openings.balanced import PLIES, balanced_openings


@checked
def random_opening(seed: int | None = None, *, among: Sequence[str] | None = None) -> Board:
    """Return a game that has begun with one of some transcripts: by default, a balanced one."""
    if among is not None and (isinstance(among, str) or not among):
        raise BadInput('among must be a list of openings, such as read_openings("xot.txt")')
    return Board(random.Random(seed).choice(among or balanced_openings()))


@checked
def read_openings(path: str | PathLike[str]) -> list[str]:
    """Return the transcripts of the distinct openings in a file of games or positions."""
    return openings_in(formats.read(path), str(path))


def openings_in(games: Iterable[Record], source: str) -> list[str]:
    """Return the distinct openings of some games. One that has a result gives its first moves."""
    heads = (it if it.result is None else replace(it, line=it.line.head(PLIES)) for it in games)
    distinct = {it.transcript(): it for it in heads}
    if playable := [line for line, game in distinct.items() if game.board().legal_moves]:
        return playable
    raise BadInput(f"{source}: no position in it has a move left to play")
