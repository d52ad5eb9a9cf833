"""The numbers that the players run on: those set by reasoning, and those that training fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from outflank.stratego.engine import clues
from outflank.stratego.engine.world import Terms
from outflank.stratego.formations import FAMILIES
from outflank.stratego.pieces import Rank

SHIPPED = Path(__file__).with_name("weights.npz")

STARTING_TERMS: Mapping[str, float] = {
    "steepness": 1.0,  # how fast a piece loses value as more enemies outrank it
    "trade": 0.2,  # how keen the side ahead is on even trades
    "spy": 150,  # added to the Spy while the enemy Marshal lives
    "miner": 120,  # shared among the Miners while the enemy has Bombs
    "scout": 20,  # shared among the Scouts
    "bomb": 40,
    "flag": 0.4,  # the Flag, as a part of an army's strength
    "seal": 0.2,  # one of our Bombs beside the Flag, as a part of the Flag
    "breach": 0.3,  # one of the enemy's
    "own_secret": 0.2,  # a hidden rank of ours, as a part of the piece's worth
    "enemy_secret": 0.25,  # one of the enemy's
    "curiosity": 12,  # learning any enemy rank
    "daring": 0.9,  # the chance that the enemy makes a blind attack that looks good to it
    "rashness": 0.07,  # the chance that it makes any
    "dread": 2.0,  # the extra cost of walking into a Bomb, which would have waited
    "caution": 0.35,  # the extra cost of losing any other blind attack
    "paranoia": 0.6,  # the extra odds that a piece beside a shown one of ours is the stronger
    "leisure": 0.3,  # what a probe's gain loses for being just as available later
    "shutter": 0.002,  # each square from which a Scout could hit our Flag, as a part of the Flag
    "haste": 0.06,  # what a gain loses by coming a ply later
    "pull": 0.5,  # the weight of plans against tactics
    "ambition": 25,  # the most that a step of a plan is worth
    "fade": 0.1,  # what a prospect loses with each step
    "prey": 0.6,  # what is left of one whose object can run away
    "wariness": 0.5,  # the weight of risks along the way
    "fear": 0.1,  # the cost of standing near a shown piece that would attack
    "bluff": 0.3,  # the pull on a hidden piece of an enemy that must fear it
    "company": 20,  # the pull of the General on the Spy, and of an advanced Miner on officers
    "make_way": 0.4,  # stepping aside for a piece with prospects
    "alarm": 0.6,  # an intruder at the Flag, as a part of the Flag
    "bounty": 0.5,  # the part of that which its capture earns
    "urgency": 0.22,  # what an intruder's threat loses with each step that it has to go
    "lateness": 0.5,  # what a defender loses with each step that it would be late
    "stillness": 2.5,  # the cost of showing that a piece can move
    "tedium": 0.5,  # the cost of returning to a square
    "impatience": 300,  # what a battle is worth on the brink of a draw
}

CEILINGS: Mapping[str, float] = {"haste": 0.3, "fade": 0.5, "steepness": 2.0, "leisure": 0.9}
"""Past these, a term would lose its meaning."""

PRIOR_STRENGTH = 0.25
"""A confident placement prior would decode our own generator's armies instead of reasoning."""

# How much likelier than average each rank is in each row, back row first.
_PLACEMENT = {
    Rank.SCOUT: (0.4, 0.7, 1.3, 1.6),
    Rank.MINER: (2.0, 1.3, 0.5, 0.2),
    Rank.MARSHAL: (0.3, 1.4, 1.9, 0.4),
}
_BEHIND_LAKES = 1.5  # for the Marshal, in the two middle rows


def no_evidence() -> NDArray[np.float32]:
    """Return belief weights that only count ranks and note who has moved."""
    return np.zeros((clues.CLUES, len(Rank)), np.float32)


@cache
def reasoned_evidence(prior: bool) -> NDArray[np.float32]:
    """Return belief weights for stillness and buried Flags, and perhaps the placement prior."""
    weights = no_evidence()
    weights[[[clues.STILL], [clues.IDLE]], [Rank.FLAG, Rank.BOMB]] = 1.0
    weights[[clues.BURIED, clues.SOLE_BURIED], Rank.FLAG] = 2.0
    weights[[clues.BURIES, clues.SOLE_BURIES], Rank.BOMB] = 0.2, 1.5
    weights[clues.SET_UP_BESIDE + Rank.BOMB, Rank.FLAG] = 0.7
    for rank, rows in _PLACEMENT.items() if prior else ():
        liking = np.repeat(rows, 5).reshape(4, 5)
        if rank is Rank.MARSHAL:
            liking[1:3, 2:4] *= _BEHIND_LAKES
        places = slice(clues.STILL_PLACE, clues.STILL_PLACE + liking.size)
        weights[places, rank] = PRIOR_STRENGTH * np.log(liking.ravel())
    return weights


@dataclass(frozen=True)
class Weights:
    """All that `outflank train stratego` fits."""

    evidence: NDArray[np.float32]
    """Master's belief: see `belief.Weights`."""
    terms: Mapping[str, float]
    families: Mapping[str, float]
    """How often the players bring each family of army."""

    @classmethod
    def untrained(cls) -> "Weights":
        return cls(reasoned_evidence(prior=True), STARTING_TERMS, dict.fromkeys(FAMILIES, 1.0))

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path) as saved:
            terms, families = (
                dict(zip(names, saved[key].tolist(), strict=True))
                for key, names in (("terms", STARTING_TERMS), ("families", FAMILIES))
            )
            return cls(
                saved["evidence"].astype(np.float32).reshape(clues.CLUES, 12), terms, families
            )

    def save(self, file: BinaryIO) -> None:
        terms = [self.terms[name] for name in STARTING_TERMS]
        families = [self.families[name] for name in FAMILIES]
        np.savez_compressed(file, evidence=self.evidence, terms=terms, families=families)

    def kernel_terms(self) -> Any:
        """Return the terms as a `Terms` record."""
        record = Terms.new()
        for name, value in self.terms.items():
            setattr(record, name, value)
        return record


@cache
def shipped() -> Weights:
    """Return the weights in the package."""
    return Weights.load(SHIPPED)
