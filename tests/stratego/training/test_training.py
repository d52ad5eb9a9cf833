import json
from dataclasses import replace

import numpy as np
import pytest

from outflank import Limit, stratego
from outflank.core.errors import BadInput
from outflank.stratego import RED, Game, Setup, formations
from outflank.stratego.engine.reasoning import no_evidence
from outflank.stratego.engine.weights import Weights, shipped
from outflank.stratego.training.league import armies_to_fit, is_held_out
from outflank.stratego.training.log_loss import log_loss, predictions
from outflank.stratego.training.run import Course, Run
from outflank.stratego.training.student import Lesson, Student, study
from tests.processes import dask_cluster

TINY = Course(rounds=2, games=3, students=2, seed=3)


def weights_in(folder):
    return np.concatenate(list(vars(Weights.load(folder / "weights.npz")).values()))


@pytest.fixture(scope="module")
def trained(outflank, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    options = ["--rounds=2", "--games=3", "--seed=3", "--jobs=2", "--json"]
    done = outflank("train", "stratego", "--out", folder, *options)
    assert done.returncode == 0, done.stderr
    return folder, [json.loads(line) for line in done.stdout.splitlines()]


def test_a_tiny_run_reports_its_rounds_and_its_player_plays(trained):
    folder, reports = trained
    assert [(report["round"], report["games"]) for report in reports] == [(1, 6), (2, 6)]
    bot = stratego.player(f"trained:dir={folder}")
    game = Game(bot.setup(RED), Setup.generate(1))
    assert bot.choose(game.view(RED), Limit(depth=2)).move in game.legal_moves
    assert not np.array_equal(bot.weights.instinct, shipped().instinct)


def test_an_interrupted_run_on_other_jobs_ends_the_same(trained, tmp_path):
    assert next(Run(TINY, tmp_path).rounds()).round == 1
    assert [report.round for report in Run(TINY, tmp_path).rounds()] == [2]
    assert np.array_equal(weights_in(tmp_path), weights_in(trained[0]))


def test_a_run_on_a_cluster_ends_the_same(trained, tmp_path):
    with dask_cluster(tmp_path) as (address, _):
        list(Run(TINY, tmp_path / "run", scheduler=address).rounds())
    assert np.array_equal(weights_in(tmp_path / "run"), weights_in(trained[0]))


@pytest.mark.parametrize(
    "other", [{"course": replace(TINY, seed=4)}, {"human": [Setup.generate(1)]}]
)
def test_a_folder_with_another_run_is_left_alone(trained, other):
    with pytest.raises(BadInput, match="other settings"):
        next(replace(Run(TINY, trained[0]), **other).rounds())


def test_a_lesson_teaches_the_belief_the_armies_that_it_meets(monkeypatch):
    monkeypatch.setattr("outflank.stratego.training.student.GAMES_A_STEP", 3)
    habitual = Setup.generate(1)
    before, schools = Student.new(seed=0), Weights.untrained().schools
    after, _ = study(Lesson(before, schools, [habitual], games=48, progress=0, seed=(0,)))
    sample = [(Game(habitual, habitual), RED)]
    minds = (it.weights(schools).mind() for it in (before, after))
    untaught, taught = (log_loss(*predictions(sample, mind)) for mind in minds)
    assert taught < 0.95 * untaught


def test_counting_alone_scores_the_entropy_of_an_army():
    game = Game(Setup.generate(1), Setup.generate(2))
    counts = np.array(game.red.counts) / 40
    counting = log_loss(*predictions([(game, RED)], shipped().mind(no_evidence())))
    assert counting == pytest.approx(-(counts * np.log(counts)).sum(), rel=1e-5)


def test_the_shipped_plans_beat_the_ones_that_training_starts_from():
    wins = 0
    for seed in range(12):
        bots = [stratego.player("master:threads=1", seed=seed) for _ in range(2)]
        bots[1 - seed % 2].weights = replace(shipped(), instinct=Weights.untrained().instinct)
        game = Game(Setup.generate(seed), Setup.generate(100 + seed))
        while not game.outcome():
            game.push(bots[game.turn].choose(game.view(game.turn), Limit(depth=2)).move)
        wins += game.outcome().winner == seed % 2
    assert wins >= 8


def test_no_held_out_army_is_fitted_nor_its_mirror_image():
    setups = [Setup.generate(seed) for seed in range(40)]
    fitted = armies_to_fit([*setups, *setups, Setup.generate(0, "duel")])
    assert 28 < len(fitted) < 40
    assert not any(is_held_out(setup.mirrored()) for setup in fitted)


def test_a_taste_for_a_place_is_served_more_often():
    places = np.zeros(240)
    places[20 * stratego.Rank.MARSHAL + 15 : 20 * stratego.Rank.MARSHAL + 20] = 1

    def marshals_in_front(places):
        taste = formations.Taste([0] * len(formations.FAMILIES), places)
        return sum(
            "M" in formations.generate(seed, "classic", taste).line[30:] for seed in range(20)
        )

    assert marshals_in_front(places) > 15 > 5 > marshals_in_front(-places)
