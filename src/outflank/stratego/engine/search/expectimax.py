"""Expectimax with alpha-beta pruning over a `World`: a doubtful battle is a chance node.

A position has no score of its own. A move earns what its battle is expected to gain, less the best
that the opponent can earn afterwards, discounted so that a gain is taken now rather than later.
"""

from numba import float64

from outflank.native.intrinsics import pointer_at
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.random import GOLDEN, scramble
from outflank.native.threads import should_stop
from outflank.native.types import U64, uint64
from outflank.stratego.engine.search.move_generation import generate_moves, take_next
from outflank.stratego.engine.search.transposition import (
    LOWER_BOUND,
    SCORE_UNIT,
    UPPER_BOUND,
    probe,
    store_entry,
)
from outflank.stratego.engine.search.tree import (
    MOST_PLIES,
    NULL_MOVE,
    PAST,
    TRACE_COLUMNS,
    TRACE_ROWS,
    Frame,
    Tree,
)
from outflank.stratego.engine.search.world import (
    ANY_RANK,
    DECLINED,
    MOVED,
    SHOWN,
    SPARED,
    ChanceNode,
    World,
    expected_gain,
    lift,
    place,
)
from outflank.stratego.rules import (
    APART,
    ATTACKER_WINS,
    BOMB,
    DEFENDER_WINS,
    NOBODY,
    ends_of,
    side_of,
)

INFINITE = 1e6
_QUIESCENCE_DEPTH = -3  # how far past the horizon attacks are followed
_UNLIKELY = 0.03  # a result rarer than this is counted but not followed
_DESPERATE = -60.0  # an attack that loses more is not tried below the root


@inline
def _zobrist(piece: int, fact: int) -> U64:
    return scramble(uint64(fact << 7 | piece))


@inline
def _results(world: World, node: ChanceNode, code: int, ply: int) -> tuple[float, int]:
    """Fill `node` for a move, and return its expected gain and its likeliest result."""
    source, target = ends_of(code)
    if code == NULL_MOVE or world.board[target] == NOBODY:
        only = DECLINED if code == NULL_MOVE else ATTACKER_WINS
        for result in range(4):
            node.chance[result] = result == only
        return 0.0, only
    far = APART[source, target] > 1
    gain = expected_gain(world, node, world.board[source], world.board[target], far, ply)
    likeliest = 0
    for result in range(1, 4):
        if node.chance[result] > node.chance[likeliest]:
            likeliest = result
    return gain, likeliest


@inline
def _armed(world: World, piece: int) -> int:
    return 1 if world.status[piece] & ANY_RANK & ~(1 << BOMB) else 0


@subroutine
def _make(world: World, code: int, result: int, ranks: int) -> U64:
    """Play a move with one result, and return the change in the position's key."""
    source, target = ends_of(code)
    mover, defender = world.board[source], world.board[target]
    change = uint64(0)
    if defender != NOBODY:
        theirs = defender if side_of(mover) == world.side else mover
        world.status[theirs] = world.status[theirs] & ~ANY_RANK | ranks
        change = _zobrist(defender, 128 * (4096 * mover + ranks) + result)
        if result == DECLINED:
            world.status[defender] |= SPARED
            return change
        world.status[mover] |= SHOWN
        world.status[defender] |= SHOWN
        if result != DEFENDER_WINS:
            lift(world, defender)
            world.armed[side_of(defender)] -= _armed(world, defender)
    lift(world, mover)
    world.status[mover] = world.status[mover] & ~SPARED | MOVED
    change ^= _zobrist(mover, source)
    if result != ATTACKER_WINS:
        world.armed[side_of(mover)] -= 1
        return change
    place(world, mover, target)
    return change ^ _zobrist(mover, target)


@subroutine
def _unmake(world: World, code: int, mover: int, defender: int, was: int, other_was: int) -> None:
    source, target = ends_of(code)
    if world.square[mover] == NOBODY:
        world.armed[side_of(mover)] += 1
    else:
        lift(world, mover)
    place(world, mover, source)
    world.status[mover] = was
    if defender != NOBODY:
        if world.square[defender] == NOBODY:
            place(world, defender, target)
            world.armed[side_of(defender)] += _armed(world, defender)
        world.status[defender] = other_was


@inline
def _is_stopped(tree: Tree) -> bool:
    if tree.nodes >= tree.most_nodes or should_stop(tree.stop):
        tree.stopped = True
    return tree.stopped


@inline
def _two_square_key(tree: Tree, ply: int) -> U64:
    """Set apart positions in which the two-square rule is about to matter."""
    key = uint64(0)
    if tree.two_square:
        for now in range(PAST + ply - 2, PAST + ply):
            source, target = ends_of(tree.played[now])
            if source != target and ends_of(tree.played[now - 2]) == (target, source):
                key ^= _zobrist(
                    127, 2 * tree.played[now] + (tree.played[now - 4] == tree.played[now])
                )
    return key


@subroutine
def _update_pv(frame: Frame, below: Frame, code: int) -> None:
    """Make a move, with the line below it, the best line."""
    frame.pv[0] = code
    for ply in range(MOST_PLIES - 1):
        frame.pv[ply + 1] = below.pv[ply]
        if below.pv[ply] == NULL_MOVE:
            return


@subroutine
def _record(tree: Tree, row: tuple[float, float, float, float, float, float, float]) -> None:
    """Trace a move: ply, code, window, value, and the likeliest reply's value and weight."""
    if tree.traced < TRACE_ROWS:
        for column in range(TRACE_COLUMNS):
            pointer_at(tree.trace, float64)[TRACE_COLUMNS * tree.traced + column] = row[column]
    tree.traced += 1


