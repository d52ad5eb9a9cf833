import json
from dataclasses import replace

import numpy as np
import pytest

from outflank import Limit, stratego
from outflank.core.errors import BadInput
from outflank.stratego import RED, Game, Setup
from outflank.stratego.engine.features.rows import as_rows
from outflank.stratego.engine.handcrafted import counting_weights
from outflank.stratego.engine.policy.network import POINTS
from outflank.stratego.engine.rollout.value_network import final_value
from outflank.stratego.engine.weights import SHIPPED, Weights, shipped
from outflank.stratego.formations import merit_features
from outflank.stratego.training.gradients import Gradients
from outflank.stratego.training.league import League, Seat
from outflank.stratego.training.learner import Learner
from outflank.stratego.training.log_loss import log_loss, predictions
from outflank.stratego.training.replica import Job, Replica, train_replica
from outflank.stratego.training.run import StrategoRun
from outflank.stratego.training.setups import armies_to_fit, is_held_out
from tests.processes import dask_cluster


def tiny_run(folder, **changes):
    return StrategoRun(
        folder=folder, **{"rounds": 2, "games": 3, "replicas": 2, "seed": 3} | changes
    )


def weights_in(folder):
    return b"".join(it.tobytes() for it in vars(Weights.load(folder / "weights.npz")).values())


