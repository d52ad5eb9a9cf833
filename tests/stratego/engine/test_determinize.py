"""Armies drawn from a belief."""

from collections import Counter

import numpy as np
import pytest

from outflank.native.random import new_generator
from outflank.stratego import BLUE, RED, Rank
from outflank.stratego.engine.agent import SearchContext
from outflank.stratego.engine.belief.determinize import Residuals, sample_army
from outflank.stratego.engine.weights import shipped
from tests.stratego.games import played, random_game, study


def drawn(game, count):
    """Return Red's odds for Blue's pieces, and the ranks of many armies drawn from them."""
    context = SearchContext(shipped().agent(determinizes=False))
    view, generator = game.view(RED), new_generator(1)
    context.update_belief(view)
    armies, residuals = [], Residuals.new()
    for _ in range(count):
        state = view.state.copy()
        sample_army(residuals, context.belief.copy(), state, generator)
        armies.append(state["rank"][40:])
    return context.belief.odds[40:], np.array(armies)


@pytest.mark.parametrize(
    ("army", "moves"), [("classic", 0), ("classic", 200), ("classic", 700), ("barrage", 30)]
)
def test_drawn_armies_fit_all_that_is_known_and_follow_the_read(army, moves):
    game = random_game(3, moves, army)
    odds, armies = drawn(game, 300)
    state = game.state
    alive, moved, shown = state.square[40:] >= 0, state.moved[40:] > 0, state.shown[40:] > 0

    assert all(Counter(it[alive]) == +Counter(game.remaining(BLUE)) for it in armies)
    assert (armies[:, shown] == state.rank[40:][shown]).all()
    assert not np.isin(armies[:, moved], [Rank.FLAG, Rank.BOMB]).any()
    shares = (armies[:, :, None] == np.arange(12)).mean(axis=0)
    assert shares[alive] == pytest.approx(odds[alive], abs=0.015)


def test_a_drawn_flag_has_more_bombs_beside_it_than_chance_would_put_there():
    odds, armies = drawn(random_game(0, 0), 1000)
    flags = (armies == Rank.FLAG).argmax(axis=1)
    before = flags[flags < 30] + 10
    sealed = armies[flags < 30, before] == Rank.BOMB
    assert sealed.mean() > odds[before, Rank.BOMB].mean() + 0.2


def test_the_last_unmoved_pieces_are_drawn_as_the_flag_and_its_bomb():
    game = played(study("Fa1 7e4", "Fj10 Bi10 3e7 9a7"), "e4-e5 e7-e8 e5-e4 a7-a8")
    _, armies = drawn(game, 50)
    assert {tuple(ranks[:2]) for ranks in armies} == {(0, 11), (11, 0)}
