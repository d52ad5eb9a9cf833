"""The tunable terms of the piece values, the search and the policy's features."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from outflank.native.types import F32s, F64s, Struct

_UNBEATABLE = 600.0  # the strength of a piece that no enemy piece equals


class Terms(Struct):
    """Each term, with the value from which training starts to tune it by SPSA."""

    value_decay: float = 0.85  # how fast a piece loses value as more enemies outrank it
    base_value: float = 5  # what it keeps however many do
    trade_bias: float = 0.2  # how keen the side ahead is on even trades
    spy_bonus: float = 180  # added to the Spy while the enemy Marshal lives
    miner_bonus: float = 170  # shared among the Miners while the enemy has Bombs
    scout_bonus: float = 20  # shared among the Scouts
    bomb_value: float = 40
    flag_value: float = 0.4  # the Flag, as a part of an army's strength
    own_flag_bomb: float = 0.2  # one of our Bombs beside the Flag, as a part of the Flag
    enemy_flag_bomb: float = 0.3  # one of the enemy's
    own_secret: float = 0.2  # a hidden rank of ours, as a part of the piece's worth
    enemy_secret: float = 0.25  # one of the enemy's
    information: float = 12  # learning any enemy rank
    attack_rate: float = 1.1  # the chance that the enemy makes a blind attack that looks good to it
    attack_floor: float = 0.07  # the chance that it makes any
    bomb_aversion: float = 2.0  # the extra cost of walking into a Bomb, which would have waited
    risk_aversion: float = 0.5  # the extra cost of losing any other blind attack
    caution: float = 2.5  # how much more either costs a side far ahead, for its part of the army
    threat_bias: float = 0.6  # the extra odds that an enemy beside our shown piece is the stronger
    probe_discount: float = 0.3  # what a probe's gain loses for being just as available later
    ply_discount: float = 0.06  # what a gain loses by coming a ply later
    intruder_threat: float = 0.45  # an intruder at the Flag, as a part of the Flag
    intruder_bounty: float = 0.35  # the part of that which its capture earns
    threat_decay: float = 0.22  # what an intruder's threat loses with each step that it has to go
    defence_decay: float = 0.5  # what a defender loses with each step that it would be late
    revisit_penalty: float = 1.4  # how much a visit to a square counts against going there again
    contempt: float = 300  # what a battle is worth on the brink of a draw

    strength: Annotated[F64s, 81]  # of a piece, by the enemies that equal it and twice those above


TERMS: Mapping[str, float] = {
    name: getattr(Terms, name) for name in Terms.__annotations__ if hasattr(Terms, name)
}
"""The starting values, by name."""
_CEILINGS = {"ply_discount": 0.3, "value_decay": 2.0, "probe_discount": 0.9}
"""Past these, a term would lose its meaning."""


def scaled_terms(log_scales: F32s) -> Terms:
    """Return the starting terms, each multiplied by a factor whose logarithm is given."""
    terms, values = Terms.new(), np.exp(log_scales) * list(TERMS.values())
    for name, value in zip(TERMS, values.tolist(), strict=True):
        setattr(terms, name, min(value, _CEILINGS.get(name, value)))
    rivals = np.arange(len(terms.strength)) / 2
    terms.strength[:] = terms.base_value + _UNBEATABLE * (1 + rivals) ** -terms.value_decay
    return terms
