"""The champion's search as Python sees it: its memory, its threads and its limits."""

from collections.abc import Callable
from time import perf_counter

from outflank.core.concurrency.workers import NEVER_STOP, StopFlag, run_search
from outflank.core.search import MAX_NODES, MAX_SECONDS, NO_LIMIT, Choice, Control, Limit
from outflank.native.kernels import prepare
from outflank.native.memory import allocate
from outflank.othello.board import Board
from outflank.othello.champion.search.iterative_deepening import IterativeDeepening, iterations
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.champion.weights import Weights
from outflank.othello.champion.worker import MAX_PLY, Worker
from outflank.othello.notation import Move

MEGABYTE = 1 << 20
MAX_MEGABYTES = 65_536
MIDGAME_SELECTIVITY = 3
_ENDGAME_TT_BYTES = MEGABYTE // 4


class Engine:
    """A network, a transposition table and the threads' memory. It runs one search at a time."""

    def __init__(self, weights: Weights, *, threads: int = 1, megabytes: int = 256) -> None:
        self.workers = Worker.array(threads)
        self._weights = weights
        self._endgame_tt = allocate(threads * _ENDGAME_TT_BYTES)
        self._tt = allocate(0)
        self._most_bytes = max(
            megabytes * MEGABYTE - self._endgame_tt.nbytes - self.workers.nbytes, MEGABYTE // 4
        )
        fields = self.workers
        fields["network"] = weights.ctypes.data
        fields["workers"], fields["threads"] = fields.ctypes.data, threads
        fields["endgame_tt"]["bytes"] = _ENDGAME_TT_BYTES
        fields["endgame_tt"]["address"] = [
            part.ctypes.data for part in self._endgame_tt.reshape(threads, -1)
        ]
        fields["midgame_selectivity"] = MIDGAME_SELECTIVITY

    def ready_worker(self, tt_bytes: int) -> Worker:
        """Return the first worker, for a kernel to drive. It is valid while the engine lives."""
        self._reset(tt_bytes, MAX_NODES)
        return self.workers[0]

    def best(
        self, board: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        """Find the best move. Without a limit, the search goes on until the score is exact."""
        return self._run(IterativeDeepening.best, board, limit, control)[0]

    def rank(
        self, board: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> list[Choice[Move]]:
        """Score every legal move, best first."""
        return self._run(IterativeDeepening.rank, board, limit, control)

    def _run(
        self,
        method: Callable[[IterativeDeepening], list[Choice[Move]]],
        board: Board,
        limit: Limit,
        control: Control | None,
    ) -> list[Choice[Move]]:
        board.require_moves()
        prepare(aspiration_search)
        started, threads = perf_counter(), len(self.workers)
        plan = list(iterations(board.empties, limit.depth or board.empties))
        nodes_each = (limit.nodes or MAX_NODES) // threads
        self._reset(_tt_bytes(board.empties, limit, threads), nodes_each)

        # An iteration that starts late seldom finishes, and a forced move needs only a rough score.
        worthwhile = 0.6 if len(board.legal_moves) > 1 else 0.1
        last_start = started + worthwhile * (limit.time or MAX_SECONDS)

        def work(stop: StopFlag, thread: int) -> list[Choice[Move]]:
            listener = control if thread == 0 else None
            setting = stop, board, plan, listener, started, last_start
            return method(IterativeDeepening(self.workers, self.workers[thread], *setting))

        seconds = limit.time and limit.time - (perf_counter() - started)
        return run_search(work, seconds=seconds, threads=threads, control=control)[0]

    def _reset(self, tt_bytes: int, node_limit: int) -> None:
        """Start a search. The table grows to what the search can use, and never shrinks."""
        if (tt_bytes := min(tt_bytes, self._most_bytes)) > self._tt.nbytes:
            self._tt = allocate(tt_bytes)
        fields = self.workers
        fields["tt"] = self._tt.ctypes.data, self._tt.nbytes
        fields["stop"] = NEVER_STOP.address
        fields["age"] = (fields["age"] + 1) % 256
        fields["nodes"], fields["node_limit"] = 0, node_limit
        fields["unwind_to"] = fields["recall"] = MAX_PLY


def _tt_bytes(empties: int, limit: Limit, threads: int) -> int:
    """Size the table by a generous estimate of the nodes: a small one is quicker to reach."""
    nodes = min(
        2.5**empties,
        limit.nodes or MAX_NODES,
        1000 * 1.9**limit.depth if limit.depth and limit.depth < empties else MAX_NODES,
        30e6 * threads * limit.time if limit.time else MAX_NODES,
    )
    return max(MEGABYTE, 1 << int(4 * nodes).bit_length())
