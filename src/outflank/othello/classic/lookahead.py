"""What every player that searches to a depth shares: limits, deepening, results and traces."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import ClassVar

import numpy as np

from outflank.core.concurrency.workers import NEVER_STOP, StopFlag, run_search
from outflank.core.errors import BadInput
from outflank.core.search import MAX_NODES, NO_LIMIT, Choice, Control, Limit
from outflank.core.trace import Branch, build_tree
from outflank.native.kernels import prepare
from outflank.othello.board import Board
from outflank.othello.classic.alphabeta import (
    ABANDONED,
    INFINITY,
    MAX_STEPS,
    NO_MOVE,
    PLAIN,
    TRACING,
    Search,
    negamax,
)
from outflank.othello.classic.evaluation import Evaluation, evaluate
from outflank.othello.classic.scale import UNITS
from outflank.othello.notation import MOVES, PASS, Move
from outflank.othello.roster import OthelloPlayer
from outflank.othello.rules import advance

BRIEF_DEPTH = 3
"""A search this shallow is over too soon to be worth a thread that can be stopped."""
TRACE_NODES = 2 * MAX_STEPS
"""Ordering the moves looks at each position at most once more."""

_Round = Callable[[Board, int, StopFlag], list[Choice[Move]]]


@dataclass(kw_only=True, eq=False)
class Lookahead(OthelloPlayer):
    """A player made of an evaluation, a depth, and the one negamax."""

    prunes: ClassVar[bool] = True

    @abstractmethod
    def depth_for(self, board: Board) -> int:
        """Return how many moves ahead it looks from here, left to itself."""

    @abstractmethod
    def fill(self, evaluation: Evaluation) -> None:
        """Write what it values into a zeroed evaluation."""

    def adapt(self, evaluation: Evaluation, board: Board) -> None:
        """Adjust the evaluation to the position that is about to be searched."""

    def choose(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        return self._deepen(self._best_move, position, limit, control)[0]

    def rank(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> list[Choice[Move]]:
        return self._deepen(self._every_move, position, limit, control)

    def evaluate(self, board: Board) -> float:
        """Score a position for the side to move, without looking ahead."""
        evaluation = self._search.evaluation
        self.adapt(evaluation, board)
        return evaluate(evaluation, *board.bitboards) / UNITS

    def trace(self, board: Board, limit: Limit = NO_LIMIT) -> tuple[Choice[Move], Branch[Move]]:
        """Choose a move, and return with it the tree that the search went through."""
        board.require_moves()
        search, depth = self._search, self._depth(board, limit)
        search.step_count = 0
        [choice] = self._deepen(self._best_move, board, Limit(depth=depth), None, TRACING)
        if search.step_count > MAX_STEPS or choice.depth < depth:
            raise BadInput(f"a trace holds {MAX_STEPS:,} positions: choose a smaller depth")
        steps = np.asarray(search.steps)[: search.step_count].tolist()
        rows = (
            (ply, MOVES[square], _points(alpha), _points(beta), _points(score))
            for ply, square, alpha, beta, score in steps
        )
        return choice, build_tree(rows, choice.score or 0)

    def own_limit(self) -> Limit:
        return Limit(depth=self.depth_for(Board()))

    def warm_up(self) -> None:
        prepare(advance, negamax)

    @cached_property
    def _search(self) -> Search:
        search = Search.new()
        search.prunes = self.prunes
        self.fill(search.evaluation)
        return search

    def _depth(self, board: Board, limit: Limit) -> int:
        own = self.depth_for(board)
        most = limit.depth or board.empties
        return min(most if limit and not self.fixed_level else min(own, most), board.empties)

    def _deepen(
        self,
        search_round: _Round,
        board: Board,
        limit: Limit,
        control: Control | None,
        mode: int = PLAIN,
    ) -> list[Choice[Move]]:
        """Return the deepest round that finishes. Only time or nodes call for shallower ones."""
        board.require_moves()
        self.warm_up()
        start, search, depth = perf_counter(), self._search, self._depth(board, limit)
        self.adapt(search.evaluation, board)
        search.mode, search.nodes, search.revisits = mode, 0, 0
        search.node_limit = limit.nodes or (TRACE_NODES if mode == TRACING else MAX_NODES)
        np.asarray(search.frames)["killer"] = NO_MOVE

        def stamped(choices: Iterable[Choice[Move]]) -> list[Choice[Move]]:
            nodes, seconds = int(search.nodes - search.revisits), perf_counter() - start
            return [replace(choice, nodes=nodes, seconds=seconds) for choice in choices]

        def rounds(stop: StopFlag, _thread: int = 0) -> list[Choice[Move]]:
            finished = []
            for each in range(1 if limit.time or limit.nodes else depth, depth + 1):
                choices = search_round(board, each, stop)
                if search.mode == ABANDONED:
                    break
                finished = choices
                if control is not None:
                    for choice in stamped(choices):
                        control.report(choice)
            return finished

        if depth <= BRIEF_DEPTH:
            choices = rounds(NEVER_STOP)
        else:
            (choices,) = run_search(rounds, seconds=limit.time, control=control)
        if not choices:  # stopped before any result, but a move is still owed
            search.mode, search.node_limit = PLAIN, MAX_NODES
            choices = search_round(board, 1, NEVER_STOP)
        return stamped(choices)

    def _best_move(self, board: Board, depth: int, stop: StopFlag) -> list[Choice[Move]]:
        score, pv = self._negamax(*board.bitboards, depth, stop)
        return [_choice(board, depth, score, pv)] if pv else []

    def _every_move(self, board: Board, depth: int, stop: StopFlag) -> list[Choice[Move]]:
        choices = []
        for move in board.legal_moves:
            own, other, _ = advance(*board.bitboards, move.square)
            score, pv = self._negamax(own, other, depth - (move is not PASS), stop)
            choices.append(_choice(board, depth, -score, (move, *pv)))
        return sorted(choices, key=lambda choice: -(choice.score or 0))

    def _negamax(
        self, own: int, other: int, depth: int, stop: StopFlag
    ) -> tuple[int, tuple[Move, ...]]:
        score = negamax(self._search, own, other, depth, 0, -INFINITY, INFINITY, stop.address)
        pv = self._search.frames[0].pv.tobytes().partition(bytes([NO_MOVE]))[0]
        return score, tuple(MOVES[square] for square in pv)


def _choice(board: Board, depth: int, score: int, pv: tuple[Move, ...]) -> Choice[Move]:
    return Choice(pv[0], score / UNITS, depth=depth, pv=pv, exact=depth == board.empties)


def _points(units: int) -> float:
    return units / UNITS if abs(units) < INFINITY else units * float("inf")
