"""The moves that the search tries below the root, and their order.

Only fights are searched: attacks, steps by pieces near an enemy, and the null move. What the moves
elsewhere achieve is the business of the policy.
"""

from outflank.native.intrinsics import lowest_bit
from outflank.native.kernels import inline, subroutine
from outflank.native.types import U64, uint64
from outflank.stratego.engine.search.tree import NULL_MOVE, PAST, Frame, Tree
from outflank.stratego.engine.search.world import BIT, DECLINED, World, can_wait, expected_gain
from outflank.stratego.rules import FLAG, LAKES, NEXT, NOBODY, SCOUT, SPY, shuttles, side_of

_ATTACKS_FIRST, _NULL_MOVE_NEXT = 2e9, 1e9
_SELDOM_MOVES = 0.3  # a piece less likely than this to be movable is left where it stands
_NOT_A = uint64(sum(1 << at for at in range(50) if at % 10 != 0))
_NOT_J = uint64(sum(1 << at for at in range(50) if at % 10 != 9))
_LOW_LAND = uint64(sum(1 << at for at in range(50) if at not in LAKES))
_HIGH_LAND = uint64(sum(1 << at for at in range(50) if at + 50 not in LAKES))


@inline
def _grow(low: U64, high: U64) -> tuple[U64, U64]:
    """Add to a set of squares those one step away."""
    return (
        (low | low << 1 & _NOT_A | low >> 1 & _NOT_J | low << 10 | low >> 10 | high << 40)
        & _LOW_LAND,
        (high | high << 1 & _NOT_A | high >> 1 & _NOT_J | high << 10 | high >> 10 | low >> 40)
        & _HIGH_LAND,
    )


@inline
def _add(frame: Frame, code: int, order: float) -> None:
    frame.codes[frame.count], frame.order[frame.count] = code, order
    frame.count += 1


@inline
def _allowed(tree: Tree, ply: int, source: int, target: int) -> bool:
    return not shuttles(tree.played[:], PAST + ply, tree.two_square, source, target)


@subroutine
def _add_attack(
    tree: Tree, world: World, ply: int, source: int, target: int, far: bool, least: float
) -> None:
    """List an attack if it can be expected to gain more than `least`."""
    node, attacker, defender = tree.chance_nodes[ply], world.board[source], world.board[target]
    if can_wait(world, attacker, defender):
        return
    gain = expected_gain(world, node, attacker, defender, far, ply)
    if gain > least and node.chance[DECLINED] < 0.999 and _allowed(tree, ply, source, target):
        _add(tree.frames[ply], 128 * source + target, gain + _ATTACKS_FIRST * (gain > 0))


@inline
def _runner(world: World, side: int, target: int, way: int) -> int:
    """Return the square from which a Scout of `side` could run to `target` against `way`."""
    source = NEXT[target, way]
    while source != NOBODY and world.board[source] == NOBODY:
        source = NEXT[source, way]
    if source == NOBODY or source == NEXT[target, way]:
        return NOBODY
    piece = world.board[source]
    return source if side_of(piece) == side and world.status[piece] >> SCOUT & 1 else NOBODY


@subroutine
def _add_aims(tree: Tree, world: World, ply: int, side: int, flag: int, way: int) -> None:
    """List the runs that would bring a Scout onto an open line to the enemy's Flag."""
    target = NEXT[flag, way]
    while target != NOBODY and world.board[target] == NOBODY:
        for across in (way ^ 1, way ^ 2):
            source = _runner(world, side, target, across)
            if source != NOBODY and _allowed(tree, ply, source, target):
                _add(tree.frames[ply], 128 * source + target, _NULL_MOVE_NEXT / 2)
        target = NEXT[target, way]


@inline
def _add_runs(tree: Tree, world: World, ply: int, side: int, aims: bool, least: float) -> None:
    """List the attacks from afar that Scouts may have on the enemy's Flag and Spy."""
    for rank in (FLAG, SPY):
        prize = world.prizes[1 - side, rank]
        if prize == NOBODY or world.square[prize] == NOBODY:
            continue
        target = world.square[prize]
        for way in range(4):
            source = _runner(world, side, target, way)
            if source != NOBODY:
                _add_attack(tree, world, ply, source, target, True, least)
            if aims and rank == FLAG:
                _add_aims(tree, world, ply, side, target, way)


@subroutine
def generate_moves(tree: Tree, world: World, ply: int, reach: int, least: float) -> None:
    """List attacks gaining over `least`, and if `reach` is over 1, steps that near an enemy."""
    side, frame = (world.side + ply) & 1, tree.frames[ply]
    frame.count = 0
    if reach > 1:
        _add(frame, NULL_MOVE, _NULL_MOVE_NEXT)
    inner = zone = world.held[1 - side, 0], world.held[1 - side, 1]
    for _ in range(reach):
        inner, zone = zone, _grow(*zone)
    for half in range(2):
        near = zone[half] & world.held[side, half]
        while near:
            source = 50 * half + lowest_bit(near)
            near &= near - uint64(1)
            piece = world.board[source]
            if world.mobility[piece] == 0:
                continue
            steps = reach > 1 and world.mobility[piece] > _SELDOM_MOVES
            for way in range(4):
                target = NEXT[source, way]
                if target == NOBODY:
                    continue
                if world.board[target] != NOBODY:
                    if side_of(world.board[target]) != side:
                        _add_attack(tree, world, ply, source, target, False, least)
                elif steps:
                    close = inner[half] & BIT[source] or inner[target // 50] & BIT[target]
                    if close and _allowed(tree, ply, source, target):
                        _add(frame, 128 * source + target, tree.history[piece, way])
    _add_runs(tree, world, ply, side, reach > 1, least)


@inline
def take_next(frame: Frame, index: int, tt_move: int) -> int:
    """Bring the most promising untried move to `index` and return it. `tt_move` leads."""
    best = index
    for other in range(index, frame.count):
        if frame.codes[other] == tt_move:
            best = other
            break
        if frame.order[other] > frame.order[best]:
            best = other
    code = frame.codes[best]
    frame.codes[best], frame.order[best] = frame.codes[index], frame.order[index]
    return code