@kernel
def search(
    tree: Tree, world: World, key: U64, ply: int, depth: int, alpha: float, beta: float
) -> float:
    """Return what the side to move can earn, or a bound if that is outside `alpha` to `beta`.

    At ply 0 the moves are those already in the first frame, in order, and earn their bonuses too.
    """
    side, frame, node = (world.side + ply) & 1, tree.frames[ply], tree.chance_nodes[ply]
    best, best_code, tt_move, floor = -INFINITE, NULL_MOVE, NOBODY, alpha

    # 1. Stop at the end of the game, of the time, or of the exchange.
    if ply > 0:
        tree.nodes += 1
        frame.pv[0] = NULL_MOVE
        if world.armed[0] == 0 or world.armed[1] == 0:
            lost, won = world.armed[side] == 0, world.armed[1 - side] == 0
            return won * world.defeat[1 - side] - lost * world.defeat[side]
        if depth <= _QUIESCENCE_DEPTH or (depth <= 0 and beta <= 0) or _is_stopped(tree):
            return 0.0

    # 2. Quiescence: past the horizon, a side may stand pat or make an attack that pays.
    entry_key = key ^ _two_square_key(tree, ply) if depth > 0 else key
    if depth <= 0:
        best, alpha = 0.0, max(alpha, 0.0)
        generate_moves(tree, world, ply, 1, alpha)
        if tree.trace and frame.count:
            _record(tree, (float(ply), float(NULL_MOVE), floor, beta, 0.0, 0.0, 0.0))

    # 3. Before it, ask the transposition table.
    elif ply > 0:
        data = probe(tree, entry_key)
        if data:
            score, tt_move = (data >> 24) * SCORE_UNIT, data & 0x3FFF
            usable = (data & LOWER_BOUND and score >= beta) or (
                data & UPPER_BOUND and score <= alpha
            )
            if usable and data >> 16 & 255 >= depth:
                return score
        generate_moves(tree, world, ply, 2 if depth <= 3 else 3, _DESPERATE)

    for index in range(frame.count):
        code = take_next(frame, index, tt_move) if ply > 0 else frame.codes[index]
        source, target = ends_of(code)
        mover, defender = world.board[source], world.board[target]
        was, other_was = world.status[max(mover, 0)], world.status[max(defender, 0)]
        gain, likeliest = _results(world, node, code, ply)
        gain += tree.bonuses[index] if ply == 0 else 0.0

        # 4. On the last ply the reply can only cost, so a move must earn enough by itself.
        if depth <= 1 and gain <= alpha and world.armed[1 - side] > 1:
            if tree.trace and gain > best:
                _record(tree, (float(ply), float(code), alpha, beta, gain, 0.0, 0.0))
            best = max(best, gain)
            if ply == 0:
                tree.scores[index] = gain
            continue

        # 5. Late-move reduction: try a late quiet step less deeply, and in full if it surprises.
        quiet = code != NULL_MOVE and defender == NOBODY
        reduction = 2 if quiet and index > 2 and depth > (2 if ply else 3) else 0
        first_row, reply, weight = tree.traced, 0.0, 0.0
        while True:
            # 6. Average the results. The likeliest comes last, when its window is known.
            value = gain
            for turn in range(1, 5):
                result = (likeliest + turn) & 3
                tree.traced, reply = first_row, 0.0  # a trace shows the last of these searches
                weight = node.chance[result] * tree.discount
                idle = result == DECLINED and (
                    depth <= 0 or tree.played[PAST + ply - 1] == NULL_MOVE
                )
                if weight < _UNLIKELY or (idle and ply > 0):
                    tree.frames[ply + 1].pv[0] = NULL_MOVE
                    continue
                low, high, below = -INFINITE, INFINITE, depth - 1 - reduction
                if result == likeliest:
                    low, high = (value - beta) / weight, (value - alpha) / weight
                elif depth > 1 and (ply > 0 or weight < 0.25):
                    below = max(0, depth - 3)
                tree.played[PAST + ply] = NULL_MOVE if result == DECLINED else code
                after = key ^ GOLDEN
                if code != NULL_MOVE:
                    after ^= _make(world, code, result, node.ranks[result])
                reply = search(tree, world, after, ply + 1, below, low, high)
                if code != NULL_MOVE:
                    _unmake(world, code, mover, defender, was, other_was)
                value -= weight * reply
            if reduction == 0 or value <= alpha:
                break
            reduction = 0
        if tree.stopped:
            return 0.0
        if tree.trace:
            _record(tree, (float(ply), float(code), alpha, beta, value, reply, weight))

        # 7. Keep the best.
        if ply == 0:
            tree.scores[index], tree.score = value, max(value, best)
        if value > best:
            best, best_code = value, code
        if value > alpha and code == best_code:
            alpha = value - (tree.margin if ply == 0 else 0.0)
            _update_pv(frame, tree.frames[ply + 1], code)
            if quiet:
                step = target - source
                tree.history[mover, (step > 0) * 2 + (step == -1 or step > 1)] += depth * depth
            if alpha >= beta:
                break

    if depth > 0 and ply > 0:
        bounds = LOWER_BOUND * (best > floor) + UPPER_BOUND * (best < beta)
        store_entry(tree, entry_key, best_code, depth, bounds, best)
    return best
