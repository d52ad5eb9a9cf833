import random
from collections import Counter

import numpy as np
import pytest

from outflank import BadInput, Control, Limit, othello
from outflank.native.kernels import kernel
from outflank.native.types import U64
from outflank.othello import PASS, Board, rules
from outflank.othello.champion import network, patterns, weights
from outflank.othello.champion.anchored import anchored
from outflank.othello.champion.book import Book, key_after, shipped_book
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.levels import FULL_STRENGTH
from outflank.othello.champion.search import aspirate
from outflank.othello.champion.selectivity import EXACT
from outflank.othello.evaluation.stable import stable_discs
from outflank.othello.notation import Move
from tests.othello import oracle

BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"


def plain_evaluation(cells, side):
    """The network as its documentation describes it, on a grid that is really turned."""
    net = weights.shipped()[0]
    grid = np.array([(cell == side) - (cell == oracle.opponent(side)) for cell in cells])
    empties, sides = cells.count("-"), []
    for turn in range(4):
        turned = np.rot90(grid.reshape(8, 8), turn).ravel()
        rows = [
            start + sum(turned[Move(name).square] * 3**at for at, name in enumerate(shape.split()))
            for start, shape in zip(patterns.EMPTY_ROWS, patterns._SHAPES, strict=True)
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
    board = oracle.random_board(seed, 4 + seed if depth == 3 else 6 + 2 * seed)
    engine = Engine(weights.shipped())
    worker = engine.ready_worker(MEGABYTE)
    worker.midgame_level = EXACT
    expected = plain_negamax(*board.position().split(), depth)
    assert aspirate(worker, *board.bitboards, depth, 0) == expected


@kernel
def call_anchored(discs: U64, empty: U64) -> U64:
    return anchored(discs, empty)


def test_the_solver_calls_stable_only_what_the_thorough_test_does():
    found = 0
    for seed in range(300):
        own, other = oracle.random_board(seed, seed % 20).bitboards
        hasty = call_anchored(own, ~(own | other) % 2**64)
        assert hasty & ~(stable_discs(own, other) & own) == 0
        found += hasty.bit_count()
    assert found > 2000


@pytest.mark.parametrize("limit", [Limit(depth=8), Limit(nodes=20_000), Limit(nodes=1)])
def test_a_new_player_repeats_its_game(limit):
    def game():
        board, player = Board(), othello.player("champion:threads=1", seed=4)
        while board.legal_moves:
            choice = player.choose(board, limit)
            board.copy().extend(choice.pv)
            board.push(choice.move)
        return board.moves

    assert game() == game()


def test_each_depth_is_reported_and_every_move_ranked():
    board, reports = oracle.random_board(2, 40), []
    player = othello.player("champion:book=false")
    choice = player.choose(board, Limit(depth=6), Control(reports.append))
    assert [each.depth for each in reports] == [1, 2, 3, 4, 5, 6]
    assert (choice.move, choice.depth, choice.exact) == (reports[-1].move, 6, False)
    ranked = player.rank(board, Limit(depth=4))
    assert sorted(each.move for each in ranked) == sorted(board.legal_moves)
    assert [each.score for each in ranked] == sorted((each.score for each in ranked), reverse=True)


@pytest.mark.parametrize("level", [1, FULL_STRENGTH])
def test_a_forced_pass_has_the_opposite_score_of_what_follows(level):
    board, spec = Board(BLACK_MUST_PASS), f"champion:level={level},threads=1"
    before = othello.player(spec).choose(board, Limit(depth=1))
    board.push(PASS)
    after = othello.player(spec).rank(board, Limit(depth=1))[0]
    assert (before.pv, before.score) == ((PASS, *after.pv), -after.score)


@pytest.mark.parametrize("depth", [4, 8, 14])
def test_a_forced_wipeout_is_avoided_and_found(depth):
    board, limit = Board("f5d6c6f4f3c5c7g4h3e6c4e3f6d3d2h4h5"), Limit(depth=depth)
    player = othello.player("champion:threads=1")
    assert {each.move: each.score for each in player.rank(board, limit)}["f2"] == -64
    board.push("f2")
    assert player.choose(board, limit).score == 64


def test_a_finished_game_is_refused():
    with pytest.raises(BadInput, match="the game is over"):
        othello.player("champion").choose(Board("f5d6c5f6e7f4g5e6e3"))


def test_the_champion_beats_alpha_beta_with_both_colours():
    for side in (0, 1):
        board = Board("f5d6c3d3c4")
        players = othello.player("champion:threads=1,book=false"), othello.player("alphabeta")
        while board.legal_moves:
            board.push(players[board.turn != side].choose(board, Limit(depth=5)).move)
        assert board.outcome().winner == side


def test_a_weak_level_errs_but_prefers_better_moves():
    board = oracle.random_board(5, 30)
    player = othello.player("champion:level=2", seed=1)
    ranked = [each.move for each in player.rank(board)]
    played = Counter(player.choose(board).move for _ in range(200))
    assert len(played) > 1
    assert played[ranked[0]] > 3 * played[ranked[-1]]


def test_the_book_merges_symmetries_and_varies():
    book, rng = shipped_book(), random.Random(0)
    assert {book.pick(Board(), rng).move for _ in range(60)} == set(Board().legal_moves)
    images = [Board("f5d6").transformed(symmetry) for symmetry in range(8)]
    assert len({max(book.pick(image, rng).score for _ in range(60)) for image in images}) == 1
    assert book.pick(oracle.random_board(1, 30), rng) is None


def test_a_book_survives_its_file_and_holds_passes(tmp_path):
    board = Board(BLACK_MUST_PASS)
    book = Book({rules.canonical(*board.bitboards)[:2]: {key_after(*board.bitboards, 64): -3.5}})
    book.save(tmp_path / "book.npz")
    choice = Book.load(tmp_path / "book.npz").pick(board, random.Random())
    assert (choice.move, choice.score) == (PASS, -3.5)


def test_a_file_that_holds_no_weights_is_refused(tmp_path):
    (tmp_path / "network.npz").write_text("not weights")
    with pytest.raises(BadInput, match="does not hold the champion's weights"):
        othello.player(f"trained:dir={tmp_path},book=false").choose(Board())
