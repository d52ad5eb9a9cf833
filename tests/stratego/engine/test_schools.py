import numpy as np
import pytest

from outflank.stratego import RED, Game, Setup, formations
from outflank.stratego.engine import clues
from outflank.stratego.engine.schools import Schools, Verdict, consult
from outflank.stratego.engine.weights import shipped
from outflank.stratego.rules import UNKNOWN
from outflank.stratego.training.schooling import found_schools
from tests.stratego.games import random_game


def verdict_on_red(numbers, looks):
    """Return how much the schools like each rank in each of Red's places, given some looks."""
    found, game = clues.Clues.new(), random_game(0, 0)
    clues.gather(found, game.state, game.log)
    found.look[:40] = looks
    consult(Verdict.new(), numbers.view(Schools.dtype)[0], found)
    return np.exp(2 * found.rows[:40, clues.SCHOOLED : clues.SCHOOLED + 12])


def front_half_of(setup):
    return [clues.UNMOVED] * 20 + list(setup.codes[20:])


@pytest.mark.parametrize("moves", [0, 100, 400])
def test_the_verdict_is_bayes_rule_over_the_schools_and_their_mirror_images(moves):
    state, schools = random_game(2, moves).state, shipped().schools.view(Schools.dtype)[0]
    looks = np.where(state.shown, state.rank, np.where(state.moved, UNKNOWN, clues.UNMOVED))[:40]
    mirrored = schools.liking.reshape(4, 10, 13, -1)[:, ::-1].reshape(40, 13, -1)
    liking = np.concatenate([schools.liking, mirrored], axis=2).astype(float)
    chances = np.tile(schools.shares, 2).astype(float)
    for place in np.flatnonzero(looks != clues.UNMOVED):
        chances *= 0.8 * liking[place, looks[place]] + 0.2
    expected, hidden = liking[:, :12] @ chances / chances.sum(), looks >= UNKNOWN
    found = verdict_on_red(shipped().schools, looks)
    assert found[hidden] == pytest.approx(expected[hidden], rel=1e-3)


def test_half_of_a_popular_army_gives_away_the_rest_and_a_lone_army_is_not_kept():
    popular, lone = (formations.shuffled(seed, "classic") for seed in (1, 2))
    crowd = [Setup.generate(seed) for seed in range(100)]
    schools = found_schools([*crowd, *[popular] * 15, *[popular.mirrored()] * 15, lone], seed=0)

    def back_rows_read(setup):
        likeliest = verdict_on_red(schools, front_half_of(setup))[:20].argmax(axis=1)
        return (likeliest == list(setup.codes[:20])).sum()

    assert back_rows_read(popular) == back_rows_read(popular.mirrored()) == 20
    assert back_rows_read(lone) < 8


def test_the_schools_say_nothing_of_a_short_army():
    game, found = (
        Game(Setup.generate(1, "barrage"), Setup.generate(2, "barrage")),
        clues.Clues.new(),
    )
    clues.gather(found, game.view(RED).state, game.log)
    before = found.tobytes()
    consult(Verdict.new(), shipped().schools.view(Schools.dtype)[0], found)
    assert found.tobytes() == before
