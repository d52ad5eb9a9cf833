"""The Monte Carlo tree search player."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from outflank.core.player import option
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.core.workers import NEVER_STOP, StopFlag, run_search
from outflank.native.kernels import prepare
from outflank.native.random import new_generator
from outflank.othello.board import Board
from outflank.othello.notation import MOVES, PASS, Move
from outflank.othello.roster import ROSTER, OthelloPlayer
from outflank.othello.rules import advance
from outflank.othello.search.tree import Growth, Node, grow

MAX_PLAYOUTS = 10**9
"""A node's counters hold no more."""
MAX_TREE = 2_000_000
"""Nodes, of 56 bytes each. A full tree goes on with playouts from its leaves."""
REPORT_EVERY = 50_000
BRIEF_PLAYOUTS = 500
"""So few are over too soon to be worth a thread that can be stopped."""


@dataclass(frozen=True, slots=True)
class Iteration:
    """One round of the search."""

    path: tuple[Move, ...]
    """The moves from the root to the node where the playout began, which is usually new."""
    end: Board
    """The finished game that the playout reached."""


class _Tree:
    """One search's nodes."""

    def __init__(self, board: Board, playouts: int, exploration: float) -> None:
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

    def most_visited_line(self, node: Node) -> tuple[Move, ...]:
        line = [MOVES[node.square]]
        while node.child:
            node = max(self.children(node), key=_standing)
            line.append(MOVES[node.square])
        return tuple(line)


def _standing(node: Node) -> tuple[int, int]:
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

    def trace(self, board: Board) -> Iterator[Iteration]:
        """Run the search that `choose` would, one iteration at a time."""
        board.require_moves()
        tree = _Tree(board, self.playouts, self.exploration)
        paths: dict[int, tuple[Move, ...]] = {0: ()}
        # From Python, a field is far quicker by subscript than as an attribute.
        nodes, growth = np.asarray(tree.nodes), np.asarray(tree.growth)
        parents, squares = nodes["parent"], nodes["square"]
        for _ in range(self.playouts):
            grow(tree.nodes, tree.growth, 1, self._generator, NEVER_STOP)
            leaf = int(growth["leaf"])
            path = paths[leaf] = (*paths[parents[leaf]], MOVES[squares[leaf]])
            discs = int(growth["final_own"]), int(growth["final_other"])
            black, white = discs[::-1] if (board.turn + len(path)) % 2 else discs
            yield Iteration(path, Board.from_discs(black, white))

    def warm_up(self) -> None:
        prepare(advance, grow)

    def _search(
        self, board: Board, limit: Limit, control: Control | None, count: int
    ) -> list[Choice[Move]]:
        """Return the `count` most visited moves. A depth means nothing here, and is ignored."""
        board.require_moves()
        self.warm_up()
        start = perf_counter()
        playouts = min(limit.nodes or (MAX_PLAYOUTS if limit.time else self.playouts), MAX_PLAYOUTS)
        tree = _Tree(board, playouts, self.exploration)
        root = tree.nodes[0]

        def choice(node: Node) -> Choice[Move]:
            line, score = tree.most_visited_line(node), round(2 * float(node.win_rate) - 1, 4)
            seconds = perf_counter() - start
            return Choice(line[0], score, int(root.visits), len(line), line, seconds=seconds)

        def batches(stop: StopFlag, _thread: int = 0) -> list[Choice[Move]]:
            while True:
                batch = min(REPORT_EVERY, playouts - int(root.visits))
                grow(tree.nodes, tree.growth, batch, self._generator, stop)
                done = stop[0] or root.visits == playouts
                if done or control is not None:
                    best = sorted(tree.children(root), key=_standing, reverse=True)[:count]
                    choices = [choice(node) for node in best]
                    if control is not None:
                        for each in choices:
                            control.report(each)
                    if done:
                        return choices

        if playouts <= BRIEF_PLAYOUTS:
            return batches(NEVER_STOP)
        return run_search(batches, seconds=limit.time, control=control)[0]
