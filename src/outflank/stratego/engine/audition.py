"""Choosing among the search's best moves by rehearsing them, with fewer left as the budget goes."""

from collections.abc import Iterator, Mapping
from threading import Lock

import numpy as np

from outflank.core.concurrency.workers import StopFlag
from outflank.native.random import new_generator
from outflank.stratego.engine.rehearsal import Stage, rehearse
from outflank.stratego.engine.thought import Thought
from outflank.stratego.view import View

MARGIN = 180.0
"""The points by which a move may trail the search's best, and still be rehearsed."""

_WHIM = 8.0  # in rehearsals, so that no move is chosen for one exact line of play
_TRUST = 1500.0  # the points that a unit of outcome is worth in an even game, given many rounds
_DOUBT = 7  # the rounds after which it is worth half of that
_DECIDED = 0.8  # how far outcomes bunch together in a game that is as good as over
_MOST_TURNS, _MOST_MOVES = 40, 16


class Audition:
    """The moves that are still in the running, and how their rehearsals have gone."""

    def __init__(
        self, thought: Thought, view: View, scores: Mapping[int, float], budget: float, seed: int
    ) -> None:
        """Plan to rehearse about `budget` moves in all. `scores` are the search's, by move code.

        A larger budget goes partly on more rounds, partly on more moves, and partly on more turns.
        """
        self.turns = min(int(budget**0.3), _MOST_TURNS)
        entries = min(max(2, int(0.75 * (budget / (2 * self.turns)) ** 0.5)), _MOST_MOVES)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:entries]
        best = [code for code in best if scores[code] > scores[best[0]] - MARGIN]
        self.codes, self.scores = np.array(best, np.int32), np.array([scores[it] for it in best])
        self.field = np.arange(len(best))
        """The moves in the running, by their place in `codes`, the most promising first."""
        self.totals = np.zeros(len(best))
        """Of each move's outcomes."""
        self.rounds = self.moves = self.nodes = 0
        self._thought, self._view, self._seed, self._lock = thought, view, seed, Lock()

    @property
    def leader(self) -> int:
        """The code of the most promising move."""
        return int(self.codes[self.field[0]])

    def rounds_on(self, thread: int, stop: StopFlag) -> Iterator[None]:
        """Rehearse the field against one army after another, and yield after each, until `stop`."""
        real, view, generator = self._thought, self._view, new_generator(self._seed + thread)
        stage, actor = Stage.new(), Thought(real.mind, whim=_WHIM)
        log = np.concatenate([view.log, np.zeros(2 * self.turns, np.int32)])
        setting = stage, actor.workings, real.workings, real.mind.faculties, view.state, log
        while True:
            field, stage.moves, stage.nodes = self.field, 0, 0
            outcomes = np.empty(len(field))
            codes = self.codes[field]
            if not rehearse(*setting, codes, self.turns, generator, stop.address, outcomes):
                return
            with self._lock:
                self.totals[field] += outcomes
                self.rounds += 1
                self.moves += int(stage.moves)
                self.nodes += int(stage.nodes)
            yield

    def narrow(self, spent: float) -> None:
        """Rank the field, and cut it toward two moves as the part `spent` of the budget nears 1."""
        with self._lock:
            totals = self.totals[self.field]
            outlook = totals.sum() / (len(totals) * self.rounds)
            trust = _TRUST / (1 - _DECIDED * outlook**2)
            merits = self.scores[self.field] + trust * totals / (self.rounds + _DOUBT)
            kept = max(2, round(len(self.codes) ** (1 - spent) * 2**spent))
            self.field = self.field[(-merits).argsort(kind="stable")[:kept]]
