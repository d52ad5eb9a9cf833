"""Version 0.1's `--rounds 1 --games 4 --book 1 --seed 5`. The figures are that version's own."""

from pathlib import Path

import numpy as np
import pytest

from outflank import Limit, othello
from outflank.othello.champion.eval.network import DISC
from outflank.othello.training import fitting
from outflank.othello.training.run import OthelloRun
from outflank.othello.training.selfplay import Sample
from outflank.othello.training.validation import evaluation_error
from tests.released import unpacked


@pytest.fixture
def folder(tmp_path):
    return unpacked(Path(__file__).with_name("run-0.1.tar.xz"), tmp_path)


def scores(folder):
    player = othello.player(f"trained:dir={folder},threads=1")
    return {it.move: it.score for it in player.rank(othello.Board("f5d6c3"), Limit(depth=2))}


def test_its_player_and_its_book_score_as_they_did(folder):
    expected = {"f3": -5.05, "d3": -5.32, "f4": -5.69, "g5": -6.03}
    assert scores(folder) == pytest.approx(expected, abs=0.5)
    assert othello.player(f"trained:dir={folder}").choose(othello.Board()).score == -0.28


@pytest.mark.slow
def test_it_goes_on_from_its_model_and_its_games(folder):
    run = OthelloRun(folder=folder, rounds=2, games=4, book_size=1, seed=5)
    games = np.load(folder / "round-01-games-0.npy").astype(Sample.dtype)
    untrained = games["label"].std() / DISC
    assert evaluation_error(fitting.quantise(run._model(1)), games) < untrained / 3
    first, second = run.train()
    assert (first.positions, second.round) == (53, 2)
    assert [path.name for path in folder.glob("*model*")] == ["round-02-model.npz"]
