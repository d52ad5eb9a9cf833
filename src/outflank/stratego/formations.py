"""The armies that players bring: drawn as people set theirs up, and chosen by how they have done.

The *habits* are an autoregressive log-linear model. The pieces are placed in a fixed `ORDER` of
ranks, each by a softmax over the free places. A place's score is a weight for the rank being there,
plus one for how it lies from each piece that is already placed. Mirror images are equally likely.

The *merits* say what an army adds to a game's expected result, from -1 to 1. A player drafts a few
armies by the habits, and picks one by a softmax over their merits. So no army is more than `DRAFTS`
times as common as it is among the sound drafts, however well it has done.
"""

from operator import index

import numpy as np
from numpy.typing import NDArray

from outflank.stratego.exposure import is_exposed
from outflank.stratego.pieces import LETTERS, Rank
from outflank.stratego.placement import generator, walled_in
from outflank.stratego.setup import Setup, army_counts

Floats = NDArray[np.float32]

ORDER = "FBM9S8765432"
DRAFTS = 16
_TEMPERATURE = 0.1  # the merit that makes a draft e times as likely to be picked
_MOST_WALLED_IN, _EXPENDABLE = 2, "245"

_RANKS = len(LETTERS)
_ROWS, _FILES = np.divmod(np.arange(40), 10)
_FOLDED = 5 * _ROWS + np.minimum(_FILES, 9 - _FILES)
_ROWS_APART, _FILES_APART = _ROWS - _ROWS[:, None], abs(_FILES - _FILES[:, None])
_STEPS = abs(_ROWS_APART) + _FILES_APART

ALONE = 20 * np.arange(_RANKS)[:, None] + _FOLDED
"""By rank and place: the index of its weight, among the habits and among the merits."""
PAIRED = (
    20 * _RANKS
    + 70 * np.arange(_RANKS**2).reshape(_RANKS, 1, _RANKS, 1)
    + (10 * (_ROWS_APART + 3) + _FILES_APART)[:, None]
)
"""By a placed piece's rank and place, then the next one's: the index of its habit's weight."""
HABITS = int(PAIRED.max()) + 1

MERITS = [
    *(f"{it}.place[{row}, {file}]" for it in LETTERS for row in range(4) for file in range(5)),
    *(f"{it}.from_flag[{steps}]" for steps in (1, 2) for it in LETTERS),
]
"""Each rank by row and files from the edge, and then by how near it is to the Flag."""


def placing_order(army: str) -> list[int]:
    """Return the rank of each of an army's pieces, in the order in which they are placed."""
    counts = army_counts(army)
    return [rank for rank in map(LETTERS.index, ORDER) for _ in range(counts[rank])]


def merit_features(setup: Setup) -> Floats:
    """Count how often a setup has each of the `MERITS`."""
    ranks = np.frombuffer(setup.codes, np.int8).astype(np.intp)
    places = np.flatnonzero(ranks >= 0)
    return _count_merits(ranks[places], places[None])[0]


def _count_merits(ranks: NDArray[np.intp], places: NDArray[np.intp]) -> Floats:
    """Return the features of some armies, given a row for each with the places of the `ranks`."""
    counts = np.zeros((len(places), len(MERITS)), np.float32)
    armies, steps = np.c_[: len(places)], _STEPS[places[:, ranks == Rank.FLAG], places]
    np.add.at(counts, (armies, ALONE[ranks, places]), 1)
    near = (steps == 1) | (steps == 2)
    np.add.at(counts, (armies, _RANKS * (20 + (steps == 2)) + ranks), near)
    return counts


class Formations:
    """A distribution of the setups of one army. It shares the memory of its merits."""

    def __init__(self, army: str, habits: Floats, merits: Floats) -> None:
        self._ranks, self._merits = np.array(placing_order(army)), merits
        self._alone, self._paired = habits[ALONE], habits[PAIRED]

    def draw(self, seed: int | None) -> Setup:
        """Return a setup that is not exposed, and walls in no piece that matters."""
        rng = np.random.default_rng(None if seed is None else index(seed))
        while True:
            drafts = self._draft(rng)
            merits = _count_merits(self._ranks, drafts) @ self._merits
            # Sorting with Gumbel noise draws from a softmax, without replacement.
            for places in drafts[np.argsort(-merits / _TEMPERATURE - rng.gumbel(size=DRAFTS))]:
                letters = np.full(40, ".")
                letters[places] = np.take(list(LETTERS), self._ranks)
                if _is_playable(line := "".join(letters)):
                    return Setup(line)

    def _draft(self, rng: np.random.Generator) -> NDArray[np.intp]:
        """Return a row for each draft, with the place of each piece."""
        scores = np.tile(self._alone, (DRAFTS, 1, 1))
        places, drafts = np.empty((DRAFTS, len(self._ranks)), np.intp), np.arange(DRAFTS)
        for piece, rank in enumerate(self._ranks):
            chosen = (scores[:, rank] + rng.gumbel(size=(DRAFTS, 40))).argmax(axis=1)
            scores += self._paired[rank, chosen]
            scores[drafts, :, chosen], places[:, piece] = -np.inf, chosen
        return places


def _is_playable(line: str) -> bool:
    stuck = [line[at] for at in walled_in(line)]
    return len(stuck) <= _MOST_WALLED_IN and set(stuck) <= set(_EXPENDABLE) and not is_exposed(line)


def shuffled(seed: int | None, army: str) -> Setup:
    """Return a setup in which every arrangement is equally likely."""
    letters = list("".join(map(str.__mul__, LETTERS, army_counts(army))).ljust(40, "."))
    generator(seed).shuffle(letters)
    return Setup("".join(letters))
