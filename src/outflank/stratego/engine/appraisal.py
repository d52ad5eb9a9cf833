"""A move beside the best one, in chances of winning, for all that its maker could know."""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from outflank.core.concurrency.workers import NEVER_STOP
from outflank.core.review import Quality
from outflank.native.random import new_generator
from outflank.stratego.engine.agent import Agent, SearchContext
from outflank.stratego.engine.rollout.simulation import Rollouts, roll_out
from outflank.stratego.pieces import RANKS, Move, Rank, Square, decode
from outflank.stratego.view import View

_SEED = 1  # one for all, so that neighbouring positions meet much the same armies
_EVERY_MOVE = 1e5  # a margin within which the search scores them all
_TABLE_ENTRIES = 1 << 14
_LOG_ODDS_A_FLAG = 3.2  # what the search's piece values make of a Flag's worth of points
_SURE = 0.99
_NOISE = 8.0  # in rollouts, so that no move is judged by one exact line of play
_SEARCH_WEIGHT = (
    0.4  # against the rollouts, whose quick moves miss some of the tactics that it sees
)
_SEARCH_WEIGHT_IN_A_GAMBLE = 0.1  # it counts a blind attack's risks more than once, to be wary
_DOUBT = 0.015  # a loss that is worth more rollouts


class Effort(NamedTuple):
    """How hard to look at one move. The same effort gives the same answer."""

    depth: int
    nodes: int
    """The search stops at the first of these two."""
    armies: int
    """How many to average a chance of winning over."""
    rivals: int
    """How many of the search's best moves may prove better than the one that is judged."""
    plies: int
    """Of a rollout."""
    rounds: int
    """Of rollouts, to measure a loss. Choosing among the rivals takes an eighth as many."""


EFFORTS = {
    Quality.QUICK: Effort(depth=3, nodes=4_000, armies=8, rivals=1, plies=1, rounds=16),
    Quality.FULL: Effort(depth=6, nodes=40_000, armies=48, rivals=3, plies=8, rounds=128),
}


class Comparison(NamedTuple):
    """A move's chance of winning, and the best line's. A draw counts as half."""

    win: float
    best_win: float
    line: tuple[Move, ...]


class Appraisal:
    """An agent's study of one view."""

    def __init__(self, agent: Agent, view: View, effort: Effort) -> None:
        self._view, self._effort = view, effort
        self._real = SearchContext(agent, _TABLE_ENTRIES)
        self._actor = SearchContext(agent, noise=_NOISE)
        self._root = self._real.prepare_root(view, _SEED)

    def odds(self, square: Square) -> dict[Rank, float]:
        """Return the chance of each rank that the enemy piece on a square may have."""
        odds = self._real.belief.odds[self._view.state["board"][square]].tolist()
        return {rank: odds[rank] for rank in RANKS if odds[rank] > 0}

    def compare(self, move: Move) -> Comparison:
        """Weigh a move against the best, by the search's scores and by rollouts together."""
        points, line = self._search()
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        best, best_win = ranked[0], self.win(ranked[0])
        guesses = {it: self._lowered(best_win, points[best] - points[it]) for it in points}
        loss, rounds = best_win - guesses[move], self._effort.rounds

        rivals = [it for it in ranked[: self._effort.rivals] if it != move]
        if len(rivals) > 1:
            gains = self._gains(move, rivals, guesses, rounds // 8, _SEED)
            best, loss = rivals[gains.argmax()], gains.max()
        if loss >= _DOUBT:
            # Fresh rounds, since the best of several was flattered by its luck.
            loss = self._gains(move, [best], guesses, rounds, _SEED + 1)[0]
        if round(loss, 3) <= 0:
            best, loss = move, 0.0
        if best != ranked[0]:
            best_win = self.win(best)
        line = line if best == line[0] else (best,)
        return Comparison(round(float(max(0, best_win - loss)), 3), round(best_win, 3), line)

    def win(self, move: Move) -> float:
        """Return the chance of winning after a move, by the value network."""
        return float(self._roll_out([move], self._effort.armies, 1, _SEED)[0])

    def luck(self, attack: Move, rank: Rank) -> float:
        """Return how much better an attack fares for its hidden defender's having some rank."""
        told = self._view.copy()
        defender = told.state["board"][attack.target]
        told.state["rank"][defender], told.state["shown"][defender] = rank, True
        return Appraisal(self._real.agent, told, self._effort).win(attack) - self.win(attack)

    def _search(self) -> tuple[dict[Move, float], tuple[Move, ...]]:
        """Return every move's score in points, and the best line."""
        root, effort = self._root, self._effort
        root.tree.margin = _EVERY_MOVE
        for _ in root.deepen(1, effort.depth, effort.nodes, NEVER_STOP):
            scores, line = root.scores(), root.choice(0, 0).pv
        return {decode(code): score for code, score in scores.items()}, line

    def _lowered(self, win: float, points: float) -> float:
        """Return what is left of a chance of winning once some of the search's points are lost."""
        flags = min(points / sqrt(self._root.world.defeat.prod()), 1.0)
        held = min(max(win, 1 - _SURE), _SURE)
        return win * _logistic(log(held / (1 - held)) - _LOG_ODDS_A_FLAG * flags) / held

    def _gains(
        self, move: Move, rivals: list[Move], guesses: dict[Move, float], rounds: int, seed: int
    ) -> NDArray[np.float64]:
        """Return how much more often than `move` each rival wins."""
        wins = self._roll_out([move, *rivals], rounds, self._effort.plies, seed)
        searched = np.array([guesses[rival] - guesses[move] for rival in rivals])
        gambles = [self._is_gamble(move) or self._is_gamble(rival) for rival in rivals]
        weights = np.where(gambles, _SEARCH_WEIGHT_IN_A_GAMBLE, _SEARCH_WEIGHT)
        return weights * searched + (1 - weights) * (wins[1:] - wins[0])

    def _is_gamble(self, move: Move) -> bool:
        defender = self._view[move.target]
        return defender is not None and defender.rank is None

    def _roll_out(
        self, moves: Sequence[Move], rounds: int, plies: int, seed: int
    ) -> NDArray[np.float64]:
        """Return each move's mean chance of winning, against a new army each round.

        The value network counts a draw against both sides. So the rounds end on the enemy's turn
        and on ours by turns, and in the difference a draw is half a point.
        """
        view, real, generator = self._view, self._real, new_generator(seed)
        codes = np.array([move.code for move in moves], np.int32)
        room = np.concatenate([view.log, np.zeros(plies + 1, np.int32)])
        memory = Rollouts.new(), self._actor.scratch, real.scratch, real.agent.parameters
        values = np.empty((rounds, len(moves)))
        for number, outcomes in enumerate(values):
            end = plies + number % 2
            roll_out(*memory, view.state, room, codes, end, generator, NEVER_STOP.address, outcomes)
            outcomes *= -1 if end % 2 else 1
        return 0.5 + values.mean(axis=0) / 2


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
