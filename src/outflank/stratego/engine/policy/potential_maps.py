"""Potential maps of what lies beyond the search's horizon: for each square, for each of our ranks.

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
from outflank.stratego.engine.features.move import MAPS
from outflank.stratego.engine.numbering import ARMY_SIZE, PIECE_COUNT, RANK_COUNT, place_of
from outflank.stratego.engine.ranks import (
    FALLS,
    MOVABLE,
    PREYS_ON,
    ByRank,
    every,
    gain_by_attacker,
    lanes,
)
from outflank.stratego.engine.search.world import MOVED, SHOWN, World, rank_of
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
assert HIDDEN_DANGER == MAPS - 1

_LANES = 32  # of a square's potentials are carried at once
Potentials: TypeAlias = vector_type(np.float32, _LANES)  # type: ignore[valid-type]

FADE = np.array([0.9, 0.9, 0.9, 0.92, 0.92, 0.8, 0.7, 0.7], np.float32)
"""What is left on each map after a step over open ground."""

_CROWDED = 0.7  # what is left of a potential that lies behind a piece that could step aside
_FOUGHT_THROUGH = 0.5  # and behind an enemy, if that battle is won
_WARINESS = 0.6  # what is lost of it on a square where the piece would certainly be taken
_FULL = 100.0  # the potential of a goal that has no value in points
_SKIRMISH = 30.0  # a loss that is still worth a look, on the `ENGAGE` map

_ALL_RANKS = np.arange(RANK_COUNT)
_PROTECTED = (np.tri(RANK_COUNT, k=-1) * (_ALL_RANKS > SPY) * MOVABLE[:, None] / 2).astype(
    np.float32
)
"""By friend and rank: how much the rank seeks its company."""
_PROTECTED[GENERAL, SPY] = 1
_ESCORTS = (_ALL_RANKS >= 7) * MOVABLE


class PotentialMaps(Struct):
    """The maps, and what they are drawn from. Enemy pieces are numbered within their side."""

    # By enemy piece and our rank.
    wins: Annotated[F32s, ARMY_SIZE, RANK_COUNT]  # the chance that our attack wins
    gains: Annotated[F32s, ARMY_SIZE, RANK_COUNT]  # what it can be expected to gain
    peril: Annotated[F32s, ARMY_SIZE, RANK_COUNT]  # the chance that the enemy's attack would win

    potential: Annotated[F32s, 100, MAPS, RANK_COUNT]  # for a piece that stands on the square
    ease: Annotated[F32s, 100, MAPS, RANK_COUNT]  # what is left of that from one step away
    risk: Annotated[F32s, 100, RANK_COUNT]  # the chance of being taken there


@inline
def _cell(square: int, which: int) -> int:
    return RANK_COUNT * (MAPS * square + which)


@inline
def _lift(place: Pointer[F32], least: ByRank) -> None:
    store(place, maximum(lanes(place), least))


@subroutine
def _mark(maps: PotentialMaps, which: int, square: int, potential: ByRank) -> None:
    """Raise a map on each square beside `square`."""
    for way in range(4):
        if NEXT[square, way] != NOBODY:
            _lift(pointer(maps.potential, _cell(NEXT[square, way], which)), potential)


@inline
def _assess_enemy(maps: PotentialMaps, world: World, enemy: int) -> None:
    """Work out how a battle with an enemy piece would go for each of our ranks."""
    falls = gains = peril = every(0)
    rank_values = lanes(pointer(world.rank_values, RANK_COUNT * world.side))
    for rank in range(RANK_COUNT):
        if world.status[enemy] >> rank & 1:
            odds = every(world.odds[enemy, rank])
            falls += odds * lanes(pointer(FALLS, RANK_COUNT * rank))
            peril += odds * lanes(pointer(PREYS_ON, RANK_COUNT * rank))
            stakes = rank_values * every(
                1 if world.status[enemy] & SHOWN else 1 + world.aversion[rank]
            )
            gain = gain_by_attacker(rank, world.piece_values[enemy, rank], stakes)
            gains += odds * (gain + every(world.secret[enemy, rank]))
    row = RANK_COUNT * place_of(enemy)
    store(pointer(maps.wins, row), lanes(pointer(MOVABLE, 0)) - falls)
    store(pointer(maps.gains, row), gains)
    store(pointer(maps.peril, row), peril)


@subroutine
def _mark_enemy(maps: PotentialMaps, world: World, enemy: int) -> None:
    _assess_enemy(maps, world, enemy)
    square, status, row = world.square[enemy], world.status[enemy], RANK_COUNT * place_of(enemy)
    gains, peril = lanes(pointer(maps.gains, row)), lanes(pointer(maps.peril, row))
    if status & SHOWN and world.mobility[enemy]:
        which, readiness = HUNT, 1.0
    elif status & MOVED:
        which, readiness = CHALLENGE, 0.5
    else:
        which, readiness = PROBE, 0.2
    _mark(maps, which, square, gains)
    _mark(maps, STORM, square, every(_FULL * world.odds[enemy, FLAG]))
    _mark(maps, ENGAGE, square, gains + every(_SKIRMISH + world.battle_bonus))

    loss = peril * lanes(pointer(world.rank_values, RANK_COUNT * world.side)) * every(readiness)
    _mark(maps, SHOWN_DANGER if which == HUNT else HIDDEN_DANGER, square, loss)
    for way in range(4):
        if NEXT[square, way] != NOBODY:
            _lift(pointer(maps.risk, RANK_COUNT * NEXT[square, way]), peril * every(readiness))


@inline
def _mark_friend(maps: PotentialMaps, world: World, friend: int) -> None:
    rank, square = rank_of(world, friend), world.square[friend]
    seekers = lanes(pointer(_PROTECTED, RANK_COUNT * rank))
    if rank == MINER and row_of(world.side, square) >= 4:
        seekers += lanes(pointer(_ESCORTS, 0))
    _mark(maps, COMPANY, square, seekers * every(_FULL))


@inline
def _set_ease(maps: PotentialMaps, world: World, square: int) -> None:
    """Say how easily each of our ranks, and the enemy, could pass over a square."""
    ours = every(1) - every(_WARINESS) * lanes(pointer(maps.risk, RANK_COUNT * square))
    theirs, there = 1.0, world.board[square]
    if there != NOBODY:
        theirs = _CROWDED * world.mobility[there]
        if side_of(there) == world.side:
            ours *= every(theirs)
        else:
            ours *= every(_FOUGHT_THROUGH) * lanes(pointer(maps.wins, RANK_COUNT * place_of(there)))
    for which in range(MAPS):
        ease = ours if which < SHOWN_DANGER else every(theirs)
        store(pointer(maps.ease, _cell(square, which)), ease * every(FADE[which]))


@inline
def _carry_over(maps: PotentialMaps, cell: int, arriving: Potentials) -> Potentials:
    """Raise some potentials on a square to what arrives, and return what is left a step on."""
    potential = maximum(load(pointer(maps.potential, cell), _LANES), arriving)
    store(pointer(maps.potential, cell), potential)
    return potential * load(pointer(maps.ease, cell), _LANES)


@subroutine
def _sweep(maps: PotentialMaps, lane: int, upward: bool) -> None:
    """Carry potentials from `lane` on along each way that never turns back against the sweep."""
    for step in range(10):
        first = 10 * step if upward else 90 - 10 * step
        behind = 0 if step == 0 else -10 if upward else 10
        carried = spread(0, load(pointer(maps.ease, 0), _LANES))
        for file in range(10):
            cell = _cell(first + file + behind, 0) + lane
            onward = load(pointer(maps.potential, cell), _LANES)
            onward *= load(pointer(maps.ease, cell), _LANES)
            carried = _carry_over(maps, _cell(first + file, 0) + lane, maximum(carried, onward))
        for file in range(8, -1, -1):
            carried = _carry_over(maps, _cell(first + file, 0) + lane, carried)


@kernel
def compute_maps(maps: PotentialMaps, world: World) -> None:
    """Fill `maps`."""
    clear(maps)
    for piece in range(PIECE_COUNT):
        if world.square[piece] != NOBODY:
            if side_of(piece) == world.side:
                _mark_friend(maps, world, piece)
            else:
                _mark_enemy(maps, world, piece)
    for square in range(100):
        if square not in LAKES:
            _set_ease(maps, world, square)
    for lane in range(0, RANK_COUNT * MAPS, _LANES):
        for sweep in range(3):  # toward our side, away, and back
            _sweep(maps, lane, (sweep + world.side) % 2 == 1)
