"""A quick match between two networks, to show whether a round of training helped."""

import random

from outflank.othello.board import Board
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.weights import Weights
from outflank.othello.notation import MOVES, PASS
from outflank.othello.training.selfplay import search_or_solve

_OPENING_PLIES = 8
_DEPTH, _SOLVE_FROM = 3, 10


def play_match(challenger: Weights, holder: Weights, pairs: int, seed: int) -> float:
    """Return the challenger's score, 0 to 1, over random openings played with both colours."""
    rng = random.Random(seed)
    engines = Engine(challenger), Engine(holder)
    workers = [engine.ready_worker(MEGABYTE) for engine in engines]
    points = 0.0
    for _ in range(pairs):
        opening = Board()
        for _ in range(_OPENING_PLIES):
            opening.push(rng.choice(opening.legal_moves))
        for challenger_side in (0, 1):
            board = opening.copy()
            while (outcome := board.outcome()) is None:
                worker = workers[board.turn != challenger_side]
                search_or_solve(worker, *board.bitboards, _DEPTH, _SOLVE_FROM, 0)
                board.push(PASS if PASS in board.legal_moves else MOVES[worker.root_square])
            points += 0.5 if outcome.winner is None else outcome.winner == challenger_side
    return points / (2 * pairs)
