"""Fit the belief's weights to finished games, and measure how well a belief reads them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.stratego.engine.belief import Belief, infer
from outflank.stratego.engine.clues import Clues, gather
from outflank.stratego.game import Game
from outflank.stratego.pieces import SIDES, Side
from outflank.stratego.rules import NOBODY

Evidence = NDArray[np.float32]

_BATCH = 48
_POSITIONS_A_GAME = 25
_RATE = 0.06
_SHRINK = 4e-4  # pulls the weights of rare clues toward saying nothing


def predict(game: Game, side: Side, evidence: Evidence) -> tuple[Any, Any, Any]:
    """Return the clues, the believed odds and the true ranks of a side's hidden pieces."""
    state, clues, belief = game.state, Clues.new(), Belief.new()
    gather(clues, state, game.log)
    infer(belief, state, clues, evidence, int(side), True)
    hidden = (state["square"] != NOBODY) & (state["shown"] == 0) & (np.arange(80) // 40 == side)
    return clues.rows[hidden], belief.odds[hidden], state["rank"][hidden]


def predictions(
    games: Sequence[tuple[Game, Side]], evidence: Evidence, every: int = 20
) -> tuple[NDArray[np.float64], NDArray[np.int8]]:
    """Return the odds and the true rank of each of a side's hidden pieces, every so many moves."""
    found = [
        predict(game.at(ply), side, evidence)
        for game, side in games
        for ply in range(0, game.ply + 1, every)
    ]
    return np.concatenate([it[1] for it in found]), np.concatenate([it[2] for it in found])


def log_loss(odds: NDArray[np.float64], ranks: NDArray[np.int8]) -> float:
    """Return the mean of minus the natural logarithm of the odds given to the truth."""
    return float(-np.log(odds[np.arange(len(ranks)), ranks]).mean())


def fit(games: Sequence[Game], start: Evidence, seed: int) -> Evidence:
    """Maximise the likelihood of the true ranks under the balanced belief, by Adam."""
    rng, evidence = np.random.default_rng(seed), start.copy()
    steps = max(1, len(games) * _POSITIONS_A_GAME // _BATCH)
    mean, square = np.zeros_like(evidence), np.zeros_like(evidence)
    for step in range(1, steps + 1):
        gradient = _SHRINK * evidence + sum(_gradients(games, evidence, rng)) / (40 * _BATCH)
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        spread = np.sqrt(square / (1 - 0.99**step)) + 1e-6
        evidence -= _RATE * (1 - (step - 1) / steps) * mean / (1 - 0.9**step) / spread
    return evidence


def _gradients(
    games: Sequence[Game], evidence: Evidence, rng: np.random.Generator
) -> Iterator[Any]:
    for index in rng.integers(len(games), size=_BATCH):
        position = games[index].at(int(rng.integers(games[index].ply + 1)))
        for side in SIDES:
            clues, errors, ranks = predict(position, side, evidence)
            errors[np.arange(len(ranks)), ranks] -= 1
            yield clues.T @ errors.astype(np.float32)
