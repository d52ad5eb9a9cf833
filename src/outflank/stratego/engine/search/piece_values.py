"""Piece values: what each piece and each secret is worth just now, in a world built on a belief."""

from math import exp, log, sqrt

import numpy as np

from outflank.native.intrinsics import clear, pointer
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import I8s
from outflank.native.vectors import maximum, store, total, where_positive
from outflank.stratego.engine.belief.network import Belief
from outflank.stratego.engine.numbering import PIECE_COUNT, RANK_COUNT, place_of
from outflank.stratego.engine.ranks import MOVABLE, TAKES, every, gain_by_attacker, lanes
from outflank.stratego.engine.search.world import (
    MOVED,
    PATIENCE,
    SHOWN,
    World,
    piece_on,
    place,
    rank_of,
)
from outflank.stratego.engine.terms import Terms
from outflank.stratego.rules import (
    BOMB,
    FLAG,
    MARSHAL,
    MINER,
    NEXT,
    NOBODY,
    SCOUT,
    SPY,
    State,
    is_movable,
    side_of,
)

_LEAD_TO_LOG_ODDS = 4.0
_CLEAR_LEAD = 0.35  # caution starts here, and is whole at twice this
_NEGLIGIBLE = 1e-3
_CERTAIN = np.eye(RANK_COUNT, dtype=np.float32)
_BITS = 2 ** np.arange(RANK_COUNT, dtype=np.float32)


@subroutine
def _strength(state: State, terms: Terms, side: int, lost_side: int, lost_rank: int) -> float:
    """Sum a side's pieces, each worth more the fewer enemies beat it, as if one piece were lost."""
    strength, above = 1.0, 0
    for rank in range(MARSHAL, FLAG, -1):
        own = state.left[side, rank] - (rank == lost_rank and side == lost_side)
        equal = state.left[1 - side, rank] - (rank == lost_rank and side != lost_side)
        strength += own * terms.strength[2 * above + equal]
        above += equal
    return strength


@inline
def _chance_of_winning(lead: float) -> float:
    return max(0.15, min(1 / (1 + exp(-_LEAD_TO_LOG_ODDS * lead)), 0.85))


@subroutine
def _value_ranks(world: World, state: State, terms: Terms, side: int) -> None:
    """Value a side's ranks by how the balance of strength would shift if it lost one."""
    own = _strength(state, terms, side, NOBODY, NOBODY)
    other = _strength(state, terms, 1 - side, NOBODY, NOBODY)
    lead = log(own / other)
    for rank in range(SPY, BOMB):
        if state.left[side, rank]:
            world.armed[side] += state.left[side, rank]
            after = _strength(state, terms, side, side, rank)
            after -= _strength(state, terms, 1 - side, side, rank)
            world.rank_values[side, rank] = own - other - after
    world.rank_values[side, SPY] += terms.spy_bonus * state.left[1 - side, MARSHAL]
    world.rank_values[side, SCOUT] += terms.scout_bonus / max(1, state.left[side, SCOUT])
    if state.left[1 - side, BOMB]:
        world.rank_values[side, MINER] += terms.miner_bonus / max(1, state.left[side, MINER])
    # The side ahead holds its pieces cheaper, so it welcomes even trades.
    rank_values = pointer(world.rank_values, RANK_COUNT * side)
    store(rank_values, lanes(rank_values) * every(exp(-terms.trade_bias * lead)))
    world.rank_values[side, BOMB] = terms.bomb_value
    # The side ahead has more to lose with its Flag, and less to gain by a gamble on the other.
    world.defeat[side] = terms.flag_value * sqrt(own * other) / (1 - _chance_of_winning(lead))
    world.rank_values[side, FLAG] = world.defeat[side]
    if side == world.side:
        world.lead, world.winning = lead, _chance_of_winning(lead)
        world.caution = terms.caution * max(0.0, min(lead / _CLEAR_LEAD - 1, 1.0)) / own


@inline
def _add_piece(world: World, state: State, belief: Belief, piece: int, certain: int) -> None:
    """Put a piece on the board, with the rank `certain` or else with the belief's odds."""
    place(world, piece, state.square[piece])
    side = side_of(piece)
    world.status[piece] = SHOWN * belief.known[piece] + MOVED * state.moved[piece]
    if certain == NOBODY:
        odds = lanes(pointer(belief.odds, RANK_COUNT * piece))
    else:
        odds = lanes(pointer(_CERTAIN, RANK_COUNT * certain))
    possible = odds - every(_NEGLIGIBLE)
    odds = where_positive(possible, odds)
    store(pointer(world.odds, RANK_COUNT * piece), odds)
    world.status[piece] |= int(total(where_positive(possible, lanes(pointer(_BITS, 0)))))
    world.mobility[piece] = total(odds * lanes(pointer(MOVABLE, 0)))
    for rank in (FLAG, SPY):
        rival = world.prizes[side, rank]
        if world.odds[piece, rank] > (0.3 if rival == NOBODY else world.odds[rival, rank]):
            world.prizes[side, rank] = piece


