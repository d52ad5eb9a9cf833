"""What `out` may and may not do to a folder."""

import json

import pytest

from outflank import BadInput, arena
from outflank.othello import formats


def match(folder, game="othello", **options):
    return arena.match(game, "random", "random", out=folder, **options)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("othello", "games.pgn"),
        ("othello", "summary.json"),
        ("othello", "ratings.svg"),
        ("stratego", "games.xml"),
    ],
)
def test_someone_elses_file_is_not_overwritten(game, name, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BadInput, match=f"{name} would be overwritten"):
        match(tmp_path, game)
    assert contents(tmp_path) == {name: b"mine"}


def test_a_file_that_turns_up_during_a_run_is_not_overwritten(tmp_path):
    games = arena.Contest("othello", ["random", "random"], games=2, out=tmp_path).play()
    first = next(games)
    (mine := tmp_path / "games.pgn").write_text("mine")
    with pytest.raises(BadInput, match="would be overwritten"):
        list(games)
    assert mine.rename(tmp_path / "mine.pgn").read_text() == "mine"
    match(tmp_path, games=2)
    assert next(iter(formats.read(mine))).transcript() == first.record


def test_a_report_that_was_edited_is_not_overwritten(tmp_path):
    match(tmp_path, games=2)
    with (tmp_path / "games.pgn").open("a") as file:
        file.write("{my notes}")
    before = contents(tmp_path)
    with pytest.raises(BadInput, match=r"games\.pgn would be overwritten"):
        match(tmp_path, games=4)
    assert contents(tmp_path) == before


def test_a_rerun_never_shrinks_the_reports(tmp_path, outflank):
    match(tmp_path, games=30)
    before = contents(tmp_path)
    assert match(tmp_path, games=4).games == 4
    assert match(tmp_path, games=30, sprt=(-2000, -1000)).games < 30
    assert contents(tmp_path) == before

    run = outflank("match", "othello", "random", "random", "--out", tmp_path, "--json")
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert json.loads(run.stdout.splitlines()[-1])["games"] == summary["games"] == 30


def test_one_run_has_a_folder_at_a_time(tmp_path, outflank):
    games = arena.Contest("othello", ["random", "random"], games=4, out=tmp_path).play()
    next(games)
    with pytest.raises(BadInput, match="another run is using"):
        match(tmp_path)
    run = outflank("match", "othello", "random", "random", "--out", tmp_path)
    assert (run.returncode, "another run is using" in run.stderr) == (2, True)
    games.close()
    assert match(tmp_path, games=4).games == 4


def test_runs_that_were_set_up_together_do_not_mix(tmp_path):
    first, second = (
        arena.Contest("othello", [spec, "random"], games=2, seed=1, out=tmp_path)
        for spec in ("greedy", "minimax")
    )
    first.run()
    with pytest.raises(BadInput, match="different players"):
        second.run()
