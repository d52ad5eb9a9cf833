"""The positions that self-play starts from: the usual one, and those of real games."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeAlias

import numpy as np

from outflank.core.errors import BadInput
from outflank.native.intrinsics import popcount
from outflank.native.kernels import brief_kernel
from outflank.native.types import U64, U8s, U64s, int64
from outflank.othello import formats
from outflank.othello.rules import EMPTY, START_OTHER, START_OWN, canonical, legal_moves, play

FEWEST_EMPTIES, MOST_EMPTIES = 24, 50
_REAL_SHARE = 0.7
"""The other games open at random, so that the network also knows what people never play."""

Starts: TypeAlias = Annotated[U64s, "positions", "sides"]
"""A row for each position: the mover's discs, and the opponent's."""


def read_starts(paths: Iterable[Path]) -> Starts:
    """Return the different midgame positions in some files of games or positions, sorted."""
    found, scratch = bytearray(), np.zeros((MOST_EMPTIES, 2), np.uint64)
    for path in paths:
        before = len(found)
        for record in formats.read(path):
            squares = np.frombuffer(bytearray(record.squares), np.uint8)
            own, other = record.start.bitboards
            found += scratch[: _list_midgame(own, other, squares, scratch)].tobytes()
        if len(found) == before:
            raise BadInput(
                f"{path} has no position with {FEWEST_EMPTIES} to {MOST_EMPTIES} empty squares"
            )
    return np.unique(np.frombuffer(found, "V16")).view(np.uint64).reshape(-1, 2)


def draw_starts(real: Starts, games: int, seed: int) -> Starts:
    """Choose where each of some games starts."""
    starts = np.full((games, 2), np.array([START_OWN, START_OTHER], np.uint64))
    if len(real):
        rng = np.random.default_rng(seed)
        chosen = rng.random(games) < _REAL_SHARE
        starts[chosen] = rng.choice(real, chosen.sum())
    return starts


@brief_kernel
def _list_midgame(own: U64, other: U64, squares: U8s, starts: Starts) -> int:
    """List a game's midgame positions, and return how many. `squares` leaves out the passes."""
    count = 0
    for ply in range(len(squares) + 1):
        if legal_moves(own, other) == EMPTY:
            own, other = other, own
        if FEWEST_EMPTIES <= popcount(~(own | other)) <= MOST_EMPTIES and legal_moves(own, other):
            starts[count, 0], starts[count, 1], _ = canonical(own, other)
            count += 1
        if ply < len(squares):
            own, other = play(own, other, int64(squares[ply]))
    return count
