"""The defence of the Flag: who could reach it, and who could get there first to stop them."""

from math import exp
from typing import Annotated

from outflank.native.intrinsics import clear
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F64s, I8s, I32s, Struct
from outflank.stratego.engine.approaches import FAR, MINING, ON_FOOT, Approaches, chart
from outflank.stratego.engine.world import Terms, World, piece_on, rank_of
from outflank.stratego.rules import APART, BOMB, FLAG, MINER, NEXT, NOBODY, SPY, State


class Guard(Struct):
    """The threat that each enemy piece poses. Pieces are numbered within their side."""

    raiders: Annotated[I8s, 40]  # those that pose one
    count: int
    threat: Annotated[F64s, 40]  # in points
    steps: Annotated[I32s, 40]  # to its gate
    gate: Annotated[I8s, 40]  # the last open square on its way
    stops: Annotated[F64s, 40, 12]  # the part of it that each of our ranks would stop
    best: Annotated[F64s, 40, 2]  # how well its best and second-best defenders cover it
    defender: Annotated[I8s, 40]  # the best
    alone: Annotated[F64s, 40]  # how much better each of our pieces covers than another would
    unmet: float  # what is left of all the threats
    nearness: float  # of the nearest enemy that could get in, from 0 to 1
    open: bool  # to a piece that is no Miner


@inline
def _cover(guard: Guard, terms: Terms, enemy: int, rank: int, square: int) -> float:
    """Return how much of an intruder's threat a piece on `square` would meet in time."""
    late = APART[square, guard.gate[enemy]] - guard.steps[enemy] + 1
    return guard.stops[enemy, rank] / (1 + terms.lateness * max(0, late))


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
def _size_up(guard: Guard, ways: Approaches, world: World, terms: Terms, piece: int) -> None:
    """Work out an enemy piece's threat, and put a price on its head."""
    enemy, square = piece % 40, world.square[piece]
    for way in (ON_FOOT, MINING):
        if ways.distance[way, square] == FAR:
            continue
        nearness = exp(-terms.urgency * ways.distance[way, square])
        alarm, threat = terms.alarm * world.defeat[world.side] * nearness, 0.0
        for rank in range(SPY, BOMB):
            if (rank == MINER) == (way == MINING):
                threat += alarm * world.odds[piece, rank]
                world.worth[piece, rank] += terms.bounty * alarm
            guard.stops[enemy, rank] += threat
        if threat > 0:
            guard.nearness, guard.open = max(guard.nearness, nearness), guard.open or way == ON_FOOT
        if threat >= guard.threat[enemy]:
            gate = guard.gate[enemy] = ways.gate[way, square]
            guard.steps[enemy] = ways.distance[way, square] - ways.distance[way, gate]
        guard.threat[enemy] += threat


@inline
def _find_defenders(guard: Guard, world: World, terms: Terms, enemy: int) -> None:
    best = second = 0.0
    for piece in range(40 * world.side, 40 * world.side + 40):
        if world.mobility[piece]:
            cover = _cover(guard, terms, enemy, rank_of(world, piece), world.square[piece])
            second = max(second, min(cover, best))
            if cover > best:
                best, guard.defender[enemy] = cover, piece
    guard.best[enemy, 0], guard.best[enemy, 1] = best, second
    guard.unmet += guard.threat[enemy] - best
    guard.alone[guard.defender[enemy] % 40] += best - second


@kernel
def assess(guard: Guard, ways: Approaches, world: World, state: State, terms: Terms) -> None:
    """Fill `guard`, and bring the `ways` to our Flag up to date."""
    clear(guard)
    chart(ways, state, world.side)
    for enemy in range(40):
        piece = 40 - 40 * world.side + enemy
        if _has_room(world, piece):
            _size_up(guard, ways, world, terms, piece)
        if guard.threat[enemy] > 0:
            guard.raiders[guard.count] = enemy
            guard.count += 1
            _find_defenders(guard, world, terms, enemy)


@subroutine
def safety_gained(guard: Guard, world: World, terms: Terms, piece: int, target: int) -> float:
    """Return how much better the Flag is covered once one of our pieces stands on `target`."""
    gained = 0.0
    for index in range(guard.count):
        enemy = guard.raiders[index]
        others = guard.best[enemy, 1 if guard.defender[enemy] == piece else 0]
        cover = _cover(guard, terms, enemy, rank_of(world, piece), target)
        gained += max(cover, others) - guard.best[enemy, 0]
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
