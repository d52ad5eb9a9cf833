"""Minimax and alpha-beta, as one negamax: each side maximises the negation of the other's score.

A pass costs no depth, so a search as deep as there are empty squares is exact.
"""

from typing import Annotated

import numpy as np

from outflank.native.intrinsics import lowest_bit
from outflank.native.kernels import inline, kernel
from outflank.native.threads import should_stop
from outflank.native.types import I32, U8, U64, I64s, Struct, U8s
from outflank.othello.classic.evaluation import Evaluation, evaluate, result_value
from outflank.othello.rules import EMPTY, MAX_MOVES, ONE, PASS_SQUARE, legal_moves, play

INFINITY = 2**30
MAX_PLIES = 2 * MAX_MOVES + 2  # every move may follow a pass
MAX_STEPS = 20_000
NO_MOVE = 65

PLAIN, TRACING, ABANDONED = range(3)
"""A search's mode. The one test that it needs to notice a stop also decides whether to trace."""

EVALUATED_ORDER_DEPTH = 3
"""From this depth, evaluating every move to order them saves more than it costs."""
# Nearer the leaves: corners, then edges, and last the squares that give a corner away.
_QUARTER = np.array([[9, 2, 8, 7], [2, 1, 3, 4], [8, 3, 6, 5], [7, 4, 5, 5]])
_SQUARE_ORDER = np.pad(_QUARTER, (0, 4), "symmetric").ravel()


class Step(Struct):
    """A position that the search has finished with, as the side to move there saw it."""

    ply: U8
    square: U8
    alpha: I32
    beta: I32
    score: I32


class Frame(Struct):
    """What the search keeps for one ply."""

    queue: Annotated[I64s, MAX_MOVES]
    """The moves to try, best-looking first, each as 64 × its priority + its square."""
    killer: int
    """The move that last did best at this ply, which often does so again."""
    pv: Annotated[U8s, MAX_PLIES]
    """The best line from here, ending in NO_MOVE."""


class Search(Struct):
    """A search's settings and its working memory."""

    evaluation: Evaluation
    frames: Annotated[list[Frame], MAX_PLIES]
    steps: Annotated[list[Step], MAX_STEPS]
    """While tracing, every position below the root, each after all of its own children."""
    step_count: int
    node_limit: int
    nodes: int
    revisits: int
    """How many of the nodes were positions that ordering the moves had already counted."""
    prunes: bool
    """True for alpha-beta, false for minimax."""
    mode: U8


@inline
def _is_evaluated(search: Search, depth: int, ply: int, square: int) -> bool:
    """Tell whether a move is ordered by evaluating the position that it leads to."""
    leads = ply == 0 and square == search.frames[0].killer
    return search.prunes and depth >= EVALUATED_ORDER_DEPTH and not leads


@inline
def _queue_moves(search: Search, own: U64, other: U64, moves: U64, depth: int, ply: int) -> int:
    """Sort the legal moves into the ply's queue, and count them. Minimax takes them from a1."""
    frame, count = search.frames[ply], 0
    while moves:
        square = lowest_bit(moves)
        moves &= moves - ONE
        if not search.prunes:
            priority = -square
        elif _is_evaluated(search, depth, ply, square):
            search.nodes += 1
            next_own, next_other = play(own, other, square)
            priority = -evaluate(search.evaluation, next_own, next_other)
        else:
            priority = INFINITY if square == frame.killer else _SQUARE_ORDER[square]
        place, entry = count, 64 * priority + square
        while place and frame.queue[place - 1] < entry:
            frame.queue[place] = frame.queue[place - 1]
            place -= 1
        frame.queue[place] = entry
        count += 1
    return count


@inline
def _update_pv(search: Search, ply: int, square: int) -> None:
    """Make a move, followed by the line just found below it, the best line of its ply."""
    pv, below = search.frames[ply].pv, search.frames[ply + 1].pv
    pv[0] = square
    for index in range(MAX_PLIES - 1):
        pv[index + 1] = below[index]
        if below[index] == NO_MOVE:
            break


@inline
def _record(search: Search, ply: int, square: int, alpha: int, beta: int, score: int) -> None:
    if search.step_count < MAX_STEPS:
        step = search.steps[search.step_count]
        step.ply, step.square = ply, square
        step.alpha, step.beta, step.score = alpha, beta, score
    search.step_count += 1


@kernel
def negamax(
    search: Search, own: U64, other: U64, depth: int, ply: int, alpha: int, beta: int, stop: U64
) -> int:
    """Return the position's score `depth` moves on, for the side to move.

    A result at or below `alpha` is only an upper bound, and one at or above `beta` a lower bound.
    At ply 0 equal moves go to the lowest square, so the choice does not depend on the order in
    which they were tried. The result means nothing once the mode is ABANDONED.
    """
    frame = search.frames[ply]
    frame.pv[0] = NO_MOVE
    search.nodes += 1

    # 1. At the horizon, estimate.
    if depth == 0:
        return evaluate(search.evaluation, own, other)
    if search.nodes >= search.node_limit or should_stop(stop):
        search.mode = ABANDONED
        return 0

    # 2. With no move, the game is over or the only move is the pass.
    moves = legal_moves(own, other)
    if moves == EMPTY:
        if legal_moves(other, own) == EMPTY:
            return result_value(own, other)
        score = negamax(search, other, own, depth, ply + 1, -beta, -alpha, stop)
        if search.mode == TRACING:
            _record(search, ply + 1, PASS_SQUARE, -beta, -alpha, score)
        _update_pv(search, ply, PASS_SQUARE)
        return -score

    # 3. Try each move, and back up the best score.
    best, best_square = -INFINITY, -1
    for index in range(_queue_moves(search, own, other, moves, depth, ply)):
        square = frame.queue[index] & 63
        search.revisits += _is_evaluated(search, depth, ply, square)
        wins_ties = ply == 0 and square < best_square
        floor = alpha - 1 if wins_ties else alpha
        next_own, next_other = play(own, other, square)
        score = -negamax(search, next_own, next_other, depth - 1, ply + 1, -beta, -floor, stop)
        if search.mode != PLAIN:
            if search.mode == ABANDONED:
                return 0
            _record(search, ply + 1, square, -beta, -floor, -score)
        if score > best or (score == best and wins_ties):
            best, best_square = score, square
            _update_pv(search, ply, square)

        # 4. Alpha-beta: the opponent will not allow this position, so the other moves are moot.
        if search.prunes:
            alpha = max(alpha, best)
            if alpha >= beta:
                break
    frame.killer = best_square
    return best
