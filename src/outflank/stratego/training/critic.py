"""What training's critic sees of a position, to judge how the game will end.

It sees both armies' true ranks, which makes it a steadier judge of a move than the game's result.
It only ever judges moves that have been made: no player consults it.
"""

from typing import Annotated

from outflank.native.kernels import inline, kernel
from outflank.native.types import F32, F32s, Struct
from outflank.stratego.engine.belief import Belief
from outflank.stratego.engine.network import Network
from outflank.stratego.engine.surroundings import soft
from outflank.stratego.engine.traits import Situation
from outflank.stratego.engine.weights import Numbers
from outflank.stratego.engine.world import World
from outflank.stratego.rules import (
    APART,
    ATTACKER_WINS,
    BOMB,
    FLAG,
    MINER,
    NEXT,
    NOBODY,
    State,
    fight,
    is_movable,
    row_of,
)

_NEAR = 4


class Army(Struct):
    """One side's forces."""

    counts: Annotated[F32s, 3, 12]  # of the unmoved, the moved and the shown, by rank
    suspected: Annotated[F32s, 12]  # the enemy's odds for the hidden ones' true ranks
    hunted: Annotated[F32s, 2, 2]  # by whether the prey is shown, and whether the hunter is
    advanced: Annotated[F32s, 3]  # its weak, middling and strong pieces
    sealed: F32  # Bombs enclose its Flag
    nearness: Annotated[F32s, 3]  # to its Flag: of a defender, an enemy, and one that can get in


class Standing(Struct):
    """A position, for the side to move."""

    situation: Situation
    score: F32  # of its search
    rival: F32  # 1 if its opponent is a learner too
    armies: Annotated[list[Army], 2]  # its own, then the enemy's


def untrained() -> Numbers:
    """Return a critic that goes by the lead alone."""
    network, weights = Network.array(1), Standing.array(1)
    weights["situation"]["lead"] = 1
    network["direct"][0, : Standing.dtype.itemsize // 4, 0] = weights.view("float32")
    return network.view("float32")


@inline
def _note_piece(army: Army, state: State, world: World, belief: Belief, piece: int) -> None:
    side, rank, square = piece // 40, state.rank[piece], state.square[piece]
    army.counts[2 if state.shown[piece] else state.moved[piece], rank] += 0.5
    army.suspected[rank] += 0 if state.shown[piece] else belief.odds[piece, rank]
    if not is_movable(rank):
        return
    army.advanced[(rank - 1) // 3 - rank // 10] += max(0, row_of(side, square) - 3) / 8
    for enemy in range(40 - 40 * side, 80 - 40 * side):
        if state.square[enemy] != NOBODY and APART[square, state.square[enemy]] <= _NEAR:
            hunter = state.rank[enemy]
            if is_movable(hunter) and fight(hunter, rank) == ATTACKER_WINS:
                danger = world.prices[side, rank] / (100 * APART[square, state.square[enemy]])
                army.hunted[state.shown[piece], state.shown[enemy]] += danger


@inline
def _note_flag(army: Army, state: State, flag: int) -> None:
    square, army.sealed = state.square[flag], 1
    for way in range(4):
        if NEXT[square, way] != NOBODY:
            beside = state.board[NEXT[square, way]]
            army.sealed *= beside != NOBODY and state.rank[beside] == BOMB
    for piece in range(80):
        if state.square[piece] != NOBODY and is_movable(state.rank[piece]):
            nearness, hostile = (
                2 * 0.8 ** APART[square, state.square[piece]],
                piece // 40 ^ flag // 40,
            )
            army.nearness[hostile] = max(army.nearness[hostile], nearness)
            if hostile and (state.rank[piece] == MINER or not army.sealed):
                army.nearness[2] = max(army.nearness[2], nearness)


@kernel
def observe(
    standings: list[Standing],
    situation: Situation,
    score: float,
    state: State,
    world: World,
    belief: Belief,
) -> None:
    """Fill the zeroed standing for this turn, given the game's own `state`."""
    standing = standings[state.ply // 2]
    standing.situation, standing.score = situation, soft(score / 100)
    for piece in range(80):
        if state.square[piece] != NOBODY:
            army = standing.armies[piece // 40 ^ world.side]
            _note_piece(army, state, world, belief, piece)
            if state.rank[piece] == FLAG:
                _note_flag(army, state, piece)
    for index in range(2):
        hunted = standing.armies[index].hunted
        for kind in range(4):
            hunted[kind // 2, kind % 2] = soft(hunted[kind // 2, kind % 2]) / 2
