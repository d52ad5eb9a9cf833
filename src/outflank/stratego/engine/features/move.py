"""The policy network's inputs: the game, the piece that moves, and its move.

Each is a number of about 1, and 0 where it does not apply. "Ours" is the mover's.
"""

from typing import Annotated

from outflank.native.types import F32, F32s, Struct
from outflank.stratego.engine.features.rows import width
from outflank.stratego.engine.numbering import RANK_COUNT

MAPS = 8
"""How many potential maps there are."""


class GameFeatures(Struct):
    """The state of the game, which is the same for every move."""

    always: F32
    lead: F32  # in strength
    outranking: F32  # our highest rank less the enemy's
    armed: Annotated[F32s, 2]  # these five: ours, then the enemy's
    hidden: Annotated[F32s, 2]
    unmoved: Annotated[F32s, 2]
    miners: Annotated[F32s, 2]
    spies: Annotated[F32s, 2]  # while there is a Marshal to take
    quiet: F32  # how near a draw is
    battle_bonus: F32
    two_square: F32
    flag_peril: F32  # the threat to our Flag that no piece is in time to meet
    flag_open: F32  # no Miner is needed to reach it
    flag_suspected: F32  # the enemy's odds for it
    intruder: F32  # how near to it the nearest enemy is
    flag_found: F32  # the odds of the enemy's likeliest Flag
    harried: F32  # how many moves running one of our pieces has made
    shuttling: Annotated[F32s, 2]  # whether our last move undid the one before, and the enemy's


class SquareFeatures(Struct):
    """What a square holds for the piece that moves."""

    peril: Annotated[F32s, 3]  # from an enemy beside it that is shown, has moved, or has not
    prey: Annotated[F32s, 3]  # the most that it would gain by attacking one of those
    corner_peril: Annotated[F32s, 2]  # from a shown enemy at its corner, and a hidden one
    corner_prey: F32
    at_stake: F32  # what an enemy beside it would gain by attacking as the enemy sees fit
    lure: F32  # or lose
    menace: F32  # what a shown enemy beside it has to fear from it, for all that it knows
    exits: F32
    safe_exits: F32
    protected: F32  # a stronger friend is beside it
    avenged: F32  # a friend beside it would beat the enemy that most threatens it
    in_line: F32  # the odds that a Scout could run at it
    aim: F32  # what it would gain by a run, if it is a Scout
    row: F32
    edge: F32
    away: F32  # from our Flag
    home: F32  # 2 on the Flag, and much less with each step away


class MoverFeatures(Struct):
    """The piece that moves."""

    rank: Annotated[F32s, RANK_COUNT]
    shown: F32
    moved: F32
    value: F32
    unbeaten: F32  # 1 if no enemy piece outranks it, and less for each that does
    secret: F32  # what showing it would cost
    decoy: F32  # the enemy's odds that it is a Bomb or the Flag
    shields: F32  # the dearest secret among the friends beside it
    in_the_way: F32  # what others would gain if it moved
    keeper: F32  # the threat to our Flag that it alone is in time to meet
    latest: F32  # it made our last move
    potentials: Annotated[F32s, MAPS]
    foremost: Annotated[F32s, MAPS]  # its potentials, as a part of any of our pieces' highest
    here: SquareFeatures


class AttackFeatures(Struct):
    """The battle that a move starts."""

    made: F32
    gain: F32
    wins: F32
    loses: F32
    bomb: F32
    flag: F32
    shown: F32  # these four: the defender
    moved: F32
    value: F32
    threat: F32  # to our Flag


class MoveFeatures(Struct):
    """One move."""

    game: GameFeatures
    mover: MoverFeatures
    there: SquareFeatures
    attack: AttackFeatures
    climbs: Annotated[F32s, MAPS]  # what it gains on each map
    unveils: F32  # it shows that the piece can move
    runs: F32  # it shows a Scout
    forward: F32
    answers: F32  # how much nearer it comes to the enemy's latest mover
    undoes: F32  # it goes back on our last move
    retreads: F32  # how often the piece has been there since the last battle
    guards: F32  # how much better the Flag is covered
    shutters: F32  # how many fewer squares a Scout could hit the Flag from
    frees: F32  # it makes room for a piece with somewhere to go


GAME_INPUTS, MOVE_INPUTS = width(GameFeatures), width(MoveFeatures)
MOVER_INPUTS = GAME_INPUTS + width(MoverFeatures)
"""Where the features end that every move of one piece shares."""
