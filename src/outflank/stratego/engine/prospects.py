"""Maps of what lies beyond the search's horizon: from each square, for each of our ranks.

A map is highest beside whatever it marks, and fades with each step of the easiest way there. That
one idea hunts weaker pieces, sends cheap ones to find out ranks, brings Miners to Bombs, keeps the
Spy by the General, and warns of a stronger piece's approach.
"""

from typing import Annotated, TypeAlias

import numpy as np

from outflank.native.intrinsics import clear, pointer
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32, F32s, Pointer, Struct
from outflank.native.vectors import load, maximum, spread, store, vector_type
from outflank.stratego.engine.ranks import (
    FALLS,
    MOVABLE,
    PREYS_ON,
    ByRank,
    every,
    lanes,
    spoils_by_attacker,
)
from outflank.stratego.engine.world import MOVED, SHOWN, World, rank_of
from outflank.stratego.rules import FLAG, GENERAL, LAKES, MINER, NEXT, NOBODY, SPY, row_of, side_of

# The maps. The first six follow our pieces' ways, and the last two the enemy's.
HUNT = 0  # shown pieces worth attacking
CHALLENGE = 1  # hidden pieces that have moved
PROBE = 2  # pieces that have not, and Bombs
STORM = 3  # the Flag
ENGAGE = 4  # any battle that costs little, or less than a draw would
COMPANY = 5  # a stronger friend, the General for the Spy, an advanced Miner for an officer
SHOWN_DANGER = 6
HIDDEN_DANGER = 7
MAPS = 8

_LANES = 32  # of a square's heights are carried at once
Heights: TypeAlias = vector_type(np.float32, _LANES)  # type: ignore[valid-type]

FADE = np.array([0.9, 0.9, 0.9, 0.92, 0.92, 0.8, 0.7, 0.7], np.float32)
"""What is left on each map after a step over open ground."""

_CROWDED = 0.7  # what is left of a prospect that lies behind a piece that could step aside
_FOUGHT_THROUGH = 0.5  # and behind an enemy, if that battle is won
_WARINESS = 0.6  # what is lost of it on a square where the piece would certainly be taken
_FULL = 100.0  # the height of a goal that has no price
_SKIRMISH = 30.0  # a loss that is still worth a look, on the `ENGAGE` map

_ALL_RANKS = np.arange(12)
_PROTECTED = (np.tri(12, k=-1) * (_ALL_RANKS > SPY) * MOVABLE[:, None] / 2).astype(np.float32)
"""By friend and rank: how much the rank seeks its company."""
_PROTECTED[GENERAL, SPY] = 1
_ESCORTS = (_ALL_RANKS >= 7) * MOVABLE


class Prospects(Struct):
    """The maps, and what they are drawn from. Enemy pieces are numbered within their side."""

    # By enemy piece and our rank.
    wins: Annotated[F32s, 40, 12]  # the chance that our attack wins
    spoils: Annotated[F32s, 40, 12]  # what it can be expected to gain
    peril: Annotated[F32s, 40, 12]  # the chance that the enemy's attack would win

    height: Annotated[F32s, 100, MAPS, 12]  # for a piece that stands on the square
    ease: Annotated[F32s, 100, MAPS, 12]  # what is left of that from one step away
    risk: Annotated[F32s, 100, 12]  # the chance of being taken there


@inline
def _cell(square: int, which: int) -> int:
    return 12 * (MAPS * square + which)


@inline
def _lift(place: Pointer[F32], least: ByRank) -> None:
    store(place, maximum(lanes(place), least))


@subroutine
def _mark(prospects: Prospects, which: int, square: int, height: ByRank) -> None:
    """Raise a map on each square beside `square`."""
    for way in range(4):
        if NEXT[square, way] != NOBODY:
            _lift(pointer(prospects.height, _cell(NEXT[square, way], which)), height)


@inline
def _size_up(prospects: Prospects, world: World, enemy: int) -> None:
    """Work out how a battle with an enemy piece would go for each of our ranks."""
    falls = spoils = peril = every(0)
    prices = lanes(pointer(world.prices, 12 * world.side))
    for rank in range(12):
        if world.status[enemy] >> rank & 1:
            odds = every(world.odds[enemy, rank])
            falls += odds * lanes(pointer(FALLS, 12 * rank))
            peril += odds * lanes(pointer(PREYS_ON, 12 * rank))
            stakes = prices * every(1 if world.status[enemy] & SHOWN else 1 + world.regret[rank])
            gain = spoils_by_attacker(rank, world.worth[enemy, rank], stakes)
            spoils += odds * (gain + every(world.secret[enemy, rank]))
    row = 12 * (enemy % 40)
    store(pointer(prospects.wins, row), lanes(pointer(MOVABLE, 0)) - falls)
    store(pointer(prospects.spoils, row), spoils)
    store(pointer(prospects.peril, row), peril)


