"""Iterative deepening: which passes a search makes, and one thread's run through them."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from outflank.core.concurrency.workers import StopFlag
from outflank.core.search import MAX_NODES, Choice, Control
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.champion import table, team
from outflank.othello.champion.network import DISC
from outflank.othello.champion.search import aspirate
from outflank.othello.champion.selectivity import EXACT
from outflank.othello.notation import MOVES, PASS, Move

_REHEARSALS = (3, 16), (5, 23), (7, 28)
"""The level of each selective pass before the exact one, and the fewest empties that repay it."""

Line = tuple[Move, ...]


class Pass(NamedTuple):
    """One search of the root. At the depth of the empty squares, `level` says how sure it is."""

    depth: int
    level: int


def passes(empties: int, deepest: int) -> Iterator[Pass]:
    """Plan the passes up to a depth. Each fills the table with good first moves for the next."""
    midgame = deepest if deepest < empties else empties - 10
    for depth in range(1, min(max(midgame, 1), empties - 1) + 1):
        yield Pass(depth, 0)
    if deepest >= empties:
        for level, fewest in _REHEARSALS:
            if empties >= fewest:
                yield Pass(empties, level)
        yield Pass(empties, EXACT)


@dataclass
class Deepening:
    """One thread's run through the passes. The first pass always finishes, so there is a move."""

    workers: Any
    """Every thread's `Worker`, as a NumPy array."""
    worker: Any
    """This thread's."""
    stop: StopFlag
    board: Board
    plan: list[Pass]
    control: Control | None
    started: float
    last_start: float
    """The time after which no pass begins."""

    def best(self) -> list[Choice[Move]]:
        """Return the best move alone. An unfinished pass counts if it has found a better one."""
        if self.board.legal_moves == (PASS,):
            return self.rank()
        line: Line = ()
        score, finished = 0, self.plan[0]
        for step in self._passes():
            self.worker.root_square = table.NO_SQUARE
            found = self._search(*self.board.bitboards, step, score)
            if found is None:
                if self.worker.root_square not in (table.NO_SQUARE, line[0].square):
                    score, line = self.worker.root_score, (MOVES[self.worker.root_square],)
                break
            (score, line), finished = found, step
            if self.control:
                self.control.report(self._choice(score, line, finished))
        return [self._choice(score, line, finished)]

    def rank(self) -> list[Choice[Move]]:
        """Return every move, best first, each from the last pass that reached it."""
        found: dict[Move, tuple[int, Line, Pass]] = {
            move: (0, (move,), self.plan[0]) for move in self.board.legal_moves
        }
        for step in self._passes():
            for move in sorted(found, key=lambda move: -found[move][0]):
                own, other, _ = rules.advance(*self.board.bitboards, move.square)
                rest = step._replace(depth=step.depth - (move is not PASS))
                if (reply := self._search(own, other, rest, -found[move][0])) is None:
                    break
                found[move] = -reply[0], (move, *reply[1]), step
                if self.control:
                    self.control.report(self._choice(*found[move]))
        return [self._choice(*each) for each in sorted(found.values(), key=lambda each: -each[0])]

    def _passes(self) -> Iterator[Pass]:
        """Yield the passes that there is time for. The limits apply from the second on."""
        node_limit, self.worker.node_limit = self.worker.node_limit, MAX_NODES
        yield self.plan[0]
        self.worker.node_limit, self.worker.stop = node_limit, self.stop.address
        for step in self.plan[1:]:
            if self.worker.unwind_to != team.STOPPED and perf_counter() < self.last_start:
                yield step

    def _search(self, own: int, other: int, step: Pass, guess: int) -> tuple[int, Line] | None:
        """Return a position's score and line, or None if the search was stopped."""
        self.worker.level = step.level
        score = aspirate(self.worker, own, other, step.depth, guess)
        if self.worker.unwind_to == team.STOPPED:
            return None
        root = self.worker["frames"][0]
        return score, tuple(
            MOVES[square] for square in root["line"][: root["line_length"]].tolist()
        )

    def _choice(self, score: int, line: Line, step: Pass) -> Choice[Move]:
        to_end = step.depth == self.board.empties
        return Choice(
            line[0],
            score=int(score) // DISC if to_end else round(int(score) / DISC, 2),
            nodes=int(self.workers["nodes"].sum()),
            depth=step.depth,
            pv=line,
            exact=to_end and step.level == EXACT,
            seconds=perf_counter() - self.started,
        )
