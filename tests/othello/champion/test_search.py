import pytest

from outflank import Limit, othello
from outflank.othello import Board
from outflank.othello.champion import weights
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from tests.othello.champion.plain import plain_negamax
from tests.othello.games import random_board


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
