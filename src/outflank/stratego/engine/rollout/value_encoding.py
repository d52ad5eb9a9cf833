"""Work out the value network's features for a position."""

from typing import Annotated

from outflank.native.intrinsics import clear
from outflank.native.kernels import inline, kernel
from outflank.native.types import I8s, I32s, Struct
from outflank.stratego.engine.features.scaling import squash
from outflank.stratego.engine.features.value import ArmyFeatures, ValueFeatures
from outflank.stratego.engine.mlp import Accumulator
from outflank.stratego.engine.numbering import ARMY_SIZE, pieces_of
from outflank.stratego.engine.pipeline import Scratch
from outflank.stratego.engine.policy.flag_distances import (
    FAR,
    MINING,
    ON_FOOT,
    TO_CENTRE,
    FlagDistances,
    update_distances,
)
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

_NEAR = 4


class ValueScratch(Struct):
    """What the features are worked out from, by side."""

    distances: Annotated[list[FlagDistances], 2]
    free: Annotated[I8s, 2, ARMY_SIZE]  # the movable pieces that Bombs do not wall in
    count: Annotated[I32s, 2]  # of those
    highest: Annotated[I32s, 2]  # rank among them
    raid: Annotated[I32s, 2]  # the steps to its Flag of the nearest enemy that nothing could stop
    accumulator: Accumulator


@inline
def _count_army(
    army: ArmyFeatures, work: ValueScratch, state: State, scratch: Scratch, side: int
) -> None:
    """Count a side's pieces, and list those that are free."""
    update_distances(work.distances[side], state, side)
    work.count[side] = work.highest[side] = miners = 0
    for piece in pieces_of(side):
        rank, square = state.rank[piece], state.square[piece]
        if square == NOBODY:
            continue
        army.counts[2 if state.shown[piece] else state.moved[piece], rank] += 0.5
        suspicion = scratch.belief.odds[piece, rank]
        army.suspected[rank] += 0 if state.shown[piece] else suspicion
        if is_movable(rank) and work.distances[side].distance[TO_CENTRE, square] != FAR:
            work.free[side, work.count[side]] = piece
            work.count[side] += 1
            work.highest[side] = max(work.highest[side], rank)
            army.misread += (1 - suspicion) * scratch.world.rank_values[side, rank] / 1000
            miners += rank == MINER
    army.few[0], army.few[1] = 4 / (2 + work.count[side]), 1 / (1 + miners)


@inline
def _note_piece(
    army: ArmyFeatures, work: ValueScratch, state: State, scratch: Scratch, piece: int
) -> None:
    side, rank, square = side_of(piece), state.rank[piece], state.square[piece]
    value, row = scratch.world.rank_values[side, rank], row_of(side, square)
    army.advanced[(rank - 1) // 3 - rank // 10] += max(0, row - 3) / 8
    army.invaders[1 - state.shown[piece]] += (row > 5) * value / 400
    army.dominance += rank > work.highest[1 - side]
    for index in range(work.count[1 - side]):
        enemy = work.free[1 - side, index]
        apart = APART[square, state.square[enemy]]
        if apart <= _NEAR and fight(state.rank[enemy], rank) == ATTACKER_WINS:
            army.hunted[state.shown[piece], state.shown[enemy]] += value / (100 * apart)


@inline
def _is_stopped(work: ValueScratch, state: State, raider: int, gate: int, steps: int) -> bool:
    """Tell whether a piece that is a raider's equal could be at the gate within `steps`."""
    side = 1 - side_of(raider)
    for index in range(work.count[side]):
        piece = work.free[side, index]
        if state.rank[piece] >= state.rank[raider] and APART[state.square[piece], gate] <= steps:
            return True
    return False


@inline
def _nearness(steps: int) -> float:
    return 0.0 if steps == FAR else 2 / (1 + steps * steps / 36)


@inline
def _note_flag(
    army: ArmyFeatures, work: ValueScratch, state: State, scratch: Scratch, side: int
) -> None:
    distances, nearest, unstopped = work.distances[side], FAR, FAR
    for index in range(work.count[1 - side]):
        raider = work.free[1 - side, index]
        way, square = MINING if state.rank[raider] == MINER else ON_FOOT, state.square[raider]
        steps, gate = distances.distance[way, square], distances.gate[way, square]
        nearest = min(nearest, steps)
        if steps < unstopped:
            time = steps - distances.distance[way, gate] + (side == state.ply & 1)
            unstopped = unstopped if _is_stopped(work, state, raider, gate, time) else steps
    for index in range(work.count[side]):
        apart = APART[state.square[work.free[side, index]], state.square[distances.flag]]
        army.guarded = max(army.guarded, _nearness(2 * apart))
    army.sealed = distances.distance[TO_CENTRE, state.square[distances.flag]] == FAR
    army.safe, work.raid[side] = nearest == FAR, unstopped
    for known in range(2):
        share = scratch.belief.odds[distances.flag, FLAG] if known else 1
        army.raided[known, 0] = share * _nearness(nearest)
        army.raided[known, 1] = share * _nearness(unstopped)


@kernel
def encode_position(
    features: ValueFeatures, work: ValueScratch, state: State, scratch: Scratch
) -> None:
    """Fill `features` for a whole game's `state`, in which `scratch` has just chosen a move."""
    clear(features)
    features.game = scratch.policy.of_game.game
    features.score, mover = squash(scratch.tree.score / 100), state.ply & 1
    for side in range(2):
        _count_army(features.armies[side ^ mover], work, state, scratch, side)
    for side in range(2):
        army = features.armies[side ^ mover]
        for index in range(work.count[side]):
            _note_piece(army, work, state, scratch, work.free[side, index])
        for kind in range(4):
            army.hunted[kind // 2, kind % 2] = squash(army.hunted[kind // 2, kind % 2]) / 2
        army.dominance = squash(army.dominance) / 2
        _note_flag(army, work, state, scratch, side)
    loser = mover if work.raid[mover] < work.raid[1 - mover] else 1 - mover
    features.armies[loser ^ mover].outrun = features.armies[loser ^ mover].raided[1, 1]
