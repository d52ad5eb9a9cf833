"""What a finished league game teaches: a gradient for each part of the weights."""

from typing import Any, NamedTuple

import numpy as np

from outflank.stratego import formations
from outflank.stratego.engine.critic import result
from outflank.stratego.engine.network import OUTPUTS, Response
from outflank.stratego.engine.plan import POINTS
from outflank.stratego.engine.weights import Numbers, as_network
from outflank.stratego.game import Game
from outflank.stratego.pieces import SIDES, Side
from outflank.stratego.training import descent
from outflank.stratego.training.league import Seat
from outflank.stratego.training.learner import Learner

_DISCOUNT = 0.9997  # each turn, so that a quick win is the better one
_CREDIT = 0.93  # the part of a surprise that each turn passes back to the move before
_HINDSIGHT = 0.96  # and to the critic's opinion before
_VARIETY = 0.003  # what a nat of entropy in one choice is worth
_STRANGERS = 5.0  # the weight of a misread piece that is not a learner's


class Marks(NamedTuple):
    """Totals over some games."""

    games: int = 0
    moves: int = 0
    contests: int = 0
    """Games against an opponent that is not a learner."""
    points: float = 0
    """The learner's, in those."""
    reads: int = 0
    log_loss: float = 0

    def plus(self, other: "Marks") -> "Marks":
        return Marks(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))  # type: ignore[arg-type]


class Review:
    """The gradients that finished games give."""

    def __init__(self, parts: dict[str, Numbers], gradients: dict[str, Numbers]) -> None:
        self.parts, self.gradients, self.response = parts, gradients, Response.new()

    def add(self, game: Game, seats: list[Seat]) -> Marks:
        """Gather a game's gradients, and return how it went."""
        results = [result(game.state, side) for side in SIDES]
        rivals = all(isinstance(seat.entrant, Learner) for seat in seats)
        marks = Marks(games=1, moves=game.ply)
        for side, seat in zip(SIDES, seats, strict=True):
            if isinstance(learner := seat.entrant, Learner) and learner.turns:
                learner.standings["stranger"][: learner.turns] = not rivals
                expected = self._credit_moves(learner, results[side])
                self.gradients["leanings"] -= seat.push * (results[side] - expected)
                marks = marks.plus(self._check_reads(learner, side, not rivals))
                if not rivals:
                    points = 0.5 + (results[side] - results[side.opponent]) / 4
                    marks = marks.plus(Marks(contests=1, points=points))
        if rivals and game.red.army == "classic":
            self._compare_armies(seats, (results[0] - results[1]) / 2)
        return marks

    def _blame(self, name: str, rows: Numbers, errors: Numbers) -> None:
        networks = as_network(self.parts[name]), as_network(self.gradients[name])
        descent.blame(*networks, self.response, rows, errors)

    def _credit_moves(self, learner: Learner, outcome: float) -> float:
        """Favour the moves after which the critic's opinion rose, and return its first opinion."""
        standings, options = _as_rows(learner.standings[: learner.turns]), learner.options

        # 1. Find how much better each turn went than the critic expected.
        values = np.empty(learner.turns, np.float32)
        descent.predict(as_network(self.parts["critic"]), self.response, standings, values)
        values = np.tanh(values)
        surprises = _DISCOUNT * np.append(values[1:], outcome) - values

        # 2. Correct the critic.
        errors = np.zeros((learner.turns, OUTPUTS), np.float32)
        errors[:, 0] = -_passed_back(surprises, _HINDSIGHT)
        self._blame("critic", standings, errors)

        # 3. Raise each move played above the others considered, by the surprises that followed.
        count = options.count
        traits: Any = options.traits[:count]
        turns = options.turn[:count]
        kinds = traits["attack"]["made"].astype(int)
        merit = _passed_back(surprises, _CREDIT)[turns] * options.preference[:count]
        merit += _VARIETY * options.variety[:count]
        errors = np.zeros((count, OUTPUTS), np.float32)
        errors[np.arange(count), kinds] = -merit * np.take(POINTS, kinds)
        self._blame("instinct", _as_rows(traits), errors)
        return float(values[0])

    def _check_reads(self, learner: Learner, side: Side, alone: bool) -> Marks:
        if not learner.reads:
            return Marks()
        clues, errors, sides = map(np.concatenate, zip(*learner.reads, strict=True))
        odds_of_truth = 1 + errors.min(axis=1)
        errors[sides != side] *= _STRANGERS if alone else 1
        self._blame("evidence", clues, errors)
        return Marks(reads=len(clues), log_loss=float(-np.log(odds_of_truth + 1e-6).sum()))

    def _compare_armies(self, seats: list[Seat], margin: float) -> None:
        """Fit a game's margin to the difference between Red's army and Blue's, by least squares."""
        difference = {name: np.zeros_like(self.parts[name]) for name in ("families", "places")}
        for seat, sign in zip(seats, (1, -1), strict=True):
            np.add.at(difference["places"], formations.placements(seat.setup), sign)
            if seat.family is not None:
                difference["families"][seat.family] += sign
        error = sum(self.parts[name] @ each for name, each in difference.items()) - margin
        for name, each in difference.items():
            self.gradients[name] += error * each


def _as_rows(records: Any) -> Numbers:
    """Return an array of structs of floats as a row for each."""
    return records.view(np.float32).reshape(-1, records.itemsize // 4)


def _passed_back(surprises: Numbers, share: float) -> Numbers:
    """Return for each turn its surprise, and the later ones fading by `share` a turn."""
    fading = share ** np.arange(len(surprises))
    return np.convolve(surprises[::-1], fading)[: len(surprises)][::-1]
