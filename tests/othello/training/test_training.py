import json
import shutil

import numpy as np
import pytest

from outflank import BadInput, Limit, othello
from outflank.othello import Board, rules
from outflank.othello.champion import weights
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.training import fitting
from outflank.othello.training.calibration import calibrate
from outflank.othello.training.run import OthelloRun
from outflank.othello.training.selfplay import Labelling, Sample, play_batch
from outflank.othello.training.starts import draw_starts, read_starts
from outflank.othello.training.validation import evaluation_error
from tests.othello import oracle
from tests.othello.champion.plain import plain_evaluation
from tests.othello.games import random_board

pytestmark = pytest.mark.slow

TINY = "--rounds", 2, "--games", 2000, "--book", 2, "--seed", 5, "--json"


def tiny_run(folder, **changes):
    return OthelloRun(
        folder=folder, **{"rounds": 2, "games": 2000, "book_size": 2, "seed": 5} | changes
    )


@pytest.fixture(scope="module")
def trained(outflank, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    result = outflank("train", "othello", "--out", folder, "--jobs", 2, *TINY)
    assert result.returncode == 0, result.stderr
    return folder, [json.loads(line) for line in result.stdout.splitlines()]


def test_a_tiny_run_learns_and_its_player_plays(trained):
    folder, reports = trained
    assert [report["round"] for report in reports] == [1, 2]
    assert reports[0]["score"] > 0.6
    assert reports[0]["kept"]
    assert reports[0]["held_out_error"] > reports[0]["error"]
    player = othello.player(f"trained:dir={folder}")
    for board in (Board(), random_board(1, 30)):
        assert player.choose(board, Limit(depth=4)).move in board.legal_moves


def test_an_interrupted_run_on_other_jobs_ends_the_same(trained, tmp_path):
    def interrupt(doing, done, total):
        if doing == "Round 2: fitting":
            raise KeyboardInterrupt

    run = tiny_run(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        list(run.train(interrupt))
    assert len(list(run.train())) == 2
    assert run.network(2).tobytes() == weights.load(trained[0] / "network.npz").tobytes()


def test_a_folder_with_another_run_is_left_alone(trained, tmp_path):
    shutil.copy(trained[0] / "run.txt", tmp_path)
    with pytest.raises(BadInput, match="other settings, '--seed 5 --games 2000"):
        next(tiny_run(tmp_path, seed=6).train())


def test_late_labels_are_the_results_of_perfect_play():
    samples = play_batch(weights.shipped(), Labelling(2, 10, 0.7), draw_starts([], 8, 1), 1)
    late = samples[np.bitwise_count(samples["own"] | samples["other"]) >= 58]
    assert len(late) > 30
    for own, other, label, _ in late.tolist():
        assert label == DISC * oracle.solve(*Board.from_discs(own, other).position().split())


def test_a_network_comes_back_whole_from_its_model():
    network = fitting.quantise(fitting.dequantise(weights.shipped()))
    network["deviations"] = weights.shipped()["deviations"]
    assert network == weights.shipped()


def test_the_error_is_the_root_mean_square_in_discs():
    samples = Sample.array(2)
    for sample, seed, discs in zip(samples, (1, 2), (1, -7), strict=True):
        board = random_board(seed, 30)
        sample.own, sample.other = board.bitboards
        sample.label = plain_evaluation(*board.position().split()) + discs * DISC
    assert evaluation_error(weights.shipped(), samples) == pytest.approx(5)


def test_a_round_that_loses_is_not_kept(tmp_path, monkeypatch):
    def spoil(model, *_):
        model["outputs"] *= -1
        yield 0.0

    monkeypatch.setattr(fitting, "fit", spoil)
    (report,) = tiny_run(tmp_path, rounds=1, games=4, book_size=1, origin=weights.SHIPPED).train()
    assert (report.score, report.kept) == (0, False)
    assert weights.load(tmp_path / "network.npz") == weights.shipped()


def test_a_run_goes_on_from_the_shipped_network_and_from_real_games(outflank, tmp_path):
    (games := tmp_path / "games.txt").write_text(random_board(1, 20).transcript())
    options = "--out", tmp_path / "run", "--rounds", 1, "--games", 40, "--book", 1, "--jobs", 1
    command = "train", "othello", *options, "--from", "shipped", "--starts", games, "--json"
    result = outflank(*command, "--depth", 2, "--solve-from", 14)
    assert json.loads(result.stdout)["held_out_error"] < 10

    fitted, held_out = (
        np.load(tmp_path / f"run/round-01-{it}.npy") for it in ("games-0", "held-out")
    )
    positions = set(fitted[["own", "other"]].tolist())
    assert len(positions & set(map(tuple, read_starts([games]).tolist()))) > 10
    assert not positions >= set(held_out[["own", "other"]].tolist())
    player = othello.player("champion:threads=1")
    for own, other, label, _ in fitted[np.bitwise_count(fitted["own"] | fitted["other"]) == 50]:
        board = Board.from_discs(int(own), int(other))
        assert label == DISC * player.choose(board, Limit(depth=60)).score

    games.write_text(random_board(2, 20).transcript())
    assert "other settings" in outflank(*command, "--depth", 2, "--solve-from", 14).stderr


def test_starts_are_the_different_midgame_positions_of_the_games(tmp_path):
    games = [random_board(seed, 5) for seed in range(20)]
    games.append(Board("f5f6d3g5h5h4f7h6"))  # after which Black must pass
    while games[-1].empties > 40:
        games[-1].push(games[-1].legal_moves[0])
    (path := tmp_path / "games.txt").write_text("\n".join(it.transcript() for it in games * 2))
    boards = [game.at(ply) for game in games for ply in range(len(game.moves) + 1)]
    expected = {
        rules.canonical(*board.bitboards)[:2]
        for board in boards
        if 24 <= board.empties <= 50 and othello.PASS not in board.legal_moves
    }
    assert sorted(map(tuple, read_starts([path]).tolist())) == sorted(expected)


def test_bad_settings_are_refused_before_anything_is_written(tmp_path):
    (short := tmp_path / "short.txt").write_text("f5d6")
    for changes, message in [
        ({"starts": [short]}, "short.txt has no position with 24 to 50 empty squares"),
        ({"origin": short}, "short.txt does not hold the champion's weights"),
        ({"depth": 9}, "--solve-from must be at least --depth"),
    ]:
        with pytest.raises(BadInput, match=message):
            next(tiny_run(tmp_path / "run", **changes).train())
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("label", [0, 40 * DISC], ids=["close games", "only lopsided games"])
def test_calibration_predicts_the_errors_on_other_positions(label):
    network, samples = weights.shipped().copy(), Sample.array(80)
    for seed, sample in enumerate(samples):
        sample.own, sample.other = random_board(seed, 20 + seed // 4).bitboards
    samples["label"], network["deviations"] = label, 0
    calibrate(network, samples)

    errors = []
    for seed in range(100, 200):
        engine, (own, other) = Engine(network), random_board(seed, 30).bitboards
        worker = engine.ready_worker(MEGABYTE)
        worker.midgame_selectivity = EXACT
        static, probe, deep = (aspiration_search(worker, own, other, it, 0) for it in (0, 2, 6))
        errors.append((deep - static, deep - probe))
    measured = np.sqrt(np.mean(np.square(errors), axis=0))
    assert network["deviations"][0, 30, 6] == pytest.approx(measured, rel=0.2)
