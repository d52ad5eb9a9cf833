"""The champion's search as Python sees it: ever deeper passes, on threads, within a limit."""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

import numpy as np

from outflank.core.search import MAX_NODES, MAX_SECONDS, NO_LIMIT, Choice, Control, Limit
from outflank.core.workers import StopFlag, run_search
from outflank.native.kernels import prepare
from outflank.native.memory import allocate
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.champion import table, team
from outflank.othello.champion.network import DISC
from outflank.othello.champion.search import aspirate
from outflank.othello.champion.selectivity import EXACT
from outflank.othello.champion.weights import Weights
from outflank.othello.champion.worker import MAX_PLY, Worker
from outflank.othello.notation import MOVES, PASS, Move

MEGABYTE = 1 << 20
MIDGAME_LEVEL = 2
_NEAR_END_BYTES = MEGABYTE // 4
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


class Engine:
    """A network, a transposition table and the threads' memory. It runs one search at a time."""

    def __init__(self, weights: Weights, *, threads: int = 1, megabytes: int = 256) -> None:
        self.workers = Worker.array(threads)
        self._weights = weights
        self._never_stop = np.zeros(1, np.int64)
        self._near_end = allocate(threads * _NEAR_END_BYTES)
        self._shared = allocate(0)
        self._most_bytes = max(
            megabytes * MEGABYTE - self._near_end.nbytes - self.workers.nbytes, MEGABYTE // 4
        )
        fields = self.workers
        fields["network"] = weights.ctypes.data
        fields["team"], fields["team_size"] = fields.ctypes.data, threads
        fields["near_end"]["bytes"] = _NEAR_END_BYTES
        fields["near_end"]["address"] = [
            part.ctypes.data for part in self._near_end.reshape(threads, -1)
        ]
        fields["midgame_level"] = MIDGAME_LEVEL

    def ready_worker(self, table_bytes: int) -> Worker:
        """Return the first worker, for a kernel to drive. It is valid while the engine lives."""
        self._reset(table_bytes, MAX_NODES)
        return self.workers[0]

    def best(
        self, board: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        """Find the best move. Without a limit, the search goes on until the score is exact."""
        return self._run(_Search.best, board, limit, control)[0]

    def rank(
        self, board: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> list[Choice[Move]]:
        """Score every legal move, best first."""
        return self._run(_Search.rank, board, limit, control)

    def _run(
        self,
        method: Callable[["_Search"], list[Choice[Move]]],
        board: Board,
        limit: Limit,
        control: Control | None,
    ) -> list[Choice[Move]]:
        board.require_moves()
        prepare(aspirate)
        started, threads = perf_counter(), len(self.workers)
        plan = list(passes(board.empties, limit.depth or board.empties))
        nodes_each = (limit.nodes or MAX_NODES) // threads
        self._reset(_table_bytes(board.empties, limit, threads), nodes_each)

        # A pass that starts late seldom finishes, and a forced move needs only a rough score.
        worthwhile = 0.6 if len(board.legal_moves) > 1 else 0.1
        last_start = started + worthwhile * (limit.time or MAX_SECONDS)

        def work(stop: StopFlag, thread: int) -> list[Choice[Move]]:
            listener = control if thread == 0 else None
            return method(_Search(self, thread, stop, board, plan, listener, started, last_start))

        seconds = limit.time and limit.time - (perf_counter() - started)
        return run_search(work, seconds=seconds, threads=threads, control=control)[0]

    def _reset(self, table_bytes: int, node_limit: int) -> None:
        """Start a search. The table grows to what the search can use, and never shrinks."""
        if (table_bytes := min(table_bytes, self._most_bytes)) > self._shared.nbytes:
            self._shared = allocate(table_bytes)
        fields = self.workers
        fields["shared"] = self._shared.ctypes.data, self._shared.nbytes
        fields["stop"] = self._never_stop.ctypes.data
        fields["age"] = (fields["age"] + 1) % 256
        fields["nodes"], fields["node_limit"] = 0, node_limit
        fields["unwind_to"] = fields["recall"] = MAX_PLY


def _table_bytes(empties: int, limit: Limit, threads: int) -> int:
    """Size the table by a generous guess at the nodes: a small one is quicker to reach."""
    nodes = min(
        2.5**empties,
        limit.nodes or MAX_NODES,
        1000 * 1.9**limit.depth if limit.depth and limit.depth < empties else MAX_NODES,
        30e6 * threads * limit.time if limit.time else MAX_NODES,
    )
    return max(MEGABYTE, 1 << int(4 * nodes).bit_length())


class _Search:
    """One thread's run through the passes. The first pass always finishes, so there is a move."""

    def __init__(
        self,
        engine: Engine,
        thread: int,
        stop: StopFlag,
        board: Board,
        plan: list[Pass],
        control: Control | None,
        started: float,
        last_start: float,
    ) -> None:
        self.team, self.worker = engine.workers, engine.workers[thread]
        self.stop, self.board, self.plan = stop, board, plan
        self.control, self.started, self.last_start = control, started, last_start

    def best(self) -> list[Choice[Move]]:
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
        node_limit, self.worker.node_limit = self.worker.node_limit, MAX_NODES
        yield self.plan[0]
        self.worker.node_limit, self.worker.stop = node_limit, self.stop.ctypes.data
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
            nodes=int(self.team["nodes"].sum()),
            depth=step.depth,
            pv=line,
            exact=to_end and step.level == EXACT,
            seconds=perf_counter() - self.started,
        )
