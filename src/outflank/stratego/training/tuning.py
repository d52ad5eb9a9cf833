"""Tune the terms by simultaneous perturbation (SPSA), and the armies by the same games."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from outflank.stratego import formations
from outflank.stratego.engine.weights import Weights
from outflank.stratego.pieces import BLUE, RED
from outflank.stratego.players.master import Master
from outflank.stratego.training.league import play, scaled

_PROBE = 0.4  # how far each term is moved either way, as a logarithm
_DELICATE = {"steepness": 0.25}  # terms that need only a part of that
_STEP = 0.03
_FAMILY_STEP = 0.02
_SHARES = 0.3, 2.0  # no family becomes predictable, and none disappears


class Trial(NamedTuple):
    """Two games with the same armies, between the terms pushed one way and the other."""

    weights: Weights
    seed: int
    nodes: int


class Verdict(NamedTuple):
    """What a trial found. Margins run from -1, two losses, to 1."""

    push: tuple[float, ...]
    margin: float
    """Of the terms pushed forward."""
    families: tuple[str, str]
    red_margin: float


def run_trial(trial: Trial) -> Verdict:
    rng, weights = Random(trial.seed), trial.weights
    push = tuple(rng.choice((-_PROBE, _PROBE)) * _DELICATE.get(name, 1) for name in weights.terms)
    red, blue = rng.choices(list(formations.FAMILIES), k=2)
    setups = [formations.generate(rng.getrandbits(64), "classic", {it: 1}) for it in (red, blue)]
    players = [
        Master(seed=trial.seed, threads=1, weights=scaled(weights, sign * np.array(push)))
        for sign in (1, -1)
    ]
    outcomes = [play(seated, setups, trial.nodes).outcome() for seated in (players, players[::-1])]
    first, second = ((it.winner is RED) - (it.winner is BLUE) for it in outcomes if it)
    return Verdict(push, (first - second) / 2, (red, blue), (first + second) / 2)


def improve(weights: Weights, verdicts: Sequence[Verdict], pace: float) -> Weights:
    """Move the terms toward the pushes that won, and the shares toward the families that did."""
    change = np.sum([np.array(each.push) * each.margin for each in verdicts], axis=0)
    shares = dict(weights.families)
    for each in verdicts:
        for family, sign in zip(each.families, (1, -1), strict=True):
            share = shares[family] * exp(_FAMILY_STEP * sign * each.red_margin)
            shares[family] = max(_SHARES[0], min(share, _SHARES[1]))
    return replace(scaled(weights, _STEP * pace * change), families=shares)
