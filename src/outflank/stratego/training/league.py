"""Games among many styles of play and of army, from which the belief learns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import exp
from random import Random
from typing import NamedTuple

from outflank.core.search import Limit
from outflank.stratego import formations
from outflank.stratego.engine.weights import CEILINGS, Weights
from outflank.stratego.game import Game
from outflank.stratego.players.classic import Easy, Hard, Medium
from outflank.stratego.players.master import Master
from outflank.stratego.roster import StrategoPlayer
from outflank.stratego.setup import Setup
from outflank.stratego.training.customs import Customs

_TEMPERAMENT = 0.6  # the spread of a league player's terms, as a logarithm
_BLUFFERS = 0.25


class Fixture(NamedTuple):
    """One league game."""

    weights: Weights
    setups: tuple[Setup, Setup]
    seed: int
    nodes: int


def play(players: Sequence[StrategoPlayer], setups: Sequence[Setup], nodes: int) -> Game:
    """Play a game out between Red's and Blue's player."""
    game, limit = Game(setups[0], setups[1]), Limit(nodes=nodes)
    while not game.outcome():
        side = game.turn
        game.push(players[side].choose(game.view(side), limit).move)
    return game


def scaled(weights: Weights, logarithms: Iterable[float]) -> Weights:
    """Return the weights with each term multiplied by the exponential of its number."""
    terms = {
        name: min(value * exp(change), CEILINGS.get(name, float("inf")))
        for (name, value), change in zip(weights.terms.items(), logarithms, strict=True)
    }
    return replace(weights, terms=terms)


def draw_army(rng: Random, customs: Customs) -> Setup:
    """Return an army in the human style, one of ours, or now and then a shuffled one."""
    if rng.random() < 0.65:
        return customs.draw(rng)
    if rng.random() < 0.3:
        return formations.shuffled(rng.getrandbits(64), "classic")
    return formations.generate(
        rng.getrandbits(64), "classic", dict.fromkeys(formations.FAMILIES, 1)
    )


def play_fixture(fixture: Fixture) -> Game:
    """Play a game between two players of random level and temperament."""
    rng = Random(fixture.seed)
    return play([_entrant(rng, fixture.weights) for _ in range(2)], fixture.setups, fixture.nodes)


def _entrant(rng: Random, weights: Weights) -> StrategoPlayer:
    weights = scaled(weights, (rng.gauss(0, _TEMPERAMENT) for _ in weights.terms))
    if rng.random() < _BLUFFERS:
        weights = replace(weights, terms={**weights.terms, "bluff": 2.0, "wariness": 0.1})
    seed = rng.getrandbits(64)
    if rng.random() < 0.65:
        return Master(seed=seed, weights=weights, threads=1)
    return rng.choice((Easy, Medium, Medium, Hard, Hard))(seed=seed, weights=weights)
