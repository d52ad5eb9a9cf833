"""Successive halving: rollouts of the search's best moves, with fewer left as the budget goes."""

from collections.abc import Iterator, Mapping
from threading import Lock

import numpy as np

from outflank.core.concurrency.workers import StopFlag
from outflank.native.random import new_generator
from outflank.stratego.engine.agent import SearchContext
from outflank.stratego.engine.rollout.simulation import Rollouts, roll_out
from outflank.stratego.view import View

MARGIN = 180.0
"""The points by which a move may trail the search's best, and still get rollouts."""

_NOISE = 8.0  # in rollouts, so that no move is chosen for one exact line of play
_OUTCOME_POINTS = (
    1500.0  # the points that a unit of outcome is worth in an even game, given many rounds
)
_PRIOR_ROUNDS = 7  # the rounds after which it is worth half of that
_DECIDED = 0.8  # how far outcomes bunch together in a game that is as good as over
_MOST_TURNS, _MOST_MOVES = 40, 16


class SuccessiveHalving:
    """The moves that are still in the running, and how their rollouts have gone."""

    def __init__(
        self,
        context: SearchContext,
        view: View,
        scores: Mapping[int, float],
        budget: float,
        seed: int,
    ) -> None:
        """Plan for about `budget` rollout moves in all. `scores` are the search's, by move code.

        A larger budget goes partly on more rounds, partly on more moves, and partly on more turns.
        """
        self.turns = min(int(budget**0.3), _MOST_TURNS)
        entries = min(max(2, int(0.75 * (budget / (2 * self.turns)) ** 0.5)), _MOST_MOVES)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:entries]
        best = [code for code in best if scores[code] > scores[best[0]] - MARGIN]
        self.codes, self.scores = np.array(best, np.int32), np.array([scores[it] for it in best])
        self.candidates = np.arange(len(best))
        """The moves in the running, by their place in `codes`, the most promising first."""
        self.totals = np.zeros(len(best))
        """Of each move's outcomes."""
        self.rounds = self.moves = self.nodes = 0
        self._context, self._view, self._seed, self._lock = context, view, seed, Lock()

    @property
    def leader(self) -> int:
        """The code of the most promising move."""
        return int(self.codes[self.candidates[0]])

    def rounds_on(self, thread: int, stop: StopFlag) -> Iterator[None]:
        """Roll the candidates out against one army after another, yielding after each."""
        real, view, generator = self._context, self._view, new_generator(self._seed + thread)
        rollouts, actor = Rollouts.new(), SearchContext(real.agent, noise=_NOISE)
        log = np.concatenate([view.log, np.zeros(2 * self.turns, np.int32)])
        setting = rollouts, actor.scratch, real.scratch, real.agent.parameters, view.state, log
        while True:
            candidates, rollouts.moves, rollouts.nodes = self.candidates, 0, 0
            outcomes = np.empty(len(candidates))
            codes = self.codes[candidates]
            if not roll_out(*setting, codes, 2 * self.turns, generator, stop.address, outcomes):
                return
            with self._lock:
                self.totals[candidates] += outcomes
                self.rounds += 1
                self.moves += int(rollouts.moves)
                self.nodes += int(rollouts.nodes)
            yield

    def narrow(self, spent: float) -> None:
        """Rank the candidates, and cut them toward two as the part of the budget `spent` grows."""
        with self._lock:
            totals = self.totals[self.candidates]
            mean = totals.sum() / (len(totals) * self.rounds)
            points = _OUTCOME_POINTS / (1 - _DECIDED * mean**2)
            estimates = self.scores[self.candidates] + points * totals / (
                self.rounds + _PRIOR_ROUNDS
            )
            kept = max(2, round(len(self.codes) ** (1 - spent) * 2**spent))
            self.candidates = self.candidates[(-estimates).argsort(kind="stable")[:kept]]
