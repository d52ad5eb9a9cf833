import numpy as np
import pytest

from outflank import Limit, othello
from outflank.othello import Board
from outflank.othello.champion import weights
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval import network, patterns
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.notation import Move
from tests.othello import oracle
from tests.othello.games import random_board


def plain_evaluation(cells, side):
    """The network as its documentation describes it, on a grid that is really turned."""
    net = weights.shipped()[0]
    grid = np.array([(cell == side) - (cell == oracle.opponent(side)) for cell in cells])
    empties, sides = cells.count("-"), []
    for turn in range(4):
        turned = np.rot90(grid.reshape(8, 8), turn).ravel()
        rows = [
            start + sum(turned[Move(name).square] * 3**at for at, name in enumerate(shape.split()))
            for start, shape in zip(patterns.EMPTY_ROWS, patterns.SHAPES, strict=True)
        ]
        sides.append(net["rows"][rows].sum(axis=0))
    mobility = min(len(oracle.moves(cells, side)), network.MOBILITIES - 1)
    whole = sum(sides) + net["mobility"][mobility] + net["biases"][empties, 1]
    active = sum(np.maximum(each + net["biases"][empties, 0], 0) for each in sides)
    weighed = (
        active @ net["outputs"][empties, 0] + np.maximum(whole, 0) @ net["outputs"][empties, 1]
    )
    score = (weighed >> network.OUTPUT_SHIFT) + net["tempo"][empties]
    return int(np.clip(score, 1 - network.MAX_SCORE, network.MAX_SCORE - 1))


def plain_negamax(cells, side, depth):
    enemy = oracle.opponent(side)
    if not (legal := oracle.moves(cells, side)):
        if oracle.moves(cells, enemy):
            return -plain_negamax(cells, enemy, depth)
        return network.DISC * oracle.final_score(cells, side)
    if depth == 0:
        return plain_evaluation(cells, side)
    return max(-plain_negamax(oracle.play(cells, side, at), enemy, depth - 1) for at in legal)


@pytest.mark.parametrize("seed", range(24))
def test_without_pruning_the_search_is_negamax_over_the_network(seed):
    depth = seed % 4
    board = random_board(seed, 4 + seed if depth == 3 else 6 + 2 * seed)
    engine = Engine(weights.shipped())
    worker = engine.ready_worker(MEGABYTE)
    worker.midgame_selectivity = EXACT
    expected = plain_negamax(*board.position().split(), depth)
    assert aspiration_search(worker, *board.bitboards, depth, 0) == expected


@pytest.mark.parametrize("depth", [4, 8, 14])
def test_a_forced_wipeout_is_avoided_and_found(depth):
    board, limit = Board("f5d6c6f4f3c5c7g4h3e6c4e3f6d3d2h4h5"), Limit(depth=depth)
    player = othello.player("champion:threads=1")
    assert {each.move: each.score for each in player.rank(board, limit)}["f2"] == -64
    board.push("f2")
    assert player.choose(board, limit).score == 64
