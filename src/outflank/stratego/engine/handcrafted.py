"""The weights that were set by hand: Hard's belief, and those that training starts from."""

from functools import cache

import numpy as np

from outflank.native.types import F32s
from outflank.stratego.engine.belief.setup_mixture import SetupMixture
from outflank.stratego.engine.features.belief import BeliefFeatures
from outflank.stratego.engine.features.move import MoveFeatures
from outflank.stratego.engine.features.rows import as_rows
from outflank.stratego.engine.features.value import ValueFeatures
from outflank.stratego.engine.mlp import Network, NetworkArray, plus_linear
from outflank.stratego.engine.numbering import RANK_COUNT
from outflank.stratego.engine.policy.network import POINTS
from outflank.stratego.engine.policy.potential_maps import (
    CHALLENGE,
    COMPANY,
    ENGAGE,
    HUNT,
    PROBE,
    SHOWN_DANGER,
    STORM,
)
from outflank.stratego.pieces import Rank

PRIOR_STRENGTH = 0.25
"""A confident placement prior would decode our own generator's armies instead of reasoning."""

# How much likelier than average each rank is in each row, back row first.
_PLACEMENT = {
    Rank.SCOUT: (0.4, 0.7, 1.3, 1.6),
    Rank.MINER: (2.0, 1.3, 0.5, 0.2),
    Rank.MARSHAL: (0.3, 1.4, 1.9, 0.4),
}
_BEHIND_LAKES = 1.5  # for the Marshal, in the two middle rows
_CONVICTION = 2.0  # the weight of the starting policy against tactics


@cache
def counting_weights() -> NetworkArray:
    """Return a belief network that only counts ranks and notes who has moved."""
    return Network.array(1)


@cache
def belief_weights(prior: bool) -> NetworkArray:
    """Return a belief network for stillness and buried Flags, and perhaps the placement prior."""
    log_odds = BeliefFeatures.array(RANK_COUNT)  # that each feature adds to each rank
    flag, bomb = log_odds["piece"][Rank.FLAG], log_odds["piece"][Rank.BOMB]
    flag.stillness.still, bomb.stillness.still = 0.0, 2.5
    flag.stillness.idle, bomb.stillness.idle = -0.5, 0.8
    flag.stillness.buried, bomb.stillness.buried = 2.0, 0.4
    flag.stillness.buries, bomb.stillness.buries = 0.4, 0.2
    flag.stillness.sole_buries, bomb.stillness.sole_buries = -0.5, 2.0
    flag.bomb_at_corner, bomb.bomb_at_corner = -0.3, 2.0
    flag.bomb_next_but_one, bomb.bomb_next_but_one = 0.4, 0.8
    flag.beside_mover, bomb.beside_mover = (-1.5, -1.0, -1.0), (0.5, 0.0, 0.0)
    flag.set_up_beside[:, Rank.BOMB] = 0.0, 1.5, 1.5
    bomb.set_up_beside[:, Rank.BOMB] = 0.8, 0.0, -0.4
    for rank, rows in _PLACEMENT.items() if prior else ():
        odds = np.repeat(rows, 5).reshape(4, 5)
        if rank is Rank.MARSHAL:
            odds[1:3, 2:4] *= _BEHIND_LAKES
        log_odds["piece"][rank].still_place = PRIOR_STRENGTH * np.log(odds)
    return plus_linear(Network.array(1), as_rows(log_odds))


@cache
def policy_weights() -> NetworkArray:
    """Return a policy network that advances on goals, keeps clear and guards the Flag."""
    both = MoveFeatures.array(2)  # points for each unit of a feature
    step, attack = both
    step.climbs[[HUNT, CHALLENGE, PROBE]] = 2.5, 2.0, 3.5
    step.climbs[[STORM, ENGAGE, COMPANY]] = 2.0, 1.5, 0.5
    step.climbs[SHOWN_DANGER] = -2.0
    step.retreads, step.guards, step.shutters, step.frees = -2.0, 15.0, 4.0, 1.5
    step.unveils, step.runs = -2.5, -5.0
    attack.unveils, attack.mover.potentials[PROBE] = -2.5, 2.0
    return plus_linear(Network.array(1), as_rows(both) * _CONVICTION / np.c_[list(POINTS)])


@cache
def value_weights() -> NetworkArray:
    """Return a value network that goes by the lead alone."""
    weights = ValueFeatures.array(1)
    weights["game"]["lead"] = 1
    return plus_linear(Network.array(1), as_rows(weights))


@cache
def uniform_mixture() -> F32s:
    """Return a setup mixture that gives every rank its share of every place."""
    return np.ones_like(SetupMixture.array(1).view(np.float32))
