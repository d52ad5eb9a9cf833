"""Sorting armies into the schools of setup that the belief consults."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from outflank.stratego import formations
from outflank.stratego.engine.ranks import MOVABLE
from outflank.stratego.engine.schools import SCHOOLS, Schools
from outflank.stratego.engine.weights import Numbers
from outflank.stratego.setup import Setup, army_counts

_PASSES = 4
_BLUR = 7.0  # how many average armies each school is blurred with
_FEWEST_MEMBERS = 4  # a smaller school would be one person's army, and is blurred away
_FEWEST_OWN, _OWN = 100, 0.1  # the generator's armies, as a part of the human ones
_ECCENTRIC = 0.02  # the share of the last school, which shuffles its pieces
_AT_ONCE = 4096
_SHUFFLED = np.array(army_counts("classic"), np.float32) / 40


def found_schools(human: Sequence[Setup], seed: int) -> Numbers:
    """Return the `Schools` of some classic armies and the generator's own."""
    rng = np.random.default_rng(seed)
    seeds = rng.integers(2**62, size=max(_FEWEST_OWN, int(_OWN * len(human)))).tolist()
    own = [formations.of_family(it, "classic", it % len(formations.FAMILIES)) for it in seeds]
    ranks = np.array([list(setup.codes) for setup in (*human, *own)]).reshape(-1, 4, 10)
    odds, shares = _cluster(np.stack([ranks, ranks[:, :, ::-1]], 1).reshape(-1, 2, 40), rng)
    odds[-1], shares[-1] = _SHUFFLED, _ECCENTRIC

    schools = Schools.array(1)
    schools["shares"] = shares / shares.sum()
    schools["liking"][0, :, :12] = (odds / _SHUFFLED).transpose(1, 2, 0)
    schools["liking"][0, :, 12] = (odds @ MOVABLE).T / (_SHUFFLED @ MOVABLE)
    return schools.view(np.float32).astype(np.float16).astype(np.float32)  # as they are stored


def _cluster(armies: NDArray[np.int_], rng: np.random.Generator) -> tuple[Numbers, Numbers]:
    """Return each school's odds by place and rank, and its share, given armies both ways round.

    This is hard EM: each army joins the school that gives it the best odds, and shapes that.
    """
    cells = armies + 12 * np.arange(40)
    average = np.bincount(cells.ravel(), minlength=480) / (2 * len(cells))
    average = 0.95 * average + 0.05 * np.tile(_SHUFFLED, 40)
    members, schools = cells[rng.integers(len(cells), size=SCHOOLS), 0], np.arange(SCHOOLS)
    for done in range(_PASSES + 1):
        counts = np.bincount((480 * schools[:, None] + members).ravel(), minlength=480 * SCHOOLS)
        sizes, blur = np.bincount(schools, minlength=SCHOOLS), _BLUR if done else 1
        kept = (sizes[:, None] >= _FEWEST_MEMBERS) | (done == 0)
        odds = (kept * counts.reshape(-1, 480) + blur * average) / (kept * sizes[:, None] + blur)
        shares = (sizes + 0.1) / len(members)
        if done < _PASSES:
            fitting = np.log(odds.T, dtype=np.float32), np.log(shares, dtype=np.float32)
            batches = np.split(cells, range(_AT_ONCE, len(cells), _AT_ONCE))
            turned, schools = np.divmod(
                np.concatenate([_best(it, *fitting) for it in batches]), SCHOOLS
            )
            members = cells[np.arange(len(cells)), turned]
    return odds.reshape(SCHOOLS, 40, 12), shares


def _best(cells: NDArray[np.int_], log_odds: Numbers, log_shares: Numbers) -> NDArray[np.intp]:
    """Return each army's likeliest school, plus `SCHOOLS` if it is the mirror image that fits."""
    marks = np.zeros((2 * len(cells), 480), np.float32)
    np.put_along_axis(marks, cells.reshape(-1, 40), 1, axis=1)
    return (marks @ log_odds + log_shares).reshape(len(cells), -1).argmax(axis=1)
