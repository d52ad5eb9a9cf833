from itertools import islice

from outflank import Limit, othello
from outflank.othello import openings
from outflank.othello.openings import balanced


def test_our_openings_are_distinct_under_every_symmetry():
    boards = [othello.Board(line) for line in openings.balanced_openings()]
    assert {len(board.moves) for board in boards} == {balanced.PLIES}
    images = {min(board.transformed(way).position() for way in range(8)) for board in boards}
    assert len(images) == balanced.COUNT


def test_found_openings_are_even_to_their_judge():
    judge = othello.player("alphabeta")
    for board in islice(balanced.find_openings(judge, {1: 30, 3: 4}, seed=1), 10):
        assert abs(judge.choose(board, Limit(depth=3)).score) <= 4


def test_a_seed_picks_one_opening():
    assert openings.random_opening(1) == openings.random_opening(1) != openings.random_opening(2)


def test_our_openings_are_even_to_the_champion():
    judge = othello.player("champion:threads=1,book=false")
    sample = map(othello.Board, openings.balanced_openings()[::128])
    leads = [abs(judge.choose(board, Limit(depth=8)).score) for board in sample]
    assert sum(leads) / len(leads) < 3  # random openings average about 5
