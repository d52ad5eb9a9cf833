import numpy as np
import pytest

from outflank.stratego import Rank, Square
from outflank.stratego.engine.agent import SearchContext
from outflank.stratego.engine.policy import potential_maps
from outflank.stratego.engine.weights import Weights
from tests.stratego.games import random_game, study


def context_for(game):
    context = SearchContext(Weights.untrained().agent(determinizes=False))
    context.prepare_root(game.view(game.turn), seed=0)
    return context.scratch


def potential(game, square, which, rank):
    return context_for(game).policy.maps.potential[Square.parse(square), which, rank]


def shown(red, blue):
    game = study(red, blue)
    game.state.shown[:] = 1
    return game


def test_a_potential_fades_with_each_step_round_the_lakes():
    game = shown("Fa1 Mj1", "Fj10 4c7")
    steps = {"b7": 0, "b6": 1, "b4": 3, "c4": 4, "d4": 5, "e4": 4, "i3": 9}
    beside = potential(game, "b7", potential_maps.HUNT, Rank.MARSHAL)
    found = {at: potential(game, at, potential_maps.HUNT, Rank.MARSHAL) / beside for at in steps}
    assert found == pytest.approx({at: 0.9**count for at, count in steps.items()}, rel=1e-4)


def test_only_stronger_ranks_hunt_a_piece_and_only_weaker_ones_fear_it():
    maps = context_for(shown("Fa1 Sa4 2b4 5c4 7d4 Me4", "Fj10 6e7")).policy.maps.potential[44]
    ranks = [Rank.SPY, Rank.SCOUT, Rank.LIEUTENANT, Rank.MAJOR, Rank.MARSHAL]
    assert (maps[potential_maps.HUNT, ranks] > 0).tolist() == [False, False, False, True, True]
    assert (maps[potential_maps.SHOWN_DANGER, ranks] > 0).tolist() == [
        True,
        True,
        True,
        False,
        False,
    ]


def test_only_a_miner_sees_a_way_to_a_sealed_flag():
    game = shown("Fa1 3e4 Mf4", "Fj10 Bi10 Bj9 2a10")
    assert potential(game, "e4", potential_maps.STORM, Rank.MINER) > 0
    assert potential(game, "e4", potential_maps.STORM, Rank.MARSHAL) == 0


def test_the_spy_seeks_the_general_and_an_officer_an_advanced_miner():
    assert potential(shown("Fa1 Sa4 9e4", "Fj10 Mj7"), "a4", potential_maps.COMPANY, Rank.SPY) > 0
    assert potential(shown("Fa1 Sa4 8e4", "Fj10 Mj7"), "a4", potential_maps.COMPANY, Rank.SPY) == 0
    game = shown("Fa1 3e4 8a4", "Fj10 Mj7")
    assert potential(game, "a4", potential_maps.COMPANY, Rank.COLONEL) == 0
    game.extend(["e4-e5", "j7-j8"])
    assert potential(game, "a4", potential_maps.COMPANY, Rank.COLONEL) > 0


@pytest.mark.parametrize("seed", range(8))
def test_every_move_feature_stays_small(seed):
    features = context_for(random_game(seed, 80 * seed)).features
    assert 1 <= np.abs(features.view(np.float32)).max() <= 4
