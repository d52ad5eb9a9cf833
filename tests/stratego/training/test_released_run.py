"""Version 0.1's `--rounds 2 --games 1 --students 1 --seed 2`, stopped after its first round.

The expected figures are those that version 0.1 gives.
"""

from pathlib import Path

import numpy as np
import pytest

from outflank import Limit, stratego
from outflank.stratego import Game, Rank, Setup, Square
from outflank.stratego.engine.weights import Weights
from outflank.stratego.formations import MERITS
from outflank.stratego.training.run import StrategoRun
from tests.released import unpacked


@pytest.fixture
def folder(tmp_path):
    return unpacked(Path(__file__).with_name("run-0.1.tar.xz"), tmp_path)


def test_its_player_reads_and_plays_as_it_did(folder):
    red = Setup.parse("FB35723324 B5373BSM57 B6B265B824 6829644222")
    game = Game(red, Setup.parse("4B5BFB3352 BB33B32567 877S24845M 2269642622"))
    game.extend(["j4-j7", "a7-a6"])
    bot, view = stratego.player(f"trained:dir={folder},threads=1", seed=0), game.view(game.turn)
    odds = bot.read(view)[Square.parse("b10")]
    expected = {Rank.BOMB: 0.447, Rank.MINER: 0.1711, Rank.FLAG: 0.0724, Rank.SCOUT: 0.0185}
    assert {rank: odds[rank] for rank in expected} == pytest.approx(expected, abs=2e-4)
    assert str(bot.choose(view, Limit(depth=2)).move) == "b4-b5"


def test_what_it_learned_of_places_still_shapes_its_armies(folder):
    learned = np.random.default_rng(0).random((12, 4, 5), np.float32)  # one game taught it nothing
    np.savez(
        folder / "weights.npz", **dict(np.load(folder / "weights.npz"), places=learned.ravel())
    )
    merits = dict(zip(MERITS, Weights.load(folder / "weights.npz").classic_merits, strict=True))
    for rank, row, file in np.ndindex(learned.shape):
        assert merits[f"{Rank(rank)!s}.place[{row}, {file}]"] == learned[rank, row, file]


def test_it_resumes_with_its_weights_and_its_optimisers_state(folder):
    with np.load(folder / "student.npz") as old:
        direct = old["instinct"][: 272 * 16].reshape(272, 16)[:133]
        covariance = old["instinct spread"][: 272**2].reshape(272, 272)[:133, :133]
    run = StrategoRun(folder=folder, rounds=2, games=1, replicas=1, seed=2)
    assert [report.round for report in run.train()] == [2]
    with np.load(folder / "student.npz") as new:
        step = new["policy_network.direct"][:133] - direct
        added = new["policy_network.direct.covariance"][:133, :133] - 0.99 * covariance
    assert 0 < np.sqrt(np.mean(step**2)) < 0.01
    # One step keeps 99% of a covariance, and adds a matrix that has no negative eigenvalue.
    assert np.linalg.eigvalsh(added).min() > -1e-5 * covariance.max()
