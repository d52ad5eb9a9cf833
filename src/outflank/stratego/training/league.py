"""Games between a learner and many styles of opponent, with many styles of army."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import TypeVar

import numpy as np

from outflank.native.types import F32s
from outflank.stratego import formations, rules
from outflank.stratego.engine import handcrafted
from outflank.stratego.engine.features.move import MoveFeatures
from outflank.stratego.engine.features.rows import as_rows
from outflank.stratego.engine.mlp import NetworkArray, plus_linear
from outflank.stratego.engine.numbering import RANK_COUNT
from outflank.stratego.engine.terms import TERMS
from outflank.stratego.engine.weights import Weights
from outflank.stratego.game import Game
from outflank.stratego.rule_sets import Rules
from outflank.stratego.setup import Setup
from outflank.stratego.training.exploiters import EXPLOITERS, Exploiter
from outflank.stratego.training.learner import LONGEST, Actor, Learner

Key = TypeVar("Key")

_RULES = {"isf": 0.45, "ucc": 0.45, "gravon": 0.1}
_ARMIES = {"classic": 0.4, "barrage": 0.35, "duel": 0.25}
_OPPONENTS = {"learner": 0.6, "styled": 0.3, "exploiter": 0.1}
_SETUPS = {"own": 0.36, "human": 0.46, "generated": 0.08, "shuffled": 0.1}
_JUMBLED = 0.3  # the part of the human setups in which some pieces change places
_STYLES = {"trained": 0.35, "plain": 0.25, "brawler": 0.25, "bluffer": 0.15}
_QUIRKY = 0.7  # the part of the opponents that have habits of their own
_NOISE = 4.0  # an opponent's average, in points
_SCATTER = 0.7  # the spread of an opponent's numbers, as a logarithm

PERTURBATIONS = np.array([0.08 if name == "value_decay" else 0.3 for name in TERMS], np.float32)
"""How far SPSA moves a learner's terms either way, as logarithms."""

# What a brawler's terms are multiplied by. It hides nothing, fears little and chases for ever.
_BRAWLING = {
    "own_secret": 0.1,
    "risk_aversion": 0.1,
    "bomb_aversion": 0.2,
    "information": 2.5,
    "revisit_penalty": 0.1,
}


@dataclass
class Seat:
    """One side of a league game."""

    actor: Actor | Exploiter
    setup: Setup
    perturbation: F32s
    """For a learner, the direction in which each term was perturbed."""


