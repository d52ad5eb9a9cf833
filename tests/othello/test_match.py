import pytest

from outflank import BadInput, arena, othello
from outflank.othello.match import Conditions
from tests.othello.games import BLACK_MUST_PASS

WHITE_MUST_PASS = othello.Board(BLACK_MUST_PASS).position().translate(str.maketrans("XO", "OX"))


def starts(file):
    return sorted(start.opening for start in Conditions(openings=file).starts(0, []))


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
