import json

from outflank import Limit, othello
from outflank.othello import Board

BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"
FINISHED = "f5d6c5f6e7f4g5e6e3"
KEYS = {"move", "score", "win", "exact", "depth", "nodes", "seconds", "pv"}


def lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_perft(outflank):
    (line,) = lines(outflank("othello", "perft", 9, "--json"))
    assert (line["depth"], line["leaves"]) == (9, 3_005_288)
    assert outflank("othello", "perft", 99).returncode == 2


def test_analyse_takes_games_passes_and_finished_games_from_standard_input(outflank):
    games = "\r\n".join(["F5 D6", BLACK_MUST_PASS, FINISHED])
    options = "--player", "alphabeta", "--depth", 4, "--json"
    first, passing, over = lines(outflank("othello", "analyse", "-", *options, input=games))
    expected = othello.player("alphabeta").choose(Board("f5d6"), Limit(depth=4))
    assert (first["move"], first["score"], first["depth"]) == (expected.move, expected.score, 4)
    assert passing["move"] == "pass"
    assert (over["move"], over["score"], over["exact"]) == (None, -64, True)
    assert set(first) == set(over) == KEYS


def test_compare_takes_a_board_that_starts_with_a_dash(outflank):
    rows = lines(outflank("othello", "compare", Board("f5").position(), "--depth", 3, "--json"))
    assert [row["player"] for row in rows] == ["minimax", "alphabeta", "mcts", "greedy", "champion"]
    assert all(set(row) >= KEYS for row in rows)
    assert "Alpha-beta" in outflank("othello", "compare", BLACK_MUST_PASS, "--depth", 2).stdout


def test_metrics(outflank):
    (line,) = lines(outflank("othello", "metrics", BLACK_MUST_PASS, "--json"))
    assert (line["metrics"]["mobility"], line["metrics"]["forfeit"], line["stable"]) == (-2, -1, [])
    corner = "XX" + Board().position()[2:]
    assert "Black's stable discs: a1 b1" in outflank("othello", "metrics", corner).stdout


def test_a_position_that_cannot_be_played_names_the_cause(outflank):
    for command, text, cause in [
        ("metrics", "-" * 64 + " X", "centre"),
        ("compare", Board().position()[2:], "64 cells"),
        ("analyse", "f5f5", "f5 is already taken"),
    ]:
        options = ["--player", "greedy"] if command == "analyse" else []
        result = outflank("othello", command, text, *options)
        assert (result.returncode, result.stdout) == (2, "")
        assert cause in result.stderr
        assert len(result.stderr.splitlines()) == 1