@inline
def _value_piece(world: World, belief: Belief, terms: Terms, piece: int) -> None:
    side = side_of(piece)
    ours, rank_values = side == world.side, lanes(pointer(world.rank_values, RANK_COUNT * side))
    store(pointer(world.piece_values, RANK_COUNT * piece), rank_values)
    if ours:
        secret = rank_values * every(terms.own_secret)
    else:
        secret = rank_values * every(terms.enemy_secret) + every(terms.information)
    unsuspected = every(1) - lanes(pointer(belief.odds, RANK_COUNT * piece))
    store(pointer(world.secret, RANK_COUNT * piece), secret * unsuspected)
    world.secret[piece, FLAG] = 0
    if not world.odds[piece, BOMB]:
        return
    part = terms.own_flag_bomb if ours else terms.enemy_flag_bomb
    for way in range(4):  # a Bomb beside the Flag is worth a part of it
        friend = piece_on(world, NEXT[world.square[piece], way], side)
        if friend != NOBODY:
            share = world.odds[friend, FLAG] * part
            world.piece_values[piece, BOMB] += share * world.defeat[side]


@inline
def _tabulate_attacks(world: World) -> None:
    """Work out what each enemy rank wins or loses by attacking each of ours."""
    attackers = lanes(pointer(world.rank_values, RANK_COUNT * (1 - world.side)))
    for rank in range(RANK_COUNT):
        gain = gain_by_attacker(rank, world.rank_values[world.side, rank], attackers)
        store(pointer(world.winnings, RANK_COUNT * rank), maximum(gain, every(0)))
        store(pointer(world.losses, RANK_COUNT * rank), maximum(every(0) - gain, every(0)))


@subroutine
def _model_attacks(world: World, belief: Belief, terms: Terms, piece: int, moved: int) -> None:
    """Work out how an attack on our hidden piece looks to each enemy rank, by its public odds."""
    won = lost = every(1)
    for rank in range(moved, RANK_COUNT - moved):  # a piece that has moved is no Flag or Bomb
        odds = every(belief.odds[piece, rank])
        won += odds * lanes(pointer(world.winnings, RANK_COUNT * rank))
        lost += odds * lanes(pointer(world.losses, RANK_COUNT * rank))
    odds = lanes(pointer(belief.odds, RANK_COUNT * piece))
    odds *= lanes(pointer(MOVABLE, 0)) if moved else every(1)
    secret = total(odds * lanes(pointer(world.secret, RANK_COUNT * piece)))
    appeal = won / (won + lost)
    chance = every(terms.attack_floor) + every(terms.attack_rate) * appeal * appeal * appeal
    gain = (won - lost + every(secret)) * every(1 / (total(odds) + 1e-6))
    row = RANK_COUNT * (2 * place_of(piece) + moved)
    store(pointer(world.attack_chance, row), every(1) - maximum(every(1) - chance, every(0)))
    store(pointer(world.attack_gain, row), gain)


@kernel
def build_world(
    world: World, state: State, belief: Belief, terms: Terms, suspects: I8s, ranks_hidden: bool
) -> None:
    """Fill `world` for the side to move.

    An enemy piece has its rank in `suspects`, or the belief's odds where that is `NOBODY`. Without
    `ranks_hidden`, the enemy sees our ranks.
    """
    # 1. Value the ranks, and the passing of time.
    clear(world)
    world.side = state.ply & 1
    world.ranks_hidden = ranks_hidden
    world.threat_bias = 1 + terms.threat_bias
    for rank in range(RANK_COUNT):
        world.aversion[rank] = terms.bomb_aversion if rank == BOMB else terms.risk_aversion
    for side in range(2):
        world.prizes[side, FLAG] = world.prizes[side, SPY] = NOBODY
        _value_ranks(world, state, terms, side)
    patience = state.max_quiet if 0 < state.max_quiet < PATIENCE else PATIENCE
    lateness = min(state.quiet / patience, 2.0)
    world.battle_bonus = terms.contempt * world.winning * lateness**2

    # 2. Set out the pieces.
    for square in range(100):
        world.board[square] = NOBODY
    for piece in range(PIECE_COUNT):
        world.square[piece] = NOBODY
        if state.square[piece] != NOBODY:
            rank = state.rank[piece] if side_of(piece) == world.side else suspects[piece]
            _add_piece(world, state, belief, piece, rank)

    # 3. Value each one where it stands, and see our hidden ones as the enemy does.
    _tabulate_attacks(world)
    for piece in range(PIECE_COUNT):
        if state.square[piece] == NOBODY:
            continue
        _value_piece(world, belief, terms, piece)
        if side_of(piece) == world.side and not belief.known[piece]:
            for moved in range(state.moved[piece], 1 + is_movable(state.rank[piece])):
                if ranks_hidden:
                    _model_attacks(world, belief, terms, piece, moved)
                else:
                    takers = lanes(pointer(TAKES, RANK_COUNT * rank_of(world, piece)))
                    row = RANK_COUNT * (2 * place_of(piece) + moved)
                    store(pointer(world.attack_chance, row), takers)
