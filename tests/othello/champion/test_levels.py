import random
from collections import Counter
from functools import partial

import numpy as np
import pytest

from outflank import othello
from outflank.core.search import Choice
from outflank.othello import Board, explorer, formats
from outflank.othello.champion.levels import HANDICAPS
from outflank.othello.champion.levels.move_model import MoveModel, shipped_model
from outflank.othello.formats import Record
from outflank.othello.training import imitation
from tests.othello.games import after, random_board


def test_a_level_opens_as_people_do_unless_its_book_is_off():
    def usual(spec):
        player, boards = othello.player(spec, seed=1), [Board() for _ in range(20)]
        for board in boards * 8:
            board.push(player.choose(board).move)
        assert len({it.position() for it in boards}) > 10
        return sum(explorer.tournament_play(it).total.games > 0 for it in boards)

    assert usual("champion:level=1") == 20
    assert usual("champion:level=1,book=false") < 10


def test_of_two_equal_errors_a_level_makes_the_natural_one_and_a_high_level_neither():
    board, rng = random_board(5, 30), random.Random(0)
    logits = shipped_model().logits(board)
    odd, *_, best, natural = sorted(logits, key=logits.get)
    ranked = [Choice(best, 0), Choice(odd, -6), Choice(natural, -6)]
    for level, expected in ((1, natural), (9, best)):
        assert {HANDICAPS[level].pick(board, ranked, rng).move for _ in range(50)} == {expected}


def test_the_model_sees_every_image_alike():
    board = random_board(3, 30)
    for move, logit in shipped_model().logits(board).items():
        for image in map(after(board, move).transformed, range(8)):
            turned = image.pop()
            assert shipped_model().logits(image)[turned] == pytest.approx(logit, abs=1e-4)


def test_the_model_foresees_the_moves_of_games_that_it_never_saw(data):
    games = list(formats.read(data / "othello/wthor/WTH_2022.wtb"))[:300]
    foreseen = Counter()
    for game in games:
        logits = shipped_model().logits(game.position(25))
        foreseen[max(logits, key=logits.get) == game.moves[25]] += 1
    assert foreseen[True] > 0.4 * len(games)


def test_fitting_learns_a_habit_and_writes_both_files(tmp_path):
    def flips(board, move):
        return after(board, move).discs[board.turn]

    games = []
    for seed in range(40):
        board = random_board(seed, 54)
        while board.legal_moves:
            board.push(max(board.legal_moves, key=partial(flips, board)))
        games.append(Record.of(board))
    assert len(list(imitation.imitate(games, tmp_path, 40, seed=1))) == 40
    model, hits = MoveModel.load(tmp_path / "move_model.npz"), []
    for board in (random_board(seed, 35) for seed in range(100, 150)):
        logits = model.logits(board)
        hits.append(
            flips(board, max(logits, key=logits.get)) == max(flips(board, it) for it in logits)
        )
    assert np.mean(hits) > 0.7
    assert (tmp_path / "statistics.npz").exists()
