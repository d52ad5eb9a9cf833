from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from outflank.core.errors import BadInput
from outflank.stratego import RED, Game, Setup
from outflank.stratego.engine.weights import Weights, no_evidence
from outflank.stratego.training import evidence, tuning
from outflank.stratego.training.customs import Customs, is_held_out
from outflank.stratego.training.run import Course, Run

TINY = Course(cycles=1, games=4, trials=2, nodes=20, seed=3)


def test_a_resumed_run_equals_the_commands_unbroken_one(tmp_path, outflank):
    options = ["--cycles=1", "--games=4", "--trials=2", "--nodes=20", "--seed=3", "--jobs=2"]
    done = outflank("train", "stratego", "--out", tmp_path / "whole", *options)
    assert (done.returncode, done.stdout.strip()) == (0, str(tmp_path / "whole" / "weights.npz"))

    assert len(list(islice(Run(TINY, tmp_path / "broken").steps(), 2))) == 2
    assert len(list(Run(TINY, tmp_path / "broken").steps())) == TINY.steps
    whole, broken = (Weights.load(tmp_path / name / "weights.npz") for name in ("whole", "broken"))
    assert (whole.terms, whole.families) == (broken.terms, broken.families)
    assert np.array_equal(whole.evidence, broken.evidence)
    assert not np.array_equal(whole.evidence, Weights.untrained().evidence)

    with pytest.raises(BadInput, match="other settings"):
        next(Run(replace(TINY, seed=4), tmp_path / "broken").steps())


def test_a_fitted_belief_reads_new_armies_better_than_counting():
    games = [Game(Setup.generate(seed), Setup.generate(-seed - 1000)) for seed in range(100)]
    fitted = evidence.fit(games[:80], no_evidence(), seed=0)
    unseen = [(game, RED) for game in games[80:]]
    counting, learned = (
        evidence.log_loss(*evidence.predictions(unseen, each)) for each in (no_evidence(), fitted)
    )
    counts = np.array(games[0].red.counts) / 40
    assert counting == pytest.approx(-(counts * np.log(counts)).sum())
    assert learned < 0.92 * counting


def test_tuning_follows_the_winner():
    before = Weights.untrained()
    push = (0.4, -0.4) + (0.0,) * (len(before.terms) - 2)
    after = tuning.improve(before, [tuning.Verdict(push, -1, ("corner", "open"), 1)], pace=1)
    assert after.terms["steepness"] < before.terms["steepness"]
    assert after.terms["trade"] > before.terms["trade"]
    assert after.families["corner"] > after.families["wing"] > after.families["open"]


def test_a_setup_and_its_mirror_image_are_held_out_together():
    setups = [Setup.generate(seed) for seed in range(40)]
    held = [is_held_out(setup) for setup in setups]
    assert held == [is_held_out(setup.mirrored()) for setup in setups]
    assert 10 < sum(held) < 30


def test_drawn_armies_follow_the_counted_habits():
    customs, rng = Customs.count(map(Setup.generate, range(300))), Random(0)
    drawn = [customs.draw(rng) for _ in range(100)]
    assert {setup.army for setup in drawn} == {"classic"}
    assert sum(setup.line[setup.line.index("F") + 10 :].startswith("B") for setup in drawn) > 50
