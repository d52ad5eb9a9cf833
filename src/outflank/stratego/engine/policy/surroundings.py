"""What a piece would find around it on a square."""

from outflank.native.kernels import inline, subroutine
from outflank.stratego.engine.belief.network import Belief
from outflank.stratego.engine.features.move import SquareFeatures
from outflank.stratego.engine.features.scaling import squash
from outflank.stratego.engine.numbering import place_of
from outflank.stratego.engine.policy.potential_maps import PotentialMaps
from outflank.stratego.engine.search.world import (
    MOVED,
    SHOWN,
    THEIR_REPLY,
    ChanceNode,
    World,
    expected_gain,
    piece_on,
    rank_of,
)
from outflank.stratego.rules import APART, BOMB, FLAG, NEXT, NOBODY, SCOUT, row_of, side_of

_SAFE = 0.3  # the most risk on a safe exit


@inline
def _meet(
    found: SquareFeatures,
    maps: PotentialMaps,
    node: ChanceNode,
    world: World,
    belief: Belief,
    piece: int,
    enemy: int,
) -> None:
    """Note an enemy that would stand beside our piece."""
    rank, status = rank_of(world, piece), world.status[enemy]
    look = 0 if status & SHOWN else 1 if status & MOVED else 2
    found.peril[look] = max(found.peril[look], maps.peril[place_of(enemy), rank])
    found.prey[look] = max(found.prey[look], squash(maps.gains[place_of(enemy), rank] / 50))
    gain = expected_gain(world, node, enemy, piece, False, THEIR_REPLY)
    found.at_stake = max(found.at_stake, squash(gain / 30))
    found.lure = max(found.lure, squash(-gain / 15))
    if status & SHOWN and not world.status[piece] & SHOWN:
        theirs, stronger = rank_of(world, enemy), 0.0
        for above in range(theirs + 1, BOMB):
            stronger += belief.odds[piece, above]
        found.menace = max(found.menace, squash(stronger * world.piece_values[enemy, theirs] / 30))


@inline
def _look_along(
    found: SquareFeatures, maps: PotentialMaps, world: World, piece: int, square: int, way: int
) -> None:
    """Note the enemy at the end of an open line from `square`."""
    while square != NOBODY and world.board[square] in (NOBODY, piece):
        square = NEXT[square, way]
    enemy = piece_on(world, square, 1 - world.side)
    if enemy != NOBODY:
        found.in_line = max(found.in_line, 2 * world.odds[enemy, SCOUT])
        if rank_of(world, piece) == SCOUT:
            found.aim = max(found.aim, squash(maps.gains[place_of(enemy), SCOUT] / 20))


@subroutine
def encode_square(
    found: SquareFeatures,
    maps: PotentialMaps,
    node: ChanceNode,
    world: World,
    belief: Belief,
    piece: int,
    square: int,
) -> None:
    """Fill zeroed `found` for one of our pieces, as if it had moved to `square`."""
    rank, status, escort = rank_of(world, piece), world.status[piece], NOBODY
    if square != world.square[piece]:
        world.status[piece] |= MOVED if world.board[square] == NOBODY else MOVED | SHOWN

    for way, turned in ((0, 1), (1, 3), (3, 2), (2, 0)):
        beside = NEXT[square, way]
        if beside == NOBODY:
            continue
        other = world.board[beside]
        if other in (NOBODY, piece):
            found.exits += 0.5
            found.safe_exits += 0.5 * (maps.risk[beside, rank] < _SAFE)
            _look_along(found, maps, world, piece, beside, way)
        elif side_of(other) != world.side:
            _meet(found, maps, node, world, belief, piece, other)
        elif world.mobility[other]:
            escort = max(escort, rank_of(world, other))
        enemy = piece_on(world, NEXT[beside, turned], 1 - world.side)
        if enemy != NOBODY:
            look = 0 if world.status[enemy] & SHOWN else 1
            peril, prey = maps.peril[place_of(enemy), rank], maps.gains[place_of(enemy), rank]
            found.corner_peril[look] = max(found.corner_peril[look], peril)
            found.corner_prey = max(found.corner_prey, squash(prey / 50))

    world.status[piece] = status
    if escort > rank:
        found.protected = 1
        found.avenged = maps.risk[square, rank] - maps.risk[square, escort]
    found.row = (row_of(world.side, square) - 3) / 4
    found.edge = square % 10 in (0, 9)
    away = APART[square, world.square[world.prizes[world.side, FLAG]]]
    found.away, found.home = away / 8, 2 / (1 + away * away / 4)
