import random

import pytest

from outflank.core.concurrency.workers import NEVER_STOP
from outflank.othello import BLACK, PASS, Board, rules
from tests.othello import oracle
from tests.othello.games import WIPEOUT

PERFT = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800]


@pytest.mark.parametrize(("depth", "leaves"), list(enumerate(PERFT, 1)))
def test_perft_matches_the_published_counts(depth, leaves):
    assert rules.perft(*Board().bitboards, depth, NEVER_STOP.address) == leaves


@pytest.mark.parametrize("seed", range(40))
def test_random_games_match_the_oracle(seed):
    rng, board, cells, side = random.Random(seed), Board(), oracle.START, "X"
    while oracle.moves(cells, "X") or oracle.moves(cells, "O"):
        legal = oracle.moves(cells, side)
        assert list(board.legal_moves) == ([oracle.name(at) for at in legal] or ["pass"])
        assert board.outcome() is None
        move = rng.choice(board.legal_moves)
        board.push(move)
        cells, side = (
            oracle.play(cells, side, move.square) if legal else cells,
            oracle.opponent(side),
        )
        assert board.position() == f"{cells} {side}"
    assert board.outcome().score == oracle.final_score(cells, "X")
    assert Board(board.transcript()).moves == board.moves


@pytest.mark.parametrize("seed", range(200))
def test_every_move_on_a_random_grid_flips_what_the_oracle_flips(seed):
    rng = random.Random(seed)
    cells = "".join(rng.choice("XO" if at in (27, 28, 35, 36) else "-XOOO") for at in range(64))
    board = Board(cells)
    assert [move.square for move in board.legal_moves if move != PASS] == oracle.moves(cells, "X")
    for square in oracle.moves(cells, "X"):
        board.push(oracle.name(square))
        assert board.position() == oracle.play(cells, "X", square) + " O"
        board.pop()


def test_empty_squares_go_to_the_winner():
    outcome = Board(WIPEOUT).outcome()
    assert (outcome.winner, outcome.score, outcome.discs) == (BLACK, 64, (13, 0))
    assert str(outcome) == "Black wins 64–0"


def test_the_eight_symmetries_share_one_canonical_form():
    images = [Board("f5d6c3d3c4").transformed(symmetry) for symmetry in range(8)]
    assert {image.moves[0] for image in images} == {"f5", "c5", "f4", "c4", "e6", "e3", "d6", "d3"}
    assert len({rules.canonical(*image.bitboards)[:2] for image in images}) == 1
