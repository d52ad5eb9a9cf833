"""Build a world from a view and a belief: what each piece and each secret is worth just now."""

from math import exp, log, sqrt
from typing import Annotated

from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F64s, I8s, Struct
from outflank.stratego.engine.belief import Belief
from outflank.stratego.engine.world import MOVED, SHOWN, Terms, World, place, rank_of, spoils
from outflank.stratego.rules import (
    BOMB,
    DEFENDER_WINS,
    FLAG,
    MARSHAL,
    MINER,
    NEXT,
    NOBODY,
    SCOUT,
    SPY,
    State,
    fight,
    is_movable,
    side_of,
)

UNBEATABLE = 600.0
"""The strength of a piece that no enemy piece equals."""
_LEAD_TO_LOG_ODDS = 4.0
_NEGLIGIBLE = 1e-3


class Prices(Struct):
    """What a piece of each rank is worth to each side."""

    of: Annotated[F64s, 2, 12]


@subroutine
def _strength(state: State, terms: Terms, side: int, lost_side: int, lost_rank: int) -> float:
    """Sum a side's pieces, each worth more the fewer enemies beat it, as if one piece were lost."""
    total = above = 0.0
    for rank in range(MARSHAL, FLAG, -1):
        own = state.left[side, rank] - (rank == lost_rank and side == lost_side)
        equal = state.left[1 - side, rank] - (rank == lost_rank and side != lost_side)
        if own:
            total += own * UNBEATABLE * (1 + above + equal / 2) ** -terms.steepness
        above += equal
    return total


@subroutine
def _price(prices: Prices, world: World, state: State, terms: Terms, side: int) -> None:
    """Price a side's ranks by how the balance of strength would shift if it lost one."""
    own = _strength(state, terms, side, NOBODY, NOBODY) + 1
    other = _strength(state, terms, 1 - side, NOBODY, NOBODY) + 1
    for rank in range(SPY, BOMB):
        if state.left[side, rank]:
            world.armed[side] += state.left[side, rank]
            after = _strength(state, terms, side, side, rank)
            after -= _strength(state, terms, 1 - side, side, rank)
            prices.of[side, rank] = own - other - after
    prices.of[side, SPY] += terms.spy * state.left[1 - side, MARSHAL]
    prices.of[side, SCOUT] += terms.scout / max(1, state.left[side, SCOUT])
    if state.left[1 - side, BOMB]:
        prices.of[side, MINER] += terms.miner / max(1, state.left[side, MINER])
    prices.of[side, BOMB] = terms.bomb
    # The side ahead holds its pieces cheaper, so it welcomes even trades.
    for rank in range(SPY, BOMB):
        prices.of[side, rank] *= (other / own) ** terms.trade
    # The side ahead has more to lose with its Flag, and less to gain by a gamble on the other.
    winning = max(0.15, min(1 / (1 + exp(_LEAD_TO_LOG_ODDS * log(other / own))), 0.85))
    prices.of[side, FLAG] = world.defeat[side] = terms.flag * sqrt(own * other) / (1 - winning)
    if side == world.side:
        world.winning = winning


@subroutine
def _add_piece(world: World, state: State, belief: Belief, piece: int, certain: int) -> None:
    """Put a piece on the board, with the rank `certain` or else with the belief's odds."""
    place(world, piece, state.square[piece])
    side = side_of(piece)
    world.status[piece] = SHOWN * belief.known[piece] + MOVED * state.moved[piece]
    for rank in range(12):
        odds = belief.odds[piece, rank] if certain == NOBODY else 1.0 * (rank == certain)
        if odds > _NEGLIGIBLE:
            world.odds[piece, rank] = odds
            world.status[piece] |= 1 << rank
            world.mobility[piece] += odds * is_movable(rank)
    for rank in (FLAG, SPY):
        rival = world.prizes[side, rank]
        if world.odds[piece, rank] > (0.3 if rival == NOBODY else world.odds[rival, rank]):
            world.prizes[side, rank] = piece


@subroutine
def _value_piece(world: World, belief: Belief, prices: Prices, terms: Terms, piece: int) -> None:
    side = side_of(piece)
    ours = side == world.side
    for rank in range(12):
        world.worth[piece, rank] = prices.of[side, rank]
        if rank != FLAG:
            secret = prices.of[side, rank] * (terms.own_secret if ours else terms.enemy_secret)
            secret += 0 if ours else terms.curiosity
            world.secret[piece, rank] = secret * (1 - belief.odds[piece, rank])
    for way in range(4):  # a Bomb beside the Flag is worth a part of it
        beside = NEXT[world.square[piece], way]
        if beside != NOBODY and world.board[beside] != NOBODY:
            sheltered = world.odds[world.board[beside], FLAG] * (
                side_of(world.board[beside]) == side
            )
            share = terms.seal if ours else terms.breach
            world.worth[piece, BOMB] += sheltered * share * prices.of[side, FLAG]


@inline
def _temptation(belief: Belief, prices: Prices, piece: int, moved: int, attacker: int) -> float:
    """Return how good attacking our piece looks to the enemy, by public odds, from 0 to 1."""
    side = side_of(piece)
    won = lost = 1.0
    for rank in range(moved, 12 - moved):
        stakes = prices.of[1 - side, attacker], prices.of[side, rank]
        gain = belief.odds[piece, rank] * spoils(fight(attacker, rank), *stakes)
        won, lost = won + max(gain, 0.0), lost + max(-gain, 0.0)
    return won / (won + lost)


@subroutine
def _set_daring(
    world: World, belief: Belief, prices: Prices, terms: Terms, piece: int, secretive: bool
) -> None:
    """Estimate how readily each enemy rank would attack one of our hidden pieces."""
    for moved in range(2):
        for rank in range(SPY, BOMB):
            if secretive:
                temptation = _temptation(belief, prices, piece, moved, rank)
                daring = min(1.0, terms.rashness + terms.daring * temptation**3)
            else:
                daring = 1.0 * (fight(rank, rank_of(world, piece)) != DEFENDER_WINS)
            world.daring[piece % 40, moved, rank] = daring


@kernel
def imagine(
    world: World,
    prices: Prices,
    state: State,
    belief: Belief,
    terms: Terms,
    suspects: I8s,
    secretive: bool,
) -> None:
    """Fill a zeroed world for the side to move.

    An enemy piece has its rank in `suspects`, or the belief's odds where that is `NOBODY`. Unless
    the world is `secretive`, the enemy sees our ranks.
    """
    world.side, world.paranoia = state.ply & 1, 1 + terms.paranoia
    for square in range(100):
        world.board[square] = NOBODY
    for rank in range(12):
        world.regret[rank] = terms.dread if rank == BOMB else terms.caution
    for side in range(2):
        world.prizes[side, FLAG] = world.prizes[side, SPY] = NOBODY
        _price(prices, world, state, terms, side)
    for piece in range(80):
        world.square[piece] = NOBODY
        if state.square[piece] != NOBODY:
            rank = state.rank[piece] if side_of(piece) == world.side else suspects[piece]
            _add_piece(world, state, belief, piece, rank)
    for piece in range(80):
        if state.square[piece] != NOBODY:
            _value_piece(world, belief, prices, terms, piece)
            if side_of(piece) == world.side and not belief.known[piece]:
                _set_daring(world, belief, prices, terms, piece, secretive)
