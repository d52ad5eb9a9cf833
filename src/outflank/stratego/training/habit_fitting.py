"""Fit the habits of `formations` to armies, by maximum likelihood."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from outflank.native.types import F32s
from outflank.stratego.formations import ALONE, HABITS, PAIRED, placing_order
from outflank.stratego.setup import Setup

_BATCH, _PASSES, _MOST_STEPS = 64, 16, 900
_RATE = 0.3  # of AdaGrad
_PRIOR = 4.0  # the precision of the normal prior on each weight


def fit_habits(setups: Sequence[Setup], seed: int) -> F32s:
    """Return the habits that best explain some setups of one army."""
    rng, ranks = np.random.default_rng(seed), placing_order(setups[0].army)
    armies = np.array([list(setup.codes) for setup in setups], np.uint8)
    habits, squares = np.zeros(HABITS, np.float32), np.full(HABITS, 1e-3)
    steps = min(_PASSES * len(armies) // _BATCH + 1, _MOST_STEPS)
    for step in range(steps):
        places = _places(armies[rng.integers(len(armies), size=_BATCH)], ranks, rng)
        gradient = log_loss_and_gradient(habits, ranks, places)[1] + _PRIOR * habits / len(armies)
        squares += gradient**2
        habits -= _RATE * min(1, 2 - 2 * step / steps) * gradient / np.sqrt(squares)
    return habits


def _places(
    armies: NDArray[np.uint8], ranks: list[int], rng: np.random.Generator
) -> NDArray[np.intp]:
    """Return each army's places in the order of `ranks`, those of one rank in a random order."""
    turns = np.full(256, len(ranks))
    turns[ranks] = range(len(ranks))
    return np.argsort(turns[armies] + rng.random(armies.shape))[:, : len(ranks)]


def log_loss_and_gradient(
    habits: F32s, ranks: list[int], places: NDArray[np.intp]
) -> tuple[float, NDArray[np.float64]]:
    """Return the mean log loss of placing some armies' pieces in this order, and its gradient."""
    alone, paired = habits[ALONE], habits[PAIRED].reshape(-1, *ALONE.shape)
    by_alone, by_paired = np.zeros_like(alone), np.zeros_like(paired)
    placed, armies = np.zeros((len(places), len(paired)), habits.dtype), np.arange(len(places))
    free, loss = np.ones((len(places), 40), bool), 0.0
    for rank, chosen in zip(ranks, places.T, strict=True):
        odds = np.exp(alone[rank] + placed @ paired[:, rank]) * free
        odds /= odds.sum(axis=1, keepdims=True)
        loss -= np.log(odds[armies, chosen]).mean()
        odds[armies, chosen] -= 1
        by_alone[rank] += odds.sum(axis=0)
        by_paired[:, rank] += placed.T @ odds
        placed[armies, 40 * rank + chosen], free[armies, chosen] = 1, False
    gradient = np.bincount(ALONE.ravel(), by_alone.ravel(), HABITS)
    gradient = gradient + np.bincount(PAIRED.ravel(), by_paired.ravel(), HABITS)
    return float(loss), gradient / len(places)
