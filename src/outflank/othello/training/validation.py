"""Whether a round of training helped: the error on held-out positions, and a quick match."""

import random

import numpy as np

from outflank.othello.board import Board
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.weights import Weights
from outflank.othello.notation import MOVES, PASS
from outflank.othello.openings import balanced_openings
from outflank.othello.training.selfplay import Samples, evaluate_position, search_or_solve

_DEPTH, _SOLVE_FROM = 4, 10


def evaluation_error(network: Weights, samples: Samples) -> float:
    """Return the root-mean-square difference between a network and some labels, in discs."""
    engine = Engine(network)
    worker = engine.ready_worker(MEGABYTE)
    scores = [evaluate_position(worker, *each) for each in samples[["own", "other"]].tolist()]
    return float(np.sqrt(np.mean((np.array(scores) - samples["label"]) ** 2))) / DISC


def play_match(challenger: Weights, holder: Weights, pairs: int, seed: int) -> float:
    """Return the challenger's score, 0 to 1, over balanced openings played with both colours."""
    engines = Engine(challenger), Engine(holder)
    workers = [engine.ready_worker(MEGABYTE) for engine in engines]
    points = 0.0
    for opening in random.Random(seed).sample(balanced_openings(), pairs):
        for challenger_side in (0, 1):
            board = Board(opening)
            while (outcome := board.outcome()) is None:
                worker = workers[board.turn != challenger_side]
                search_or_solve(worker, *board.bitboards, _DEPTH, _SOLVE_FROM, 0)
                board.push(PASS if PASS in board.legal_moves else MOVES[worker.root_square])
            points += 0.5 if outcome.winner is None else outcome.winner == challenger_side
    return points / (2 * pairs)
