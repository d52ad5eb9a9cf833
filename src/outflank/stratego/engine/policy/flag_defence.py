"""The defence of the Flag: who could reach it, and who could get there first to stop them."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import clear
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F64s, I8s, I32s, Struct
from outflank.stratego.engine.numbering import ARMY_SIZE, RANK_COUNT, piece_at, pieces_of, place_of
from outflank.stratego.engine.policy.flag_distances import (
    FAR,
    MINING,
    ON_FOOT,
    FlagDistances,
    update_distances,
)
from outflank.stratego.engine.search.world import World, piece_on, rank_of
from outflank.stratego.engine.terms import Terms
from outflank.stratego.rules import APART, BOMB, FLAG, MINER, NEXT, NOBODY, SPY, State


class FlagDefence(Struct):
    """The threat that each enemy piece poses. Pieces are numbered within their side."""

    raiders: Annotated[I8s, ARMY_SIZE]  # those that pose one
    count: int
    threat: Annotated[F64s, ARMY_SIZE]  # in points
    steps: Annotated[I32s, ARMY_SIZE]  # to its gate
    gate: Annotated[I8s, ARMY_SIZE]  # the last open square on its way
    stops: Annotated[F64s, ARMY_SIZE, RANK_COUNT]
    """The part of it that each of our ranks would stop."""
    best: Annotated[F64s, ARMY_SIZE, 2]  # how well its best and second-best defenders cover it
    defender: Annotated[I8s, ARMY_SIZE]  # the best
    alone: Annotated[F64s, ARMY_SIZE]
    """How much better each of our pieces covers than another would."""
    unmet: float  # what is left of all the threats
    nearness: float  # of the nearest enemy that could get in, from 0 to 1
    open: bool  # to a piece that is no Miner


@inline
def _cover(defence: FlagDefence, terms: Terms, enemy: int, rank: int, square: int) -> float:
    """Return how much of an intruder's threat a piece on `square` would meet in time."""
    late = APART[square, defence.gate[enemy]] - defence.steps[enemy] + 1
    return defence.stops[enemy, rank] / (1 + terms.defence_decay * max(0, late))


@inline
def _has_room(world: World, piece: int) -> bool:
    """Tell whether an enemy piece may be able to move at once."""
    if world.mobility[piece]:
        for way in range(4):
            beside = NEXT[world.square[piece], way]
            if beside != NOBODY and piece_on(world, beside, 1 - world.side) == NOBODY:
                return True
    return False


@inline
def _assess_enemy(
    defence: FlagDefence, distances: FlagDistances, world: World, terms: Terms, piece: int
) -> None:
    """Work out an enemy piece's threat, and put a price on its head."""
    enemy, square = place_of(piece), world.square[piece]
    for way in (ON_FOOT, MINING):
        if distances.distance[way, square] == FAR:
            continue
        nearness = exp(-terms.threat_decay * distances.distance[way, square])
        danger, threat = terms.intruder_threat * world.defeat[world.side] * nearness, 0.0
        for rank in range(SPY, BOMB):
            if (rank == MINER) == (way == MINING):
                threat += danger * world.odds[piece, rank]
                world.piece_values[piece, rank] += terms.intruder_bounty * danger
            defence.stops[enemy, rank] += threat
        if threat > 0:
            defence.nearness = max(defence.nearness, nearness)
            defence.open = defence.open or way == ON_FOOT
        if threat >= defence.threat[enemy]:
            gate = defence.gate[enemy] = distances.gate[way, square]
            defence.steps[enemy] = distances.distance[way, square] - distances.distance[way, gate]
        defence.threat[enemy] += threat


@inline
def _find_defenders(defence: FlagDefence, world: World, terms: Terms, enemy: int) -> None:
    best = second = 0.0
    for piece in pieces_of(world.side):
        if world.mobility[piece]:
            cover = _cover(defence, terms, enemy, rank_of(world, piece), world.square[piece])
            second = max(second, min(cover, best))
            if cover > best:
                best, defence.defender[enemy] = cover, piece
    defence.best[enemy, 0], defence.best[enemy, 1] = best, second
    defence.unmet += defence.threat[enemy] - best
    defence.alone[place_of(defence.defender[enemy])] += best - second


@kernel
def assess_defence(
    defence: FlagDefence, distances: FlagDistances, world: World, state: State, terms: Terms
) -> None:
    """Fill `defence`, and bring the `distances` to our Flag up to date."""
    clear(defence)
    update_distances(distances, state, world.side)
    for enemy in range(ARMY_SIZE):
        piece = piece_at(1 - world.side, enemy)
        if _has_room(world, piece):
            _assess_enemy(defence, distances, world, terms, piece)
        if defence.threat[enemy] > 0:
            defence.raiders[defence.count] = enemy
            defence.count += 1
            _find_defenders(defence, world, terms, enemy)


@subroutine
def safety_gained(
    defence: FlagDefence, world: World, terms: Terms, piece: int, target: int
) -> float:
    """Return how much better the Flag is covered once one of our pieces stands on `target`."""
    gained = 0.0
    for index in range(defence.count):
        enemy = defence.raiders[index]
        others = defence.best[enemy, 1 if defence.defender[enemy] == piece else 0]
        cover = _cover(defence, terms, enemy, rank_of(world, piece), target)
        gained += max(cover, others) - defence.best[enemy, 0]
    return gained


@subroutine
def lines_closed(world: World, source: int, target: int) -> int:
    """Return how many fewer squares have a clear run to our Flag after a quiet move."""
    flag, closed = world.square[world.prizes[world.side, FLAG]], 0
    for way in range(4):
        square, before, after = NEXT[flag, way], True, True
        while square != NOBODY and (before or after):
            empty = world.board[square] == NOBODY
            before &= empty
            after &= square == source or (empty and square != target)
            closed += int(before) - int(after)
            square = NEXT[square, way]
    return closed
