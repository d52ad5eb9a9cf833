"""Iterative deepening: which iterations a search makes, and one thread's run through them."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from outflank.core.concurrency.workers import StopFlag
from outflank.core.search import MAX_NODES, Choice, Control
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.champion import transposition as tt
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.search import parallel
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.notation import MOVES, PASS, Move

_SELECTIVE_SOLVES = (1, 16), (3, 22), (5, 24), (7, 28)
"""The selectivity of each solve before the exact one, and the fewest empties that repay it."""

Variation = tuple[Move, ...]


class Iteration(NamedTuple):
    """One search of the root. `selectivity` counts only at the depth of the empty squares."""

    depth: int
    selectivity: int


def iterations(empties: int, deepest: int) -> Iterator[Iteration]:
    """Plan the iterations up to a depth. Each leaves good first moves in the table for the next.

    They go two plies at a time: pruning leaves one ply more hardly dearer than the last, and a
    search that ends on the root's own move overrates it by a disc or more.
    """
    midgame = deepest if deepest < empties else (empties - 10) // 2 * 2
    if empties > 1:
        yield Iteration(1, 0)
    for depth in range(2 + midgame % 2, midgame + 1, 2):
        yield Iteration(depth, 0)
    if deepest >= empties:
        for selectivity, fewest in _SELECTIVE_SOLVES:
            if empties >= fewest:
                yield Iteration(empties, selectivity)
        yield Iteration(empties, EXACT)


@dataclass
class IterativeDeepening:
    """One thread's run through the iterations. The first always finishes, so there is a move."""

    workers: Any
    """Every thread's `Worker`, as a NumPy array."""
    worker: Any
    """This thread's."""
    stop: StopFlag
    board: Board
    plan: list[Iteration]
    control: Control | None
    started: float
    last_start: float
    """The time after which no iteration begins."""

    def best(self) -> list[Choice[Move]]:
        """Return the best move alone. An unfinished iteration counts if it found a better one."""
        if self.board.legal_moves == (PASS,):
            return self.rank()
        pv: Variation = ()
        score, finished = 0, self.plan[0]
        for iteration in self._iterations():
            self.worker.root_square = tt.NO_SQUARE
            found = self._search(*self.board.bitboards, iteration, score)
            if found is None:
                if self.worker.root_square not in (tt.NO_SQUARE, pv[0].square):
                    score, pv = self.worker.root_score, (MOVES[self.worker.root_square],)
                break
            (score, pv), finished = found, iteration
            if self.control:
                self.control.report(self._choice(score, pv, finished))
        return [self._choice(score, pv, finished)]

    def rank(self) -> list[Choice[Move]]:
        """Return every move, best first, each from the last iteration that reached it."""
        found: dict[Move, tuple[int, Variation, Iteration]] = {
            move: (0, (move,), self.plan[0]) for move in self.board.legal_moves
        }
        for iteration in self._iterations():
            for move in sorted(found, key=lambda move: -found[move][0]):
                own, other, _ = rules.advance(*self.board.bitboards, move.square)
                rest = iteration._replace(depth=iteration.depth - (move is not PASS))
                if (reply := self._search(own, other, rest, -found[move][0])) is None:
                    break
                found[move] = -reply[0], (move, *reply[1]), iteration
                if self.control:
                    self.control.report(self._choice(*found[move]))
        return [self._choice(*each) for each in sorted(found.values(), key=lambda each: -each[0])]

    def _iterations(self) -> Iterator[Iteration]:
        """Yield the iterations that there is time for. The limits apply from the second on."""
        node_limit, self.worker.node_limit = self.worker.node_limit, MAX_NODES
        yield self.plan[0]
        self.worker.node_limit, self.worker.stop = node_limit, self.stop.address
        for iteration in self.plan[1:]:
            if self.worker.unwind_to != parallel.STOPPED and perf_counter() < self.last_start:
                yield iteration

    def _search(
        self, own: int, other: int, iteration: Iteration, guess: int
    ) -> tuple[int, Variation] | None:
        """Return a position's score and line, or None if the search was stopped."""
        self.worker.selectivity = iteration.selectivity
        score = aspiration_search(self.worker, own, other, iteration.depth, guess)
        if self.worker.unwind_to == parallel.STOPPED:
            return None
        root = self.worker["frames"][0]
        return score, tuple(MOVES[square] for square in root["pv"][: root["pv_length"]].tolist())

    def _choice(self, score: int, pv: Variation, iteration: Iteration) -> Choice[Move]:
        to_end = iteration.depth == self.board.empties
        return Choice(
            pv[0],
            score=int(score) // DISC if to_end else round(int(score) / DISC, 2),
            nodes=int(self.workers["nodes"].sum()),
            depth=iteration.depth,
            pv=pv,
            exact=to_end and iteration.selectivity == EXACT,
            seconds=perf_counter() - self.started,
        )
