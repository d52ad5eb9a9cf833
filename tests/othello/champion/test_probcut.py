"""The selective search against ProbCut as it is defined, with no move ordering and no table."""

from collections import Counter
from itertools import product

import pytest

from outflank.othello import rules
from outflank.othello.champion import weights
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.search.pvs import search
from outflank.othello.training.selfplay import evaluate_position
from tests.othello import oracle
from tests.othello.champion.plain import plain_evaluation
from tests.othello.games import random_board

SELECTIVITY, SIXTEENTHS = 2, 14
"""A selectivity, and how many standard errors it asks for."""
EVALUATION_ERROR, PROBE_ERROR = 3 * DISC, DISC
"""Less than the true ones, so that both cut-offs are often wrong and so cannot go unnoticed."""


def exceeds(cells, side, depth, alpha, cuts=None):
    """Tell whether a position scores above alpha. Given `cuts`, prune, and count the cuts in it."""
    enemy = oracle.opponent(side)
    if not (legal := oracle.moves(cells, side)):
        if oracle.moves(cells, enemy):
            return not exceeds(cells, enemy, depth, -alpha - 1, cuts)
        return DISC * oracle.final_score(cells, side) > alpha
    lead = plain_evaluation(cells, side) - alpha
    if depth == 0:
        return lead > 0
    if cuts is not None and depth >= 2:
        if abs(lead) > EVALUATION_ERROR * SIXTEENTHS // 16 * (20 + depth) // 16:
            cuts["evaluation", lead > 0] += 1
            return lead > 0
        margin = PROBE_ERROR * SIXTEENTHS // 16 * 13 // 16
        bar = alpha + margin if lead > 0 else alpha - margin
        if depth == 3 and exceeds(cells, side, 1, bar) == (lead > 0):
            cuts["probe", lead > 0] += 1
            return lead > 0
    after = (oracle.play(cells, side, at) for at in legal)
    return any(not exceeds(each, enemy, depth - 1, -alpha - 1, cuts) for each in after)


@pytest.mark.slow
def test_a_null_window_search_prunes_just_where_probcut_says():
    network = weights.shipped().copy()
    network["deviations"] = EVALUATION_ERROR, PROBE_ERROR
    # One ply from the leaves only later moves are pruned, so the result would depend on the order.
    network["deviations"][0, :, 1] = 200 * DISC
    cuts, changed = Counter(), 0
    for seed, discs in product(range(24), (-5, -2, -1, 1, 2, 5)):
        board, depth = random_board(seed, 16 + seed), 4 if seed % 4 == 0 else 3
        (own, other), position = board.bitboards, board.position().split()
        engine = Engine(network)
        worker = engine.ready_worker(MEGABYTE)
        worker.midgame_selectivity = SELECTIVITY
        alpha = evaluate_position(worker, own, other) + discs * DISC
        moves = rules.advance(other, own, rules.PASS_SQUARE)[2]
        score = search(worker, own, other, moves, alpha, alpha + 1, depth, 0)
        assert (score > alpha) == exceeds(*position, depth, alpha, cuts), (seed, discs)
        changed += (score > alpha) != exceeds(*position, depth, alpha)
    assert len(cuts) == 4
    assert changed >= 5
