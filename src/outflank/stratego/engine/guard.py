"""The defence of the Flag: who could reach it, and who could get there first to stop them."""

from math import exp
from typing import Annotated

from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F64s, I8s, I32s, Struct
from outflank.stratego.engine.world import Terms, World, rank_of
from outflank.stratego.rules import (
    APART,
    BOMB,
    FLAG,
    MINER,
    NEXT,
    NOBODY,
    SPY,
    side_of,
)

_FAR = 99


class Guard(Struct):
    """The threat that each enemy piece poses. Pieces are numbered within their side."""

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

    distance: Annotated[I32s, 100]  # room to work
    entrance: Annotated[I8s, 100]
    queue: Annotated[I8s, 100]


@subroutine
def _flood(guard: Guard, world: World, mining: bool) -> None:
    """Find each square's distance from our Flag, through Bombs if `mining`, and its gate."""
    for square in range(100):
        guard.distance[square] = _FAR
    flag = world.square[world.prizes[world.side, FLAG]]
    guard.queue[0], guard.distance[flag], guard.entrance[flag] = flag, 0, NOBODY
    head, tail = 0, 1
    while head < tail:
        square = guard.queue[head]
        head += 1
        for way in range(4):
            beside = NEXT[square, way]
            if beside == NOBODY or guard.distance[beside] != _FAR:
                continue
            piece = world.board[beside]
            bomb = (
                piece != NOBODY and side_of(piece) == world.side and rank_of(world, piece) == BOMB
            )
            if mining or not bomb:
                guard.distance[beside] = guard.distance[square] + 1
                first = guard.entrance[square] == NOBODY and not bomb
                guard.entrance[beside] = beside if first else guard.entrance[square]
                guard.queue[tail] = beside
                tail += 1


@inline
def _cover(guard: Guard, terms: Terms, enemy: int, rank: int, square: int) -> float:
    """Return how much of an intruder's threat a piece on `square` would meet in time."""
    late = APART[square, guard.gate[enemy]] - guard.steps[enemy] + 1
    return guard.stops[enemy, rank] / (1 + terms.lateness * max(0, late))


@kernel
def assess(guard: Guard, world: World, terms: Terms) -> None:
    """Fill a zeroed `guard`, and put a price on the head of each intruder."""
    ours, theirs = 40 * world.side, 40 - 40 * world.side
    for mining in range(2):
        _flood(guard, world, mining == 1)
        for enemy in range(40):
            square = world.square[theirs + enemy]
            if square == NOBODY or guard.distance[square] == _FAR:
                continue
            nearness = exp(-terms.urgency * guard.distance[square])
            alarm = terms.alarm * world.defeat[world.side] * nearness
            threat = 0.0
            for rank in range(SPY, BOMB):
                if (rank == MINER) == (mining == 1):
                    share = alarm * world.odds[theirs + enemy, rank]
                    threat += share
                    world.worth[theirs + enemy, rank] += terms.bounty * alarm
                    for stopper in range(rank, BOMB):
                        guard.stops[enemy, stopper] += share
            if threat > 0:
                guard.nearness, guard.open = max(guard.nearness, nearness), guard.open or not mining
            if threat >= guard.threat[enemy]:
                guard.gate[enemy] = guard.entrance[square]
                guard.steps[enemy] = guard.distance[square] - guard.distance[guard.gate[enemy]]
            guard.threat[enemy] += threat

    for enemy in range(40):
        if guard.threat[enemy] == 0:
            continue
        for piece in range(ours, ours + 40):
            if world.square[piece] != NOBODY:
                cover = _cover(guard, terms, enemy, rank_of(world, piece), world.square[piece])
                guard.best[enemy, 1] = max(guard.best[enemy, 1], min(cover, guard.best[enemy, 0]))
                if cover > guard.best[enemy, 0]:
                    guard.best[enemy, 0], guard.defender[enemy] = cover, piece
        guard.unmet += guard.threat[enemy] - guard.best[enemy, 0]
        guard.alone[guard.defender[enemy] % 40] += guard.best[enemy, 0] - guard.best[enemy, 1]


@subroutine
def safety_gained(guard: Guard, world: World, terms: Terms, piece: int, target: int) -> float:
    """Return how much better the Flag is covered once one of our pieces stands on `target`."""
    gained = 0.0
    for enemy in range(40):
        if guard.threat[enemy] > 0:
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
