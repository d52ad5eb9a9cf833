"""The Monte Carlo tree search player."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

import numpy as np

from outflank.core.concurrency.workers import NEVER_STOP, StopFlag, run_search
from outflank.core.player import option
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.native.kernels import prepare
from outflank.native.random import new_generator
from outflank.othello.board import Board
from outflank.othello.classic.mcts import Growth, Node, Round, grow
from outflank.othello.notation import MOVES, PASS, Move
from outflank.othello.roster import ROSTER, OthelloPlayer
from outflank.othello.rules import advance

MAX_PLAYOUTS = 10**9
"""A node's counters hold no more."""
MAX_TREE = 2_000_000
"""Nodes, of 56 bytes each. A full tree goes on with playouts from its leaves."""
REPORT_EVERY = 50_000
BRIEF_PLAYOUTS = 500
"""So few are over too soon to be worth a thread that can be stopped."""
TRACED_AT_ONCE = 1000

_NO_LOG = Round.array(0)


class Iteration(NamedTuple):
    """One round of the search."""

    path: tuple[Move, ...]
    """The moves from the root to the node where the playout began, which is usually new."""
    first_discs: tuple[int, int]
    """Black's and White's bitboards at that node."""
    final_discs: tuple[int, int]

    @property
    def end(self) -> Board:
        """The finished game that the playout reached."""
        return Board.from_discs(*self.final_discs)


class _Tree:
    """One search's nodes."""

    def __init__(self, board: Board, playouts: int, exploration: float) -> None:
        self._began = perf_counter()
        self.nodes: list[Node] = Node.array(min(playouts + 1, MAX_TREE))
        self.growth = Growth.new()
        self.growth.exploration, self.growth.size = exploration, 1
        own, other = board.bitboards
        root = self.nodes[0]
        root.own, root.other, root.untried = advance(other, own, PASS.square)

    def children(self, node: Node) -> Iterator[Node]:
        index = node.child
        while index:
            yield (child := self.nodes[index])
            index = child.sibling

    def choices(self, count: int) -> list[Choice[Move]]:
        """Return the `count` most visited moves."""
        best = sorted(self.children(self.nodes[0]), key=_visits_then_wins, reverse=True)
        return [self._choice(node) for node in best[:count]]

    def _choice(self, node: Node) -> Choice[Move]:
        line, score = self._most_visited_line(node), round(2 * float(node.win_rate) - 1, 4)
        playouts, seconds = int(self.nodes[0].visits), perf_counter() - self._began
        return Choice(line[0], score, playouts, len(line), line, seconds=seconds)

    def _most_visited_line(self, node: Node) -> tuple[Move, ...]:
        line = [MOVES[node.square]]
        while node.child:
            node = max(self.children(node), key=_visits_then_wins)
            line.append(MOVES[node.square])
        return tuple(line)


def _visits_then_wins(node: Node) -> tuple[int, int]:
    return node.visits, node.half_wins


@ROSTER.register("mcts", "Tree search", order=40)
@dataclass(kw_only=True, eq=False)
class TreeSearch(OthelloPlayer):
    """Plays out random games, steering toward the moves that win them, with no evaluation.

    Its score is the mean result of a move's playouts, from -1 to 1, and its nodes are playouts.
    """

    playouts: int = option(10_000, "Random games to play out", low=1, high=MAX_PLAYOUTS)
    exploration: float = option(0.7, "How readily it tries less visited moves", low=0, high=100)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._generator = new_generator(self.seed)

    def choose(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        return self._search(position, limit, control, 1)[0]

    def rank(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> list[Choice[Move]]:
        return self._search(position, limit, control, len(MOVES))

    def trace(self, board: Board, control: Control | None = None) -> Iterator[Iteration]:
        """Run the search that `choose` would: yield each iteration, and then report the choice."""
        board.require_moves()
        tree = _Tree(board, self.playouts, self.exploration)
        turn = int(board.turn)
        paths: dict[int, tuple[Move, ...]] = {0: ()}
        for done in range(0, self.playouts, TRACED_AT_ONCE):
            log = Round.array(min(TRACED_AT_ONCE, self.playouts - done))
            with self._lock:  # a generator runs after its call has returned
                grow(tree.nodes, tree.growth, len(log), log, self._generator, NEVER_STOP.address)
            leaves = np.asarray(tree.nodes)[log["leaf"]][["parent", "square", "own", "other"]]
            for (leaf, final_own, final_other), (parent, square, own, other) in zip(
                log.tolist(), leaves.tolist(), strict=True
            ):
                path = paths[leaf] = (*paths[parent], MOVES[square])
                if (turn + len(path)) % 2:
                    yield Iteration(path, (other, own), (final_other, final_own))
                else:
                    yield Iteration(path, (own, other), (final_own, final_other))
        if control is not None:
            control.report(*tree.choices(1))

    def own_limit(self) -> Limit:
        return Limit(nodes=self.playouts)

    def warm_up(self) -> None:
        prepare(advance, grow)

    def _search(
        self, board: Board, limit: Limit, control: Control | None, count: int
    ) -> list[Choice[Move]]:
        """Return the `count` most visited moves. A depth means nothing here, and is ignored."""
        board.require_moves()
        self.warm_up()
        playouts = min(limit.nodes or (MAX_PLAYOUTS if limit.time else self.playouts), MAX_PLAYOUTS)
        tree = _Tree(board, playouts, self.exploration)
        root = tree.nodes[0]

        def batches(stop: StopFlag, _thread: int = 0) -> list[Choice[Move]]:
            while True:
                batch = min(REPORT_EVERY, playouts - int(root.visits))
                grow(tree.nodes, tree.growth, batch, _NO_LOG, self._generator, stop.address)
                done = stop.is_set() or root.visits == playouts
                if done or control is not None:
                    choices = tree.choices(count)
                    if control is not None:
                        for each in choices:
                            control.report(each)
                    if done:
                        return choices

        if playouts <= BRIEF_PLAYOUTS:
            return batches(NEVER_STOP)
        return run_search(batches, seconds=limit.time, control=control)[0]
