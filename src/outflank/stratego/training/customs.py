"""How people set up their armies, as aggregate counts, and new armies drawn from those counts.

The shipped counts are of half the classic setups that the players of Gravon (gravon.de) made, as
collected by John Lanier and Stephen McAleer for stratego_env. No single setup is kept.
"""

import zlib
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from outflank.stratego.formations import NEIGHBOURS
from outflank.stratego.pieces import LETTERS
from outflank.stratego.setup import ARMIES, Setup

SHIPPED = Path(__file__).with_name("customs.npz")

_EDGE = 12  # in place of a neighbour's rank
_SMOOTHING = 5  # setups' worth of a place's own counts, for neighbours seldom seen


def is_held_out(setup: Setup) -> bool:
    """Tell whether a human setup is in the half that is kept for measuring, mirror images alike."""
    return zlib.crc32(min(setup.line, setup.mirrored().line).encode()) % 2 == 1


def _hides_flag(setup: Setup) -> bool:
    return all(setup.line[place] == "B" for place in NEIGHBOURS[setup.line.index("F")])


class Customs:
    """How often each rank stands in each place, given the ranks to its left and behind it.

    `counts` has the axes: whether Bombs enclose the Flag, place, left, behind, rank.
    """

    def __init__(self, counts: NDArray[np.int64]) -> None:
        self.counts = counts
        shares = counts.sum(axis=(2, 3), keepdims=True) + 1e-3
        shares /= shares.sum(axis=-1, keepdims=True)
        # Dividing by how many are usually still to be placed lets `draw` use how many really are.
        usually_spare = shares[:, ::-1].cumsum(axis=1)[:, ::-1]
        self._liking = (counts + _SMOOTHING * shares) / usually_spare
        self._styles = counts.sum(axis=(1, 2, 3, 4)).tolist()

    @classmethod
    def count(cls, setups: Iterable[Setup]) -> "Customs":
        """Count the distinct classic setups that are not held out, and their mirror images."""
        counts = np.zeros((2, 40, _EDGE + 1, _EDGE + 1, len(LETTERS)), np.int64)
        used = [each for each in set(setups) if each.army == "classic" and not is_held_out(each)]
        armies = np.frombuffer(b"".join(each.codes for each in used), np.int8).reshape(-1, 4, 10)
        styles = np.array(list(map(_hides_flag, used)), int)[:, None, None]
        for rows in (armies, armies[:, :, ::-1]):
            edged = np.pad(rows, ((0, 0), (1, 0), (1, 0)), constant_values=_EDGE)
            left, behind = edged[:, 1:, :-1], edged[:, :-1, 1:]
            np.add.at(counts, (styles, np.arange(40).reshape(4, 10), left, behind, rows), 1)
        return cls(counts)

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Customs":
        with np.load(path) as saved:
            return cls(saved["counts"])

    def save(self, file: BinaryIO) -> None:
        np.savez_compressed(file, counts=self.counts)

    def draw(self, rng: Random) -> Setup:
        """Return a new army in the human style."""
        (style,), spare = rng.choices(list(self._liking), self._styles), np.array(ARMIES["classic"])
        ranks: list[int] = []
        for place in range(40):
            left = ranks[-1] if place % 10 else _EDGE
            behind = ranks[place - 10] if place >= 10 else _EDGE
            liking = style[place, left, behind] * spare
            ranks += rng.choices(range(len(LETTERS)), liking.tolist())
            spare[ranks[-1]] -= 1
        return Setup("".join(LETTERS[rank] for rank in ranks))
