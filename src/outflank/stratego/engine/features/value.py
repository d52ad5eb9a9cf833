"""The value network's inputs: a position in which both armies are known."""

from typing import Annotated

from outflank.native.types import F32, F32s, Struct
from outflank.stratego.engine.features.move import GameFeatures
from outflank.stratego.engine.features.rows import width
from outflank.stratego.engine.numbering import RANK_COUNT


class ArmyFeatures(Struct):
    """One side's forces."""

    counts: Annotated[F32s, 3, RANK_COUNT]  # of the unmoved, the moved and the shown, by rank
    suspected: Annotated[F32s, RANK_COUNT]  # the enemy's odds for the hidden ones' true ranks
    misread: F32  # the value of the hidden ones, as far as the enemy does not suspect it
    hunted: Annotated[F32s, 2, 2]  # by whether the prey is shown, and whether the hunter is
    advanced: Annotated[F32s, 3]  # its weak, middling and strong pieces
    few: Annotated[F32s, 2]  # how few can get out from behind its Bombs, and how few Miners
    dominance: F32  # how many of those outrank all of the enemy's
    invaders: Annotated[F32s, 2]  # the value of the shown and hidden ones among unmoved enemies

    sealed: F32  # Bombs enclose its Flag
    safe: F32  # and no Miner is left to come
    guarded: F32  # how near to the Flag its nearest piece is
    # How near an enemy is that can get in, and one that nothing could stop; then the same, as far
    # as the enemy knows where to go.
    raided: Annotated[F32s, 2, 2]
    outrun: F32  # the enemy would win a race for the Flags


class ValueFeatures(Struct):
    """A position, for the side to move."""

    game: GameFeatures
    score: F32  # of its search
    stranger: F32  # 1 in training's games against other styles, and 0 in play
    armies: Annotated[list[ArmyFeatures], 2]  # its own, then the enemy's


VALUE_INPUTS = width(ValueFeatures)
