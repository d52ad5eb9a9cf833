"""The game as one player takes it to be: its own ranks, odds for the enemy's, and their values.

A world of certain odds is an ordinary game of perfect information, so one search serves the players
that determinize an army and the one that weighs every rank.
"""

from typing import Annotated

import numpy as np

from outflank.native.intrinsics import lowest_bit
from outflank.native.kernels import inline, kernel
from outflank.native.types import F32s, F64s, I8s, I32s, Struct, U64s, uint64
from outflank.stratego.engine.numbering import ARMY_SIZE, PIECE_COUNT, RANK_COUNT, place_of
from outflank.stratego.rules import (
    ATTACKER_WINS,
    DEFENDER_WINS,
    FLAG,
    MINER,
    NOBODY,
    SCOUT,
    fight,
    is_movable,
    side_of,
)

DECLINED = 3
"""A fourth result of an attack: the piece has a rank that would not have made it."""

PATIENCE = 200
"""How many moves may pass without a battle, where the rules set no lower limit."""

OUR_MOVE, THEIR_REPLY = 0, 1
"""The first two plies of a search."""

# A piece's status is a bit for each rank that it may have, and these.
ANY_RANK, SHOWN, MOVED = 0xFFF, 0x1000, 0x2000
SPARED = 0x4000  # the enemy has declined to attack it where it stands, and will not think again

# A set of squares is two words, for ranks 1 to 5 and 6 to 10.
BIT = np.array([1 << at % 50 for at in range(100)], np.uint64)


class World(Struct):
    """A position to search. Values are in points: a Marshal starts at about 1,000."""

    side: int  # the one that is thinking: "ours"
    lead: float  # the logarithm of its strength over the enemy's
    winning: float  # its chance, by that
    battle_bonus: float  # what any battle is worth to it, as a draw comes nearer
    threat_bias: float
    """How much likelier a piece is to be stronger, once beside a shown one of ours."""
    aversion: Annotated[F32s, RANK_COUNT]
    """How much more it hurts to lose a blind attack on each rank."""
    caution: float
    """How much more still, for each point lost: a lead makes the chance of winning concave."""
    rank_values: Annotated[F32s, 2, RANK_COUNT]  # what a piece of each rank is worth to each side
    board: Annotated[I8s, 100]
    square: Annotated[I8s, PIECE_COUNT]
    status: Annotated[I32s, PIECE_COUNT]
    mobility: Annotated[F32s, PIECE_COUNT]  # the chance that a piece can move
    odds: Annotated[F32s, PIECE_COUNT, RANK_COUNT]  # of each rank, as we know or believe them
    piece_values: Annotated[F32s, PIECE_COUNT, RANK_COUNT]
    """What losing the piece would cost, if it has that rank."""
    secret: Annotated[F32s, PIECE_COUNT, RANK_COUNT]  # what showing it would
    ranks_hidden: bool  # whether the enemy must go by the public odds of our hidden pieces
    # How it sees an attack on one of those: by our piece, whether that has moved, and its own rank.
    attack_chance: Annotated[F32s, ARMY_SIZE, 2, RANK_COUNT]  # the chance that it makes it
    attack_gain: Annotated[F32s, ARMY_SIZE, 2, RANK_COUNT]  # what it expects to gain
    winnings: Annotated[F32s, RANK_COUNT, RANK_COUNT]
    """By our rank and its own: what such an attack wins it."""
    losses: Annotated[F32s, RANK_COUNT, RANK_COUNT]  # or loses
    defeat: Annotated[F64s, 2]  # what losing the game would cost each side
    armed: Annotated[I32s, 2]  # how many movable pieces each side has
    held: Annotated[U64s, 2, 2]  # each side's squares
    prizes: Annotated[I8s, 2, 2]  # each side's likeliest Flag and Spy, which Scouts run at


class ChanceNode(Struct):
    """The ways that one move may turn out, by the result of its battle."""

    chance: Annotated[F64s, 4]  # they sum to less than 1 where a Flag may fall
    ranks: Annotated[I32s, 4]  # the enemy piece's ranks that lead to each


@inline
def place(world: World, piece: int, square: int) -> None:
    world.board[square], world.square[piece] = piece, square
    world.held[side_of(piece), 1 if square >= 50 else 0] |= BIT[square]