@subroutine
def _mark_enemy(prospects: Prospects, world: World, enemy: int) -> None:
    _size_up(prospects, world, enemy)
    square, status, row = world.square[enemy], world.status[enemy], 12 * (enemy % 40)
    spoils, peril = lanes(pointer(prospects.spoils, row)), lanes(pointer(prospects.peril, row))
    if status & SHOWN and world.mobility[enemy]:
        which, readiness = HUNT, 1.0
    elif status & MOVED:
        which, readiness = CHALLENGE, 0.5
    else:
        which, readiness = PROBE, 0.2
    _mark(prospects, which, square, spoils)
    _mark(prospects, STORM, square, every(_FULL * world.odds[enemy, FLAG]))
    _mark(prospects, ENGAGE, square, spoils + every(_SKIRMISH + world.restless))

    loss = peril * lanes(pointer(world.prices, 12 * world.side)) * every(readiness)
    _mark(prospects, SHOWN_DANGER if which == HUNT else HIDDEN_DANGER, square, loss)
    for way in range(4):
        if NEXT[square, way] != NOBODY:
            _lift(pointer(prospects.risk, 12 * NEXT[square, way]), peril * every(readiness))


@inline
def _mark_friend(prospects: Prospects, world: World, friend: int) -> None:
    rank, square = rank_of(world, friend), world.square[friend]
    seekers = lanes(pointer(_PROTECTED, 12 * rank))
    if rank == MINER and row_of(world.side, square) >= 4:
        seekers += lanes(pointer(_ESCORTS, 0))
    _mark(prospects, COMPANY, square, seekers * every(_FULL))


@inline
def _set_ease(prospects: Prospects, world: World, square: int) -> None:
    """Say how easily each of our ranks, and the enemy, could pass over a square."""
    ours = every(1) - every(_WARINESS) * lanes(pointer(prospects.risk, 12 * square))
    theirs, there = 1.0, world.board[square]
    if there != NOBODY:
        theirs = _CROWDED * world.mobility[there]
        if side_of(there) == world.side:
            ours *= every(theirs)
        else:
            ours *= every(_FOUGHT_THROUGH) * lanes(pointer(prospects.wins, 12 * (there % 40)))
    for which in range(MAPS):
        ease = ours if which < SHOWN_DANGER else every(theirs)
        store(pointer(prospects.ease, _cell(square, which)), ease * every(FADE[which]))


@inline
def _carry_over(prospects: Prospects, cell: int, arriving: Heights) -> Heights:
    """Raise some heights on a square to what arrives there, and return what is left a step on."""
    height = maximum(load(pointer(prospects.height, cell), _LANES), arriving)
    store(pointer(prospects.height, cell), height)
    return height * load(pointer(prospects.ease, cell), _LANES)


@subroutine
def _sweep(prospects: Prospects, lane: int, upward: bool) -> None:
    """Carry heights from `lane` on along each way that never turns back against the sweep."""
    for step in range(10):
        first = 10 * step if upward else 90 - 10 * step
        behind = 0 if step == 0 else -10 if upward else 10
        carried = spread(0, load(pointer(prospects.ease, 0), _LANES))
        for file in range(10):
            cell = _cell(first + file + behind, 0) + lane
            onward = load(pointer(prospects.height, cell), _LANES)
            onward *= load(pointer(prospects.ease, cell), _LANES)
            carried = _carry_over(
                prospects, _cell(first + file, 0) + lane, maximum(carried, onward)
            )
        for file in range(8, -1, -1):
            carried = _carry_over(prospects, _cell(first + file, 0) + lane, carried)


@kernel
def survey(prospects: Prospects, world: World) -> None:
    """Fill `prospects`."""
    clear(prospects)
    for piece in range(80):
        if world.square[piece] != NOBODY:
            if side_of(piece) == world.side:
                _mark_friend(prospects, world, piece)
            else:
                _mark_enemy(prospects, world, piece)
    for square in range(100):
        if square not in LAKES:
            _set_ease(prospects, world, square)
    for lane in range(0, 12 * MAPS, _LANES):
        for sweep in range(3):  # toward our side, away, and back
            _sweep(prospects, lane, (sweep + world.side) % 2 == 1)
