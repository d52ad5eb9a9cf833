"""What a piece would find around it on a square."""

from outflank.native.kernels import inline, subroutine
from outflank.stratego.engine.belief import Belief
from outflank.stratego.engine.prospects import Prospects
from outflank.stratego.engine.traits import Surroundings
from outflank.stratego.engine.world import (
    MOVED,
    SHOWN,
    THEIR_REPLY,
    Clash,
    World,
    foresee,
    piece_on,
    rank_of,
)
from outflank.stratego.rules import APART, BOMB, FLAG, NEXT, NOBODY, SCOUT, row_of, side_of

_SAFE = 0.3  # the most risk on a safe exit


@inline
def soft(value: float) -> float:
    """Return a number that follows a small value, and stays between -4 and 4 for any."""
    return value / (1 + abs(value) / 4)


@inline
def _meet(
    found: Surroundings,
    prospects: Prospects,
    clash: Clash,
    world: World,
    belief: Belief,
    piece: int,
    enemy: int,
) -> None:
    """Note an enemy that would stand beside our piece."""
    rank, status = rank_of(world, piece), world.status[enemy]
    look = 0 if status & SHOWN else 1 if status & MOVED else 2
    found.peril[look] = max(found.peril[look], prospects.peril[enemy % 40, rank])
    found.prey[look] = max(found.prey[look], soft(prospects.spoils[enemy % 40, rank] / 50))
    gain = foresee(world, clash, enemy, piece, False, THEIR_REPLY)
    found.at_stake = max(found.at_stake, soft(gain / 30))
    found.lure = max(found.lure, soft(-gain / 15))
    if status & SHOWN and not world.status[piece] & SHOWN:
        theirs, stronger = rank_of(world, enemy), 0.0
        for above in range(theirs + 1, BOMB):
            stronger += belief.odds[piece, above]
        found.menace = max(found.menace, soft(stronger * world.worth[enemy, theirs] / 30))


@inline
def _look_along(
    found: Surroundings, prospects: Prospects, world: World, piece: int, square: int, way: int
) -> None:
    """Note the enemy at the end of an open line from `square`."""
    while square != NOBODY and world.board[square] in (NOBODY, piece):
        square = NEXT[square, way]
    enemy = piece_on(world, square, 1 - world.side)
    if enemy != NOBODY:
        found.in_line = max(found.in_line, 2 * world.odds[enemy, SCOUT])
        if rank_of(world, piece) == SCOUT:
            found.aim = max(found.aim, soft(prospects.spoils[enemy % 40, SCOUT] / 20))


@subroutine
def look_around(
    found: Surroundings,
    prospects: Prospects,
    clash: Clash,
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
            found.safe_exits += 0.5 * (prospects.risk[beside, rank] < _SAFE)
            _look_along(found, prospects, world, piece, beside, way)
        elif side_of(other) != world.side:
            _meet(found, prospects, clash, world, belief, piece, other)
        elif world.mobility[other]:
            escort = max(escort, rank_of(world, other))
        enemy = piece_on(world, NEXT[beside, turned], 1 - world.side)
        if enemy != NOBODY:
            look = 0 if world.status[enemy] & SHOWN else 1
            peril, prey = prospects.peril[enemy % 40, rank], prospects.spoils[enemy % 40, rank]
            found.corner_peril[look] = max(found.corner_peril[look], peril)
            found.corner_prey = max(found.corner_prey, soft(prey / 50))

    world.status[piece] = status
    if escort > rank:
        found.protected = 1
        found.avenged = prospects.risk[square, rank] - prospects.risk[square, escort]
    found.row = (row_of(world.side, square) - 3) / 4
    found.edge = square % 10 in (0, 9)
    away = APART[square, world.square[world.prizes[world.side, FLAG]]]
    found.away, found.home = away / 8, 2 / (1 + away * away / 4)
