"""The critic, which judges how a game will end when it is shown both armies.

In play it sees only games that a player has imagined. In training it also judges real ones, after
the moves are made.
"""

from math import tanh
from typing import Annotated

from outflank.native.intrinsics import clear, pointer_to
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32, F32s, I8s, I32s, Struct, float32
from outflank.stratego.engine.approaches import FAR, MINING, ON_FOOT, SALLYING, Approaches, chart
from outflank.stratego.engine.network import Network, Response, output, respond
from outflank.stratego.engine.reflex import Workings
from outflank.stratego.engine.surroundings import soft
from outflank.stratego.engine.traits import Situation
from outflank.stratego.rules import (
    APART,
    ATTACKER_WINS,
    FLAG,
    MINER,
    NOBODY,
    State,
    fight,
    is_movable,
    row_of,
    side_of,
)

DRAW = -0.6
"""What a draw is worth to both sides, where a win is 1 and a loss -1."""

_NEAR = 4


class Army(Struct):
    """One side's forces."""

    counts: Annotated[F32s, 3, 12]  # of the unmoved, the moved and the shown, by rank
    suspected: Annotated[F32s, 12]  # the enemy's odds for the hidden ones' true ranks
    misread: F32  # the worth of the hidden ones, as far as the enemy does not suspect it
    hunted: Annotated[F32s, 2, 2]  # by whether the prey is shown, and whether the hunter is
    advanced: Annotated[F32s, 3]  # its weak, middling and strong pieces
    few: Annotated[F32s, 2]  # how few can get out from behind its Bombs, and how few Miners
    dominance: F32  # how many of those outrank all of the enemy's
    invaders: Annotated[F32s, 2]  # the worth of the shown and hidden ones among unmoved enemies

    sealed: F32  # Bombs enclose its Flag
    safe: F32  # and no Miner is left to come
    guarded: F32  # how near to the Flag its nearest piece is
    # How near an enemy is that can get in, and one that nothing could stop; then the same, as far
    # as the enemy knows where to go.
    raided: Annotated[F32s, 2, 2]
    outrun: F32  # the enemy would win a race for the Flags


class Standing(Struct):
    """A position, for the side to move: the critic's inputs."""

    situation: Situation
    score: F32  # of its search
    stranger: F32  # 1 in training's games against other styles, and 0 in play
    armies: Annotated[list[Army], 2]  # its own, then the enemy's


STANDING = Standing.dtype.itemsize // 4


class Census(Struct):
    """What a standing is worked out from, by side."""

    approaches: Annotated[list[Approaches], 2]
    free: Annotated[I8s, 2, 40]  # the movable pieces that Bombs do not wall in
    count: Annotated[I32s, 2]  # of those
    highest: Annotated[I32s, 2]  # rank among them
    raid: Annotated[I32s, 2]  # the steps to its Flag of the nearest enemy that nothing could stop
    response: Response


@inline
def _muster(army: Army, census: Census, state: State, workings: Workings, side: int) -> None:
    """Count a side's pieces, and list those that are free."""
    chart(census.approaches[side], state, side)
    census.count[side] = census.highest[side] = miners = 0
    for piece in range(40 * side, 40 * side + 40):
        rank, square = state.rank[piece], state.square[piece]
        if square == NOBODY:
            continue
        army.counts[2 if state.shown[piece] else state.moved[piece], rank] += 0.5
        suspicion = workings.belief.odds[piece, rank]
        army.suspected[rank] += 0 if state.shown[piece] else suspicion
        if is_movable(rank) and census.approaches[side].distance[SALLYING, square] != FAR:
            census.free[side, census.count[side]] = piece
            census.count[side] += 1
            census.highest[side] = max(census.highest[side], rank)
            army.misread += (1 - suspicion) * workings.world.prices[side, rank] / 1000
            miners += rank == MINER
    army.few[0], army.few[1] = 4 / (2 + census.count[side]), 1 / (1 + miners)