@dataclass
class League:
    """The source of games for some weights, which may change between games."""

    weights: Weights
    human: Sequence[Setup]
    depths: Sequence[int]
    """A learner searches to one of these."""
    rng: np.random.Generator

    def __post_init__(self) -> None:
        self._formations = {army: self.weights.formations(army) for army in _ARMIES}
        self._human = {army: [it for it in self.human if it.army == army] for army in _ARMIES}

    def play(self) -> tuple[Game, list[Seat]]:
        """Play one game, and return it with Red's seat and Blue's."""
        army, kinds = self._pick(_ARMIES), ["learner", self._pick(_OPPONENTS)]
        seats = [self._seat(army, kind) for kind in self.rng.permutation(kinds)]
        rule_set = replace(Rules.named(self._pick(_RULES)), max_moves=LONGEST)
        game = Game(seats[0].setup, seats[1].setup, rule_set)
        game.log = np.zeros(LONGEST + 1, np.int32)
        for seat in cycle(seats):
            if game.state["ending"]:
                break
            rules.play(game.state, game.log, seat.actor.choose(game))
        return game, seats

    def _pick(self, shares: dict[Key, float]) -> Key:
        return list(shares)[self.rng.choice(len(shares), p=list(shares.values()))]

    def _seed(self) -> int:
        return int(self.rng.integers(2**62))

    def _seat(self, army: str, kind: str) -> Seat:
        perturbation = self.rng.choice(np.array([-1, 1], np.float32), len(PERTURBATIONS))
        if kind == "exploiter":
            exploiter = EXPLOITERS[self.rng.integers(len(EXPLOITERS))](self._seed())
            return Seat(exploiter, exploiter.setup(self._formations[army]), perturbation)
        if kind == "styled":
            return Seat(self._opponent(), self._setup(army), perturbation)
        perturbed = replace(
            self.weights, term_scales=self.weights.term_scales + perturbation * PERTURBATIONS
        )
        learner = Learner(
            perturbed.agent(determinizes=False), int(self.rng.choice(self.depths)), self._seed()
        )
        return Seat(learner, self._setup(army), perturbation)

    def _setup(self, army: str) -> Setup:
        source, human = self._pick(_SETUPS), self._human[army]
        if source == "shuffled":
            return formations.shuffled(self._seed(), army)
        if source == "generated":
            return Setup.generate(self._seed(), army)
        if source == "own" or not human:
            return self._formations[army].draw(self._seed())
        setup = human[int(self.rng.integers(len(human)))]
        setup = setup.mirrored() if self.rng.random() < 0.5 else setup
        return self._jumbled(setup) if self.rng.random() < _JUMBLED else setup

    def _jumbled(self, setup: Setup) -> Setup:
        """Return an army with up to three quarters of its pieces shuffled, but not its Flag."""
        letters = np.array(list(setup.line))
        places = self.rng.permutation(np.flatnonzero(letters != "F"))[: self.rng.integers(2, 30)]
        letters[places] = letters[self.rng.permutation(places)]
        return Setup("".join(letters))

    def _opponent(self) -> Actor:
        """Return a player of random level, temperament and style."""
        rng, weights = self.rng, self.weights
        scatter = rng.normal(0, _SCATTER, len(PERTURBATIONS)) * PERTURBATIONS / PERTURBATIONS.max()
        style = self._pick(_STYLES)
        if style != "trained":
            policy_network = self._handcrafted_policy(bluffs=style == "bluffer")
            weights = replace(
                weights,
                policy_network=policy_network,
                term_scales=np.zeros_like(weights.term_scales),
            )
        if rng.random() < _QUIRKY:
            weights = replace(weights, policy_network=self._with_quirks(weights.policy_network))
        if style == "brawler":
            scatter += np.log([_BRAWLING.get(name, 1) for name in TERMS])
        weights = replace(weights, term_scales=weights.term_scales + scatter)
        beliefs = None, handcrafted.belief_weights(prior=True), handcrafted.counting_weights()
        agent = weights.agent(beliefs[rng.integers(3)], determinizes=rng.random() < 0.25)
        return Actor(agent, int(rng.integers(1, 4)), self._seed(), rng.exponential(_NOISE))

    def _with_quirks(self, policy_network: NetworkArray) -> NetworkArray:
        """Return a policy with random likes: which ranks to move, and whether to bring out many."""
        rng, quirks, ranks = self.rng, MoveFeatures.array(1), np.linspace(-1, 1, RANK_COUNT)
        quirks["mover"]["rank"] = rng.normal(0, 1, RANK_COUNT) + rng.normal(0, 2) * ranks
        quirks["mover"]["rank"] += rng.normal(0, 2) * ranks**2
        quirks["unveils"], quirks["forward"] = rng.normal(1, 1.5), rng.normal(0.3, 0.5)
        quirks["mover"]["latest"], quirks["mover"]["shown"] = rng.normal(0, 1, 2)
        quirks["there"]["menace"] = rng.exponential(0.5)
        return plus_linear(policy_network, as_rows(quirks))

    def _handcrafted_policy(self, bluffs: bool) -> NetworkArray:
        """Return the handcrafted policy with scattered weights, and perhaps a love of bluffs."""
        policy_network = handcrafted.policy_weights().copy()
        direct = policy_network["direct"]
        direct *= self.rng.lognormal(0, _SCATTER, direct.shape)
        if not bluffs:
            return policy_network
        preferences = MoveFeatures.array(1)
        preferences["there"]["menace"], preferences["there"]["at_stake"] = 2, 1.5
        return plus_linear(policy_network, as_rows(preferences))
