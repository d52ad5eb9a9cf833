import json
import shutil

import numpy as np
import pytest

from outflank import BadInput, Limit, othello
from outflank.native.random import new_generator
from outflank.othello import Board, rules
from outflank.othello.champion import weights
from outflank.othello.champion.book import Book, key_after
from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC
from outflank.othello.champion.search.probcut import EXACT
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.training.book_building import back_up
from outflank.othello.training.calibration import calibrate
from outflank.othello.training.run import OthelloRun
from outflank.othello.training.selfplay import MOST_SAMPLES_A_GAME, Sample, play_games
from tests.othello import oracle
from tests.othello.games import random_board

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
    engine, samples = Engine(weights.shipped()), Sample.array(8 * MOST_SAMPLES_A_GAME)
    count = play_games(engine.ready_worker(MEGABYTE), new_generator(1), 8, 2, 10, 0.7, samples)
    late = samples[:count][np.bitwise_count((samples["own"] | samples["other"])[:count]) >= 58]
    assert len(late) > 30
    for own, other, label, _ in late.tolist():
        assert label == DISC * oracle.solve(*Board.from_discs(own, other).position().split())


def test_book_scores_are_backed_up_through_a_pass():
    board, keys = Board("f5f6d3g5h5h4f7"), []
    for move in ("h6", "pass", "c5"):
        keys.append(rules.canonical(*board.bitboards)[:2])
        leaf = key_after(*board.bitboards, othello.Move(move).square)
        board.push(move)
    book = Book({keys[1]: {keys[2]: 0.0}, keys[0]: {keys[1]: 0.0}, keys[2]: {leaf: 7.0}})
    back_up(book)
    assert (book[keys[1]][keys[2]], book[keys[0]][keys[1]]) == (-7.0, 7.0)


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
