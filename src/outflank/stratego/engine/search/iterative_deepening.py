"""Iterative deepening: one thread's searches of the root, each a ply deeper than the last."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.concurrency.workers import NEVER_STOP, StopFlag
from outflank.core.errors import BadInput
from outflank.core.search import MAX_NODES, Choice
from outflank.core.trace import Branch, build_tree
from outflank.stratego.engine.search.expectimax import INFINITE, search
from outflank.stratego.engine.search.tree import NULL_MOVE, TRACE_COLUMNS, TRACE_ROWS
from outflank.stratego.pieces import Move, decode


@dataclass
class Root:
    """A search of one position. Its tree's first frame holds the moves, in the order to try."""

    tree: Any
    world: Any
    table: NDArray[np.uint64]
    """The tree has only its address. Copies share it."""
    key: int
    depth: int = 0

    def copy(self) -> "Root":
        return Root(self.tree.copy(), self.world.copy(), self.table, self.key)

    def search(self, depth: int, nodes: int = MAX_NODES, stop: StopFlag = NEVER_STOP) -> bool:
        """Make one iteration, and tell whether it was finished."""
        self.tree["stop"], self.tree["most_nodes"] = stop.address, nodes
        search(self.tree, self.world, self.key, 0, depth, -INFINITE, INFINITE)
        if not self.tree["stopped"]:
            self.depth = depth
        return self.depth == depth

    def deepen(self, first: int, last: int, nodes: int, stop: StopFlag) -> Iterator[int]:
        """Search to each depth, the best move so far first, and yield those that finish."""
        frame = self.tree["frames"][0]
        codes, bonuses = frame["codes"], self.tree["bonuses"]
        for depth in range(first, last + 1):
            # The first ply always finishes, so that no limit yields an unexamined move.
            if not (self.search(1) if depth == 1 else self.search(depth, nodes, stop)):
                return
            yield depth
            if best := int((codes == frame["pv"][0]).argmax()):
                for column in (codes, bonuses):
                    column[0], column[1 : best + 1] = column[best], column[:best].copy()

    def trace(self, depth: int) -> Branch[Move | str]:
        """Make one iteration, and return the tree that it visited."""
        rows = np.zeros((TRACE_ROWS, TRACE_COLUMNS))
        self.tree["trace"] = rows.ctypes.data
        self.search(depth)
        if self.tree["traced"] > TRACE_ROWS:
            raise BadInput(f"a trace holds {TRACE_ROWS:,} positions: choose a smaller depth")
        return build_tree(_running_totals(rows[: self.tree["traced"]]), float(self.tree["score"]))

    @property
    def nodes(self) -> int:
        return int(self.tree["nodes"])

    def scores(self) -> dict[int, float]:
        """Return each move's score in the last iteration: exact within the tree's margin."""
        frame = self.tree["frames"][0]
        codes = frame["codes"][: frame["count"]].tolist()
        return dict(zip(codes, self.tree["scores"][: len(codes)].tolist(), strict=True))

    def choice(self, nodes: int, seconds: float) -> Choice[Move]:
        codes = [*self.tree["frames"][0]["pv"].tolist(), NULL_MOVE]
        pv = tuple(map(decode, codes[: codes.index(NULL_MOVE)]))
        return Choice(
            pv[0], round(float(self.tree["score"]), 2), nodes, self.depth, pv, seconds=seconds
        )


def _running_totals(rows: NDArray[np.float64]) -> list[Any]:
    """Restate traced rows, whose values start afresh at each ply, as totals from the root."""
    earned, scale, restated = {0: 0.0}, {0: 1.0}, []
    for level, code, alpha, beta, value, reply, weight in rows[::-1].tolist():
        ply = int(level)
        earned[ply + 1] = -(earned[ply] + scale[ply] * (value + weight * reply))
        scale[ply + 1] = scale[ply] * weight
        totals = (
            -(earned[ply] + scale[ply] * each if abs(each) < INFINITE / 2 else each * np.inf)
            for each in (beta, alpha, value)
        )
        restated.append((ply + 1, decode(int(code)) if code else "elsewhere", *totals))
    return restated[::-1]
