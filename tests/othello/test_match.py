from itertools import islice

import pytest

from outflank import BadInput, Limit, arena, othello
from outflank.othello import openings
from outflank.othello.match import Conditions

WHITE_MUST_PASS = othello.Board("f5f6d3g5h5h4f7h6").position().translate(str.maketrans("XO", "OX"))


def starts(file):
    return sorted(start.opening for start in Conditions(openings=file).starts(0, []))


def test_our_openings_are_distinct_under_every_symmetry():
    boards = [othello.Board(line) for line in openings.balanced_openings()]
    assert {len(board.moves) for board in boards} == {openings.PLIES}
    images = {min(board.transformed(way).position() for way in range(8)) for board in boards}
    assert len(images) == openings.COUNT


def test_found_openings_are_even_to_their_judge():
    judge = othello.player("alphabeta")
    for board in islice(openings.find_openings(judge, {1: 30, 3: 4}, seed=1), 10):
        assert abs(judge.choose(board, Limit(depth=3)).score) <= 4


def test_a_seed_picks_one_opening():
    assert openings.random_opening(1) == openings.random_opening(1) != openings.random_opening(2)


def test_a_file_gives_its_positions_and_the_first_moves_of_its_finished_games(tmp_path):
    (file := tmp_path / "lines.txt").write_text(
        "\ufeffF5 D6\r\nf5d6\r\nf5d6c5f6e7f4g5e6e3\r\n", "utf-8"
    )
    assert starts(file) == ["f5d6", "f5d6c5f6e7f4g5e6"]


def test_a_file_of_finished_positions_is_refused(tmp_path):
    (file := tmp_path / "full.txt").write_text("X" * 64 + " O")
    with pytest.raises(BadInput, match="no position in it has a move"):
        starts(file)


def test_a_game_may_begin_with_a_forced_pass(tmp_path):
    (file := tmp_path / "pass.obf").write_text(f"{WHITE_MUST_PASS};")
    for game in arena.Contest("othello", ["greedy", "random"], games=2, openings=file).run().games:
        board = othello.Board(game.record)
        assert (board.moves[0], str(board.outcome())) == ("pass", game.reason)


def test_all_of_xot_is_read(data):
    assert len(starts(data / "othello/xot/xot-large.txt")) == 10_784


def test_our_openings_are_even_to_the_champion():
    judge = othello.player("champion:threads=1,book=false")
    sample = map(othello.Board, openings.balanced_openings()[::128])
    leads = [abs(judge.choose(board, Limit(depth=8)).score) for board in sample]
    assert sum(leads) / len(leads) < 3  # random openings average about 5