@inline
def _note_piece(army: Army, census: Census, state: State, workings: Workings, piece: int) -> None:
    side, rank, square = side_of(piece), state.rank[piece], state.square[piece]
    price, row = workings.world.prices[side, rank], row_of(side, square)
    army.advanced[(rank - 1) // 3 - rank // 10] += max(0, row - 3) / 8
    army.invaders[1 - state.shown[piece]] += (row > 5) * price / 400
    army.dominance += rank > census.highest[1 - side]
    for index in range(census.count[1 - side]):
        enemy = census.free[1 - side, index]
        apart = APART[square, state.square[enemy]]
        if apart <= _NEAR and fight(state.rank[enemy], rank) == ATTACKER_WINS:
            army.hunted[state.shown[piece], state.shown[enemy]] += price / (100 * apart)


@inline
def _is_stopped(census: Census, state: State, raider: int, gate: int, steps: int) -> bool:
    """Tell whether a piece that is a raider's equal could be at the gate within `steps`."""
    side = 1 - side_of(raider)
    for index in range(census.count[side]):
        piece = census.free[side, index]
        if state.rank[piece] >= state.rank[raider] and APART[state.square[piece], gate] <= steps:
            return True
    return False


@inline
def _nearness(steps: int) -> float:
    return 0.0 if steps == FAR else 2 / (1 + steps * steps / 36)


@inline
def _note_flag(army: Army, census: Census, state: State, workings: Workings, side: int) -> None:
    ways, nearest, unstopped = census.approaches[side], FAR, FAR
    for index in range(census.count[1 - side]):
        raider = census.free[1 - side, index]
        way, square = MINING if state.rank[raider] == MINER else ON_FOOT, state.square[raider]
        steps, gate = ways.distance[way, square], ways.gate[way, square]
        nearest = min(nearest, steps)
        if steps < unstopped:
            time = steps - ways.distance[way, gate] + (side == state.ply & 1)
            unstopped = unstopped if _is_stopped(census, state, raider, gate, time) else steps
    for index in range(census.count[side]):
        apart = APART[state.square[census.free[side, index]], state.square[ways.flag]]
        army.guarded = max(army.guarded, _nearness(2 * apart))
    army.sealed = ways.distance[SALLYING, state.square[ways.flag]] == FAR
    army.safe, census.raid[side] = nearest == FAR, unstopped
    for known in range(2):
        share = workings.belief.odds[ways.flag, FLAG] if known else 1
        army.raided[known, 0] = share * _nearness(nearest)
        army.raided[known, 1] = share * _nearness(unstopped)


@kernel
def observe(standing: Standing, census: Census, state: State, workings: Workings) -> None:
    """Fill `standing` for a whole game's `state`, in which `workings` has just chosen a move."""
    clear(standing)
    standing.situation = workings.plan.of_game.situation
    standing.score, mover = soft(workings.tree.score / 100), state.ply & 1
    for side in range(2):
        _muster(standing.armies[side ^ mover], census, state, workings, side)
    for side in range(2):
        army = standing.armies[side ^ mover]
        for index in range(census.count[side]):
            _note_piece(army, census, state, workings, census.free[side, index])
        for kind in range(4):
            army.hunted[kind // 2, kind % 2] = soft(army.hunted[kind // 2, kind % 2]) / 2
        army.dominance = soft(army.dominance) / 2
        _note_flag(army, census, state, workings, side)
    loser = mover if census.raid[mover] < census.raid[1 - mover] else 1 - mover
    standing.armies[loser ^ mover].outrun = standing.armies[loser ^ mover].raided[1, 1]


@subroutine
def judge(critic: Network, standing: Standing, response: Response) -> float:
    """Return the result that the side to move can expect."""
    respond(critic, response, pointer_to(standing, float32), STANDING)
    return tanh(output(critic, response, 0))


@kernel
def result(state: State, side: int) -> float:
    """Return what a finished game was worth to a side."""
    return DRAW if state.winner == NOBODY else 1.0 if state.winner == side else -1.0
