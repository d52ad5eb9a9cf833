"""The environments under PettingZoo's own tests, and what they must not reveal."""

from functools import partial

import numpy as np
import pytest

from outflank.core.errors import BadInput, IllegalMove
from outflank.othello import Move
from outflank.stratego import Setup

pettingzoo_tests = pytest.importorskip("pettingzoo.test")

from outflank.envs import othello_v0, stratego_v0  # noqa: E402

MAKERS = {"othello": othello_v0.env} | {
    army: partial(stratego_v0.env, army=army) for army in ("classic", "barrage", "duel")
}


# PettingZoo exempts its own board games, by name, from these remarks on masked observations.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("name", MAKERS)
def test_pettingzoos_api_and_seed_tests(name):
    pettingzoo_tests.api_test(MAKERS[name](), num_cycles=300)
    pettingzoo_tests.seed_test(MAKERS[name], num_cycles=50)


def play(env, moves):
    env.reset()
    for move in moves.split():
        env.step(Move(move).square)
    return env


def test_the_winner_and_the_loser_each_hear_of_it():
    env, heard = play(othello_v0.env(render_mode="ansi"), "f5 d6 c5 f6 e7 f4 g5 e6 e3"), {}
    assert env.render().endswith("Black wins 64–0")

    for agent in env.agent_iter():
        _, heard[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    assert heard == {"player_0": 1, "player_1": -1}


def test_a_forced_pass_is_the_only_action():
    env = play(othello_v0.env(), "f5 f6 d3 g5 h5 h4 f7 h6")

    assert np.flatnonzero(env.observe("player_0")["action_mask"]).tolist() == [64]
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(IllegalMove, match="action 34 is not legal for player_0"):
        env.step(34)
    env.step(64)
    assert env.agent_selection == "player_1"


def test_setups_may_be_lines_and_are_checked_before_the_first_game():
    duel = Setup.generate(1, "duel")
    env = stratego_v0.env(setups=iter([duel.line]))
    env.reset()

    assert env.unwrapped.game.setups == (duel, duel)
    with pytest.raises(BadInput, match="one kind of army"):
        stratego_v0.env(setups=[duel, Setup.generate(1)])


def test_an_observation_does_not_depend_on_the_enemys_hidden_ranks():
    setups, seen = [Setup.generate(seed) for seed in range(2)], {}
    env = stratego_v0.env(setups=setups)
    for seed in range(20):
        env.reset(seed=seed)
        observation = env.observe("player_0")
        seen[env.unwrapped.game.setups] = b"".join(each.tobytes() for each in observation.values())

    own, other = setups
    assert seen[own, own] == seen[own, other] != seen[other, own]
