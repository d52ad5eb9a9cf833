import numpy as np
import pytest

from outflank.stratego import RED, Game, Setup, formations
from outflank.stratego.engine.belief.history import History, update_history
from outflank.stratego.engine.belief.setup_mixture import Posterior, SetupMixture, apply_mixture
from outflank.stratego.engine.features.belief import UNMOVED
from outflank.stratego.engine.weights import shipped
from outflank.stratego.rules import UNKNOWN
from outflank.stratego.training.mixture_fitting import fit_mixture
from tests.stratego.games import random_game


def posterior_for_red(numbers, looks):
    """Return the mixture's ratio for each rank in each of Red's places, given some looks."""
    found, game = History.new(), random_game(0, 0)
    update_history(found, game.state, game.log)
    found.look[:40] = looks
    apply_mixture(Posterior.new(), numbers.view(SetupMixture.dtype)[0], found)
    return np.exp(2 * found.pieces["mixture"][:40])


def front_half_of(setup):
    return [UNMOVED] * 20 + list(setup.codes[20:])


@pytest.mark.parametrize("moves", [0, 100, 400])
def test_the_posterior_is_bayes_rule_over_the_components_and_their_mirror_images(moves):
    state, mixture = random_game(2, moves).state, shipped().mixture.view(SetupMixture.dtype)[0]
    looks = np.where(state.shown, state.rank, np.where(state.moved, UNKNOWN, UNMOVED))[:40]
    mirrored = mixture.ratios.reshape(4, 10, 13, -1)[:, ::-1].reshape(40, 13, -1)
    ratios = np.concatenate([mixture.ratios, mirrored], axis=2).astype(float)
    chances = np.tile(mixture.shares, 2).astype(float)
    for place in np.flatnonzero(looks != UNMOVED):
        chances *= 0.8 * ratios[place, looks[place]] + 0.2
    expected, hidden = ratios[:, :12] @ chances / chances.sum(), looks >= UNKNOWN
    found = posterior_for_red(shipped().mixture, looks)
    assert found[hidden] == pytest.approx(expected[hidden], rel=1e-3)


def test_half_of_a_popular_army_gives_away_the_rest_and_a_lone_army_is_not_kept():
    popular, lone = (formations.shuffled(seed, "classic") for seed in (1, 2))
    crowd = [Setup.generate(seed) for seed in range(100)]
    mixture = fit_mixture([*crowd, *[popular] * 15, *[popular.mirrored()] * 15, lone], seed=0)

    def back_rows_read(setup):
        likeliest = posterior_for_red(mixture, front_half_of(setup))[:20].argmax(axis=1)
        return (likeliest == list(setup.codes[:20])).sum()

    assert back_rows_read(popular) == back_rows_read(popular.mirrored()) == 20
    assert back_rows_read(lone) < 8


def test_the_mixture_says_nothing_of_a_short_army():
    game = Game(Setup.generate(1, "barrage"), Setup.generate(2, "barrage"))
    found = History.new()
    update_history(found, game.view(RED).state, game.log)
    before = found.tobytes()
    apply_mixture(Posterior.new(), shipped().mixture.view(SetupMixture.dtype)[0], found)
    assert found.tobytes() == before
