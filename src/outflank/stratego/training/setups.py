"""People's setups in training: which are used for what, and what is fitted to them."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from outflank.native.types import F32s
from outflank.stratego.engine.weights import HABITS_OF
from outflank.stratego.setup import Setup
from outflank.stratego.training.habit_fitting import fit_habits

_GENERATED = 200  # the armies that stand in where there are no human ones


def is_held_out(setup: Setup) -> bool:
    """Tell whether a human setup is in the eighth that is kept for measuring."""
    return _eighth(setup) == 1


def is_for_games(setup: Setup) -> bool:
    """Tell whether the league plays with a human setup, as with a quarter of the classic ones."""
    return setup.army != "classic" or _eighth(setup) > 5


def _eighth(setup: Setup) -> int:
    """Put a setup in one of eight lots, mirror images alike."""
    return zlib.crc32(min(setup.line, setup.mirrored().line).encode()) % 8


def armies_to_fit(setups: Iterable[Setup], army: str = "classic") -> list[Setup]:
    """Return the distinct setups of an army that are not held out."""
    return sorted({it for it in setups if it.army == army and not is_held_out(it)}, key=str)


def habits_of(human: Sequence[Setup], before: F32s | None, seed: int) -> F32s:
    """Return each army's habits: those of its human setups, or as `before`, or the generator's."""
    habits = []
    for row, army in enumerate(HABITS_OF):
        setups = [setup for setup in human if setup.army == army]
        if setups or before is None:
            setups = setups or [Setup.generate(seed + it, army) for it in range(_GENERATED)]
            habits.append(fit_habits(setups, seed))
        else:
            habits.append(before[row])
    return np.array(habits)
