"""Fit the setup mixture to armies, by expectation-maximisation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from outflank.native.types import F32s
from outflank.stratego.engine.belief.setup_mixture import COMPONENTS, SetupMixture
from outflank.stratego.engine.numbering import ARMY_SIZE, RANK_COUNT
from outflank.stratego.engine.ranks import MOVABLE
from outflank.stratego.rules import UNKNOWN
from outflank.stratego.setup import Setup, army_counts

_PASSES = 4
_SMOOTHING = 7.0  # how many average armies each component is smoothed with
_FEWEST_MEMBERS = 4  # a smaller component would be one person's army, and is smoothed away
_FEWEST_OWN, _OWN = 100, 0.1  # the generator's armies, as a part of the human ones
_SHUFFLED_SHARE = 0.02  # the share of the last component, which shuffles its pieces
_AT_ONCE = 4096
_CELLS = ARMY_SIZE * RANK_COUNT
_SHUFFLED = np.array(army_counts("classic"), np.float32) / ARMY_SIZE


def fit_mixture(human: Sequence[Setup], seed: int) -> F32s:
    """Return the `SetupMixture` of some classic armies and the generator's own."""
    rng = np.random.default_rng(seed)
    seeds = rng.integers(2**62, size=max(_FEWEST_OWN, int(_OWN * len(human)))).tolist()
    own = list(map(Setup.generate, seeds))
    ranks = np.array([list(setup.codes) for setup in (*human, *own)]).reshape(-1, 4, 10)
    odds, shares = _cluster(np.stack([ranks, ranks[:, :, ::-1]], 1).reshape(-1, 2, ARMY_SIZE), rng)
    odds[-1], shares[-1] = _SHUFFLED, _SHUFFLED_SHARE

    mixture = SetupMixture.array(1)
    mixture["shares"] = shares / shares.sum()
    mixture["ratios"][0, :, :RANK_COUNT] = (odds / _SHUFFLED).transpose(1, 2, 0)
    mixture["ratios"][0, :, UNKNOWN] = (odds @ MOVABLE).T / (_SHUFFLED @ MOVABLE)
    return mixture.view(np.float32).astype(np.float16).astype(np.float32)  # as they are stored


def _cluster(armies: NDArray[np.int_], rng: np.random.Generator) -> tuple[F32s, F32s]:
    """Return each component's odds by place and rank, and its share, given armies both ways round.

    This is hard EM: each army joins the component that gives it the best odds, and shapes that.
    """
    cells = armies + RANK_COUNT * np.arange(ARMY_SIZE)
    average = np.bincount(cells.ravel(), minlength=_CELLS) / (2 * len(cells))
    average = 0.95 * average + 0.05 * np.tile(_SHUFFLED, ARMY_SIZE)
    members, components = cells[rng.integers(len(cells), size=COMPONENTS), 0], np.arange(COMPONENTS)
    for done in range(_PASSES + 1):
        counts = np.bincount(
            (_CELLS * components[:, None] + members).ravel(), minlength=_CELLS * COMPONENTS
        )
        sizes, smoothing = np.bincount(components, minlength=COMPONENTS), _SMOOTHING if done else 1
        kept = (sizes[:, None] >= _FEWEST_MEMBERS) | (done == 0)
        odds = (kept * counts.reshape(-1, _CELLS) + smoothing * average) / (
            kept * sizes[:, None] + smoothing
        )
        shares = (sizes + 0.1) / len(members)
        if done < _PASSES:
            fitting = np.log(odds.T, dtype=np.float32), np.log(shares, dtype=np.float32)
            batches = np.split(cells, range(_AT_ONCE, len(cells), _AT_ONCE))
            turned, components = np.divmod(
                np.concatenate([_best(it, *fitting) for it in batches]), COMPONENTS
            )
            members = cells[np.arange(len(cells)), turned]
    return odds.reshape(COMPONENTS, ARMY_SIZE, RANK_COUNT), shares


def _best(cells: NDArray[np.int_], log_odds: F32s, log_shares: F32s) -> NDArray[np.intp]:
    """Return each army's likeliest component, plus `COMPONENTS` if its mirror image fits."""
    one_hot = np.zeros((2 * len(cells), _CELLS), np.float32)
    np.put_along_axis(one_hot, cells.reshape(-1, ARMY_SIZE), 1, axis=1)
    return (one_hot @ log_odds + log_shares).reshape(len(cells), -1).argmax(axis=1)