@pytest.fixture(scope="module")
def trained(outflank, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    options = ["--rounds=2", "--games=3", "--seed=3", "--jobs=2", "--json"]
    done = outflank("train", "stratego", "--out", folder, *options)
    assert done.returncode == 0, done.stderr
    return folder, [json.loads(line) for line in done.stdout.splitlines()]


def test_a_tiny_run_moves_every_layer_and_its_player_plays(trained):
    folder, reports = trained
    assert [(report["round"], report["games"]) for report in reports] == [(1, 6), (2, 6)]
    bot = stratego.player(f"trained:dir={folder}")
    game = Game(bot.setup(RED), Setup.generate(1))
    assert bot.choose(game.view(RED), Limit(depth=2)).move in game.legal_moves
    before, after = Replica.new(seed=3).weights.as_arrays(), bot.weights.as_arrays()
    still = [name for name in bot.weights.layers() if (before[name] == after[name]).all()]
    assert all(name.endswith("merits") for name in still)  # so few games may leave an army out
    assert len(still) < 3


def test_an_interrupted_run_on_other_jobs_ends_the_same(trained, tmp_path):
    assert next(tiny_run(tmp_path).train()).round == 1
    assert [report.as_json() for report in tiny_run(tmp_path).train()] == trained[1]
    assert weights_in(tmp_path) == weights_in(trained[0])


def test_a_run_on_a_cluster_ends_the_same(trained, tmp_path):
    with dask_cluster(tmp_path) as (address, _):
        list(tiny_run(tmp_path / "run", scheduler=address).train())
    assert weights_in(tmp_path / "run") == weights_in(trained[0])


@pytest.mark.parametrize(
    "other", [{"seed": 4}, {"human": [Setup.generate(1)]}, {"start": SHIPPED}, {"rate": 0.5}]
)
def test_a_folder_with_another_run_is_left_alone(trained, other):
    with pytest.raises(BadInput, match="other settings"):
        next(tiny_run(trained[0], **other).train())


def test_a_replica_learns_the_armies_that_it_meets(monkeypatch):
    monkeypatch.setattr("outflank.stratego.training.replica.GAMES_A_STEP", 3)
    habitual, before = Setup.generate(1), Replica.new(seed=0)
    job = Job(before, [habitual], games=48, progress=0, seed=(0,))
    after, _ = train_replica(job)
    sample = [(Game(habitual, habitual), RED)]
    untaught, taught = (
        log_loss(*predictions(sample, it.weights.agent())) for it in (before, after)
    )
    assert taught < 0.95 * untaught


def test_counting_alone_scores_the_entropy_of_an_army():
    game = Game(Setup.generate(1), Setup.generate(2))
    counts = np.array(game.red.counts) / 40
    counting = log_loss(*predictions([(game, RED)], shipped().agent(counting_weights())))
    assert counting == pytest.approx(-(counts * np.log(counts)).sum(), rel=1e-5)


def test_the_shipped_policy_beats_the_one_that_training_starts_from():
    wins = 0
    for seed in range(12):
        bots = [stratego.player("master:threads=1", seed=seed) for _ in range(2)]
        bots[1 - seed % 2].weights = replace(
            shipped(), policy_network=Weights.untrained().policy_network
        )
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


def test_a_run_goes_on_from_the_shipped_weights(outflank, tmp_path):
    options = ["--from=master", "--rate=0.1", "--rounds=1", "--games=4", "--students=1"]
    done = outflank("train", "stratego", "--out", tmp_path, *options)
    assert done.returncode == 0, done.stderr
    before, after = shipped(), Weights.load(tmp_path / "weights.npz")
    assert np.array_equal(after.mixture, before.mixture)
    assert np.array_equal(after.habits, before.habits)
    steps = {
        name: it - before.layers()[name].numbers for name, (_, it, _) in after.layers().items()
    }
    assert 0 < np.sqrt(np.mean(steps["policy_network.direct"] ** 2)) < 0.1 * 2 * 3e-3
    assert max(abs(step).max() for step in steps.values()) < 0.05


@pytest.mark.parametrize(
    ("option", "message"),
    [("--from=README.md", "does not hold Master's weights"), ("--rate=nan", "above 0")],
)
def test_a_bad_start_or_rate_leaves_no_run_behind(outflank, tmp_path, option, message):
    (tmp_path / "README.md").write_text("not weights")
    option = option.replace("README", str(tmp_path / "README"))
    done = outflank("train", "stratego", "--out", tmp_path / "run", option)
    assert done.returncode
    assert message in done.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("army", ["classic", "barrage", "duel"])
def test_a_win_raises_the_merit_of_the_winners_setup_in_its_own_army(army):
    weights, setups = Weights.untrained(), [Setup.generate(seed, army) for seed in (1, 2)]
    game, gradients = Game(*setups), Gradients(weights)
    game.resign(RED)
    gradients.add(game, [Seat(Learner(weights.agent(), 1, 0), it, None) for it in setups])
    red, blue = (-gradients.total.merits(army) @ merit_features(it) for it in setups)
    assert blue > 0 > red
    assert sum(gradients.total.merits(it).any() for it in ("classic", "barrage", "duel")) == 1


def test_the_gradients_favour_a_winners_moves_and_correct_its_values(monkeypatch):
    monkeypatch.setattr("outflank.stratego.training.league._ARMIES", {"classic": 1})
    weights = Weights.untrained()
    weights.value_network["direct"] = 0  # so the result is the only surprise
    league, gradients = League(weights, [], [1], np.random.default_rng(0)), Gradients(weights)
    values, played = [], []
    for _ in range(4):
        game, seats = league.play()
        gradients.add(game, seats)
        for side, seat in enumerate(seats):
            if isinstance(learner := seat.actor, Learner):
                result, count = final_value(game.state, side), learner.trajectory.count
                values.append(result * as_rows(learner.positions[learner.turns - 1 :])[0])
                late = learner.trajectory.turn[:count] >= learner.turns - 15
                rows = as_rows(learner.trajectory.features[:count])[late]
                played.append(result * learner.trajectory.preference[:count][late] @ rows)

    def agreement(step, wanted):
        wanted = np.sum(wanted, axis=0)
        step = step[: len(wanted)]
        return step @ wanted / np.linalg.norm(step) / np.linalg.norm(wanted)

    policy = gradients.total.policy_network[0].direct[:, :2] / POINTS
    assert agreement(-gradients.total.value_network[0].direct[:, 0], values) > 0.5
    assert agreement(-policy.sum(axis=1), played) > 0.5