@inline
def lift(world: World, piece: int) -> None:
    square = world.square[piece]
    world.board[square] = world.square[piece] = NOBODY
    world.held[side_of(piece), 1 if square >= 50 else 0] &= ~BIT[square]


@inline
def piece_on(world: World, square: int, side: int) -> int:
    """Return the piece of `side` on a square, or `NOBODY`, as it is for no square."""
    piece = NOBODY if square == NOBODY else world.board[square]
    return piece if piece != NOBODY and side_of(piece) == side else NOBODY


@inline
def rank_of(world: World, piece: int) -> int:
    """Return the rank of one of our pieces, or of a shown one."""
    return lowest_bit(uint64(world.status[piece]))


@inline
def can_wait(world: World, attacker: int, defender: int) -> bool:
    """Tell whether our attack is a probe of an unmoved piece, which will still be there later."""
    if side_of(attacker) != world.side or world.status[defender] & (MOVED | SHOWN):
        return False
    return rank_of(world, attacker) != MINER and defender != world.prizes[1 - world.side, FLAG]


@inline
def _battle_gain(
    world: World, attacker: int, defender: int, attacking: int, defending: int, ply: int
) -> float:
    """Return what a battle between two pieces of these ranks gains the attacker."""
    we_attack, target = side_of(attacker) == world.side, world.status[defender]
    result = fight(attacking, defending)
    gain = world.piece_values[defender, defending] if result != DEFENDER_WINS else 0.0
    gain -= world.piece_values[attacker, attacking] if result != ATTACKER_WINS else 0.0
    if not target & SHOWN:
        if we_attack and result == DEFENDER_WINS:
            gain *= (1 + world.aversion[defending]) * (1 - world.caution * gain)
        gain += world.secret[defender, defending]
        if not we_attack and world.ranks_hidden and ply > THEIR_REPLY:
            gain = world.attack_gain[place_of(defender), 1 if target & MOVED else 0, attacking]
    return gain - (0.0 if world.status[attacker] & SHOWN else world.secret[attacker, attacking])


@kernel
def expected_gain(
    world: World, node: ChanceNode, attacker: int, defender: int, far: bool, ply: int
) -> float:
    """Fill `node` for an attack, and return what it can be expected to gain the attacker.

    After `OUR_MOVE` an attacker first uses what it knows. It spares a shown piece that would beat
    it, and the enemy attacks a hidden one by its `attack_chance`, which owes nothing to that
    piece's true rank. After `THEIR_REPLY`, nor does the gain. A `far` attack needs a Scout.
    """
    we_attack = side_of(attacker) == world.side
    ours, theirs = (attacker, defender) if we_attack else (defender, attacker)
    own, target = rank_of(world, ours), world.status[defender]
    for result in range(4):
        node.chance[result] = node.ranks[result] = 0
    gain = total = 0.0
    ranks = uint64(world.status[theirs] & ANY_RANK)
    while ranks:
        # 1. Take each rank that the enemy piece may have, and ask if the attack would be made.
        rank = lowest_bit(ranks)
        ranks &= ranks - uint64(1)
        attacking, defending = (own, rank) if we_attack else (rank, own)
        result = fight(attacking, defending)
        chance: float = world.odds[theirs, rank]
        if not is_movable(attacking) or (far and attacking != SCOUT):
            willing = 0.0
        elif target & SHOWN:
            willing = 1.0 if ply == OUR_MOVE or result != DEFENDER_WINS else 0.0
        elif we_attack or target & SPARED:
            willing = 1.0 * we_attack
        else:
            willing = world.attack_chance[place_of(ours), 1 if target & MOVED else 0, rank]
        if target & SHOWN and not we_attack and willing and result == ATTACKER_WINS:
            chance *= world.threat_bias

        # 2. Share its chance between declining and the battle's result.
        total += chance
        node.chance[DECLINED] += chance * (1 - willing)
        node.ranks[DECLINED] |= (willing < 1) << rank
        if willing:
            gain += (
                chance
                * willing
                * _battle_gain(world, attacker, defender, attacking, defending, ply)
            )
            if defending != FLAG:
                node.chance[result] += chance * willing
                node.ranks[result] |= 1 << rank
    for result in range(4):
        node.chance[result] *= 1 / total
    return gain / total
