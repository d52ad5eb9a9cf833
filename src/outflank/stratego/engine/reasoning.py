"""The numbers that training does not set: Hard's belief, and where the others start from."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.stratego.engine import clues, prospects
from outflank.stratego.engine.critic import STANDING, Standing
from outflank.stratego.engine.network import Network
from outflank.stratego.engine.plan import POINTS
from outflank.stratego.engine.schools import Schools
from outflank.stratego.engine.traits import TRAITS, Traits
from outflank.stratego.pieces import Rank

TERMS: Mapping[str, float] = {
    "steepness": 0.85,  # how fast a piece loses value as more enemies outrank it
    "body": 5,  # what it keeps however many do
    "trade": 0.2,  # how keen the side ahead is on even trades
    "spy": 180,  # added to the Spy while the enemy Marshal lives
    "miner": 170,  # shared among the Miners while the enemy has Bombs
    "scout": 20,  # shared among the Scouts
    "bomb": 40,
    "flag": 0.4,  # the Flag, as a part of an army's strength
    "seal": 0.2,  # one of our Bombs beside the Flag, as a part of the Flag
    "breach": 0.3,  # one of the enemy's
    "own_secret": 0.2,  # a hidden rank of ours, as a part of the piece's worth
    "enemy_secret": 0.25,  # one of the enemy's
    "curiosity": 12,  # learning any enemy rank
    "daring": 1.1,  # the chance that the enemy makes a blind attack that looks good to it
    "rashness": 0.07,  # the chance that it makes any
    "dread": 2.0,  # the extra cost of walking into a Bomb, which would have waited
    "caution": 0.5,  # the extra cost of losing any other blind attack
    "paranoia": 0.6,  # the extra odds that a piece beside a shown one of ours is the stronger
    "leisure": 0.3,  # what a probe's gain loses for being just as available later
    "haste": 0.06,  # what a gain loses by coming a ply later
    "alarm": 0.45,  # an intruder at the Flag, as a part of the Flag
    "bounty": 0.35,  # the part of that which its capture earns
    "urgency": 0.22,  # what an intruder's threat loses with each step that it has to go
    "lateness": 0.5,  # what a defender loses with each step that it would be late
    "tedium": 1.4,  # how much a visit to a square counts against going there again
    "impatience": 300,  # what a battle is worth on the brink of a draw
}

CEILINGS: Mapping[str, float] = {"haste": 0.3, "steepness": 2.0, "leisure": 0.9}
"""Past these, a term would lose its meaning."""

# What each sign of stillness or of a cluster adds to the log-odds of the Flag, and of a Bomb.
_FORMATION = {
    clues.STILL: (0.0, 2.5),
    clues.IDLE: (-0.5, 0.8),
    clues.BURIED: (2.0, 0.4),
    clues.BURIES: (0.4, 0.2),
    clues.SOLE_BURIES: (-0.5, 2.0),
    clues.BOMB_AT_CORNER: (-0.3, 2.0),
    clues.BOMB_NEXT_BUT_ONE: (0.4, 0.8),
    clues.BESIDE_MOVER: (-1.5, 0.5),
    clues.BESIDE_MOVER + 1: (-1.0, 0.0),
    clues.BESIDE_MOVER + 2: (-1.0, 0.0),
    clues.SET_UP_BESIDE + Rank.BOMB: (0.0, 0.8),
    clues.SET_UP_BESIDE + 12 + Rank.BOMB: (1.5, 0.0),
    clues.SET_UP_BESIDE + 24 + Rank.BOMB: (1.5, -0.4),
}

PRIOR_STRENGTH = 0.25
"""A confident placement prior would decode our own generator's armies instead of reasoning."""

# How much likelier than average each rank is in each row, back row first.
_PLACEMENT = {
    Rank.SCOUT: (0.4, 0.7, 1.3, 1.6),
    Rank.MINER: (2.0, 1.3, 0.5, 0.2),
    Rank.MARSHAL: (0.3, 1.4, 1.9, 0.4),
}
_BEHIND_LAKES = 1.5  # for the Marshal, in the two middle rows
_CONVICTION = 2.0  # the weight of the starting plans against tactics


@cache
def no_evidence() -> NDArray[np.float32]:
    """Return a belief's weights that only count ranks and note who has moved."""
    return _flat(Network.array(1))


@cache
def evidence(prior: bool) -> NDArray[np.float32]:
    """Return a belief's weights for stillness and buried Flags, and perhaps the placement prior."""
    network = Network.array(1)
    weights = network["direct"][0]
    for clue, log_odds in _FORMATION.items():
        weights[clue, [Rank.FLAG, Rank.BOMB]] = log_odds
    for rank, rows in _PLACEMENT.items() if prior else ():
        liking = np.repeat(rows, 5).reshape(4, 5)
        if rank is Rank.MARSHAL:
            liking[1:3, 2:4] *= _BEHIND_LAKES
        places = slice(clues.STILL_PLACE, clues.STILL_PLACE + liking.size)
        weights[places, rank] = PRIOR_STRENGTH * np.log(liking.ravel())
    return _flat(network)


@cache
def instinct() -> NDArray[np.float32]:
    """Return the plans' weights for advancing on goals, keeping clear and guarding the Flag."""
    both = Traits.array(2)  # points for each unit of a trait
    step, attack = both
    step.climbs[[prospects.HUNT, prospects.CHALLENGE, prospects.PROBE]] = 2.5, 2.0, 3.5
    step.climbs[[prospects.STORM, prospects.ENGAGE, prospects.COMPANY]] = 2.0, 1.5, 0.5
    step.climbs[prospects.SHOWN_DANGER] = -2.0
    step.retreads, step.guards, step.shutters, step.frees = -2.0, 15.0, 4.0, 1.5
    step.unveils, step.runs = -2.5, -5.0
    attack.unveils, attack.mover.heights[prospects.PROBE] = -2.5, 2.0

    network = Network.array(1)
    network["direct"][0, :TRAITS, :2] = _flat(both).reshape(2, TRAITS).T * _CONVICTION / POINTS
    return _flat(network)


@cache
def critic() -> NDArray[np.float32]:
    """Return a critic's weights that go by the lead alone."""
    network, weights = Network.array(1), Standing.array(1)
    weights["situation"]["lead"] = 1
    network["direct"][0, :STANDING, 0] = _flat(weights)
    return _flat(network)


@cache
def schools() -> NDArray[np.float32]:
    """Return schools that like every rank in every place."""
    return np.ones_like(_flat(Schools.array(1)))


def _flat(structs: Any) -> NDArray[np.float32]:
    return np.asarray(structs).view(np.float32)
