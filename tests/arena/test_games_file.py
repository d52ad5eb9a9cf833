"""The games file of a match gives each game its opening and its true ending."""

from outflank import arena
from outflank.core.record import Reason, Result
from outflank.othello import formats as othello_formats
from outflank.stratego import formats as stratego_formats


class Cheat:
    def choose(self, board, limit):
        return "a1" if len(board.moves) > 10 else board.legal_moves[0]


def test_a_forfeit_has_no_score_and_the_opening_is_given(tmp_path):
    arena.match("othello", Cheat, "random", games=2, seed=1, out=tmp_path)

    games = list(othello_formats.read(tmp_path / "games.pgn"))

    assert [it.result for it in games] == [Result(1, Reason.FORFEIT), Result(0, Reason.FORFEIT)]
    assert [it.given for it in games] == [8, 8]
    assert "Black played an illegal move" in games[0].tags["Termination"]


def test_a_draw_by_length_is_not_an_agreement(tmp_path):
    arena.match("stratego", "random", "random", games=2, seed=1, max_moves=6, jobs=1, out=tmp_path)

    games = stratego_formats.read(tmp_path / "games.xml")

    assert [it.result for it in games] == [Result(None, Reason.TOO_LONG)] * 2
