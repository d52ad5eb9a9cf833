"""What a finished league game teaches: a gradient for each part of the weights."""

from typing import Any, NamedTuple

import numpy as np

from outflank.native.types import F32s
from outflank.stratego import formations
from outflank.stratego.engine.features.rows import as_rows
from outflank.stratego.engine.mlp import OUTPUTS, Accumulator
from outflank.stratego.engine.policy.network import POINTS
from outflank.stratego.engine.rollout.value_network import final_value
from outflank.stratego.engine.weights import Weights
from outflank.stratego.game import Game
from outflank.stratego.pieces import SIDES, Side
from outflank.stratego.training.backward import backward, predict
from outflank.stratego.training.league import Seat
from outflank.stratego.training.learner import Learner

_DISCOUNT = 0.9997  # each turn, so that a quick win is the better one
_GAE_LAMBDA = 0.93  # the part of a TD error that each turn passes back to the move before
_TD_LAMBDA = 0.96  # and to the value before
_ENTROPY_BONUS = 0.003  # what a nat of entropy in one choice is worth
_STRANGERS = 5.0  # the weight of a misread piece that is not a learner's


class Metrics(NamedTuple):
    """Totals over some games."""

    games: int = 0
    moves: int = 0
    contests: int = 0
    """Games against an opponent that is not a learner."""
    points: float = 0
    """The learner's, in those."""
    reads: int = 0
    log_loss: float = 0

    def plus(self, other: "Metrics") -> "Metrics":
        return Metrics(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))  # type: ignore[arg-type]


class Gradients:
    """Sums in `total` the gradients that finished games give."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self.total, self._accumulator = weights, Weights.zeros(), Accumulator.new()

    def add(self, game: Game, seats: list[Seat]) -> Metrics:
        """Gather a game's gradients, and return how it went."""
        results = [final_value(game.state, side) for side in SIDES]
        rivals = all(isinstance(seat.actor, Learner) for seat in seats)
        metrics = Metrics(games=1, moves=game.ply)
        for side, seat in zip(SIDES, seats, strict=True):
            if isinstance(learner := seat.actor, Learner) and learner.turns:
                learner.positions["stranger"][: learner.turns] = not rivals
                expected = self._add_moves(learner, results[side])
                self.total.term_scales[:] -= seat.perturbation * (results[side] - expected)
                metrics = metrics.plus(self._add_beliefs(learner, side, not rivals))
                if not rivals:
                    points = 0.5 + (results[side] - results[side.opponent]) / 4
                    metrics = metrics.plus(Metrics(contests=1, points=points))
        if rivals:
            self._add_armies(seats, (results[0] - results[1]) / 2)
        return metrics

    def _backward(self, part: str, rows: F32s, errors: F32s) -> None:
        network, gradient = getattr(self.weights, part)[0], getattr(self.total, part)[0]
        backward(network, gradient, self._accumulator, rows, errors)

    def _add_moves(self, learner: Learner, outcome: float) -> float:
        """Add an actor-critic gradient for a learner's moves, and return its first value."""
        positions, trajectory = as_rows(learner.positions[: learner.turns]), learner.trajectory

        # 1. Find the TD errors: how much better each turn went than its value.
        values = np.empty(learner.turns, np.float32)
        predict(self.weights.value_network[0], self._accumulator, positions, values)
        values = np.tanh(values)
        td_errors = _DISCOUNT * np.append(values[1:], outcome) - values

        # 2. Move the values toward their TD(λ) returns.
        errors = np.zeros((learner.turns, OUTPUTS), np.float32)
        errors[:, 0] = -_lambda_sum(td_errors, _TD_LAMBDA)
        self._backward("value_network", positions, errors)

        # 3. Raise each move played above the others considered, by its advantage (GAE).
        count = trajectory.count
        features: Any = trajectory.features[:count]
        turns = trajectory.turn[:count]
        kinds = features["attack"]["made"].astype(int)
        advantage = _lambda_sum(td_errors, _GAE_LAMBDA)[turns] * trajectory.preference[:count]
        advantage += _ENTROPY_BONUS * trajectory.entropy[:count]
        errors = np.zeros((count, OUTPUTS), np.float32)
        errors[np.arange(count), kinds] = -advantage * np.take(POINTS, kinds)
        self._backward("policy_network", as_rows(features), errors)
        return float(values[0])

    def _add_beliefs(self, learner: Learner, side: Side, alone: bool) -> Metrics:
        if not learner.reads:
            return Metrics()
        features, errors, sides = map(np.concatenate, zip(*learner.reads, strict=True))
        odds_of_truth = 1 + errors.min(axis=1)
        errors[sides != side] *= _STRANGERS if alone else 1
        self._backward("belief_network", features, errors)
        return Metrics(reads=len(features), log_loss=float(-np.log(odds_of_truth + 1e-6).sum()))

    def _add_armies(self, seats: list[Seat], margin: float) -> None:
        """Fit a game's margin to the difference between Red's army and Blue's, by least squares."""
        red, blue = (formations.merit_features(seat.setup) for seat in seats)
        army, difference = seats[0].setup.army, red - blue
        error = self.weights.merits(army) @ difference - margin
        self.total.merits(army)[:] += error * difference


def _lambda_sum(td_errors: F32s, share: float) -> F32s:
    """Return for each turn its TD error, and the later ones fading by `share` a turn."""
    fading = share ** np.arange(len(td_errors))
    return np.convolve(td_errors[::-1], fading)[: len(td_errors)][::-1]
