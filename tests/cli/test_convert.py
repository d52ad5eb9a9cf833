"""`outflank convert`, run as a user runs it."""

from outflank.othello import Board
from tests.trees import INPUTS


def test_through_a_pipe_and_a_file(outflank, tmp_path):
    out = tmp_path / "my gämes.ggf"
    first = outflank("convert", "-", "--to", "GGF", "-o", out, input='[Black "Zoë"]\n1. F5 D6\n')
    second = outflank("convert", out, "--to", "transcript")

    assert (first.returncode, first.stdout, first.stderr) == (0, "", "")
    assert "PB[Zoë]" in out.read_text(encoding="utf-8")
    assert second.stdout == "f5d6\n"
    assert second.stderr == "outflank: transcript cannot hold players' names\n"


def test_a_board_typed_in_place_may_start_with_a_dash(outflank):
    position = Board("f5").position()

    assert outflank("convert", position, "--to", "obf").stdout == f"{position};\n"


def test_a_corrupt_game_fails_with_no_output_unless_it_is_skipped(outflank):
    games = "f5d6\nf5d6a1\nf5f6\n"
    failed = outflank("convert", "-", "--to", "transcript", input=games)
    skipped = outflank("convert", "-", "--to", "transcript", "--skip-bad", input=games)

    assert (failed.returncode, failed.stdout) == (2, "")
    assert failed.stderr == (
        "outflank: standard input: game 2 (line 2): move 3: a1 outflanks nothing for Black\n"
    )
    assert (skipped.returncode, skipped.stdout) == (0, "f5d6\nf5f6\n")
    assert "skipped 1 of 3 games" in skipped.stderr


def test_a_stratego_file_converts_only_to_stratego_formats(outflank, tmp_path):
    red, blue = (
        "FB........3..........S9.....M.2........2",
        "2........2FB........3..........S9.....M.",
    )
    path = tmp_path / "game.txt"
    path.write_text(f"{red} {blue} a4-a5\n")

    assert outflank("convert", path, "--to", "setup").stdout == f"{red}\n{blue}\n"
    assert "holds Stratego, and sgf is for" in outflank("convert", path, "--to", "sgf").stderr


def test_stratego_as_pgn_from_one_sides_view(outflank, tmp_path):
    path = tmp_path / "game.pgn"
    whole = outflank("convert", "-", "--to", "pgn", input=(INPUTS / "barrage.gsn").read_text())
    path.write_text(whole.stdout)

    seen = outflank("convert", path, "--to", "pgn", "--view", "Red")
    onto_itself = outflank("convert", path, "--to", "pgn", "--view", "red", "-o", path)

    assert '[BlueSetup "FB' in whole.stdout
    assert (seen.stdout.count("b?"), "BlueSetup" in seen.stdout, seen.stderr) == (8, False, "")
    assert (onto_itself.returncode, path.read_text()) == (2, whole.stdout)
