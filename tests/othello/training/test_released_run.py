"""Version 0.1's `--rounds 1 --games 4 --book 1 --seed 5`. The figures are that version's own."""

from pathlib import Path

import pytest

from outflank import Limit, othello
from outflank.othello.training.run import OthelloRun
from tests.released import unpacked


@pytest.fixture
def folder(tmp_path):
    return unpacked(Path(__file__).with_name("run-0.1.tar.xz"), tmp_path)


def scores(folder):
    player = othello.player(f"trained:dir={folder},threads=1")
    return {it.move: it.score for it in player.rank(othello.Board("f5d6c3"), Limit(depth=2))}


def test_its_player_and_its_book_score_as_they_did(folder):
    assert scores(folder) == {"f3": -5.05, "d3": -5.32, "f4": -5.69, "g5": -6.03}
    assert othello.player(f"trained:dir={folder}").choose(othello.Board()).score == -0.28


def test_it_goes_on_to_the_network_that_it_would_have(folder):
    reports = OthelloRun(folder=folder, rounds=2, games=4, book_size=1, seed=5).train()
    assert [report.positions for report in reports] == [53, 108]
    expected = {"f3": 2.47, "d3": 1.48, "f4": 1.44, "g5": -0.32}
    assert scores(folder) == pytest.approx(expected, abs=0.5)
    assert [path.name for path in folder.glob("*model*")] == ["round-02-model.npz"]
