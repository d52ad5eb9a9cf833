"""Plans beyond the search's horizon, as a reward for each move that may be played now.

Each piece is drawn to the battles that would suit it, along the safest short way. That one idea
hunts known weaker pieces, sends cheap pieces to find out ranks, and brings Miners to Bombs.
"""

from typing import Annotated

from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.random import scramble
from outflank.native.types import U64, F64s, I8s, I32s, Struct, uint64
from outflank.stratego.engine.belief import Belief
from outflank.stratego.engine.guard import Guard, assess, lines_closed, safety_gained
from outflank.stratego.engine.world import (
    MOVED,
    SHOWN,
    Clash,
    Terms,
    World,
    can_wait,
    foresee,
    rank_of,
)
from outflank.stratego.rules import (
    APART,
    BOMB,
    GENERAL,
    MARSHAL,
    MINER,
    NEXT,
    NOBODY,
    SCOUT,
    SPY,
    State,
    ends_of,
    side_of,
)

_PATIENCE = 200  # moves without a battle, where the rules set no lower limit
_CROWDED = 0.7  # what is left of a prospect that lies behind one of our own pieces
_OFFICER = 7
_WITHIN_REACH = 5


class Plan(Struct):
    """Our pieces' prospects. Pieces are numbered within their side."""

    prospect: Annotated[F64s, 40, 100]  # what a piece could hope for from each square
    in_the_way: Annotated[F64s, 40]  # what others would gain if it moved
    visits: Annotated[F64s, 40, 100]  # how often it has been on each square since the last battle
    restless: float  # what any battle is worth, as a draw comes nearer

    risk: Annotated[F64s, 100]  # room to work
    queue: Annotated[I8s, 128]
    queued: Annotated[I8s, 100]


@inline
def _attraction(world: World, state: State, terms: Terms, piece: int, friend: int) -> float:
    """Return what a piece gains by standing beside a friend: Spy by General, officer by Miner."""
    rank, other, square = rank_of(world, piece), rank_of(world, friend), world.square[friend]
    if rank == SPY and other == GENERAL and state.left[1 - world.side, MARSHAL]:
        return terms.company
    advanced = square >= 40 if world.side == 0 else square < 60
    return terms.company if rank >= _OFFICER and other == MINER and advanced else 0.0


@inline
def _menace(world: World, belief: Belief, piece: int, enemy: int) -> float:
    """Return what a shown enemy piece has to fear from a hidden one of ours, for all it knows."""
    if world.status[piece] & SHOWN or not world.status[enemy] & SHOWN:
        return 0.0
    rank, stronger = rank_of(world, enemy), 0.0
    for above in range(rank + 1, BOMB):
        stronger += belief.odds[piece, above]
    return stronger * world.worth[enemy, rank]


@subroutine
def _mark_goals(
    plan: Plan, world: World, state: State, belief: Belief, terms: Terms, clash: Clash, piece: int
) -> None:
    """Set a piece's prospects beside each other piece, and its risk of standing there."""
    for square in range(100):
        plan.risk[square] = 0
    for other in range(80):
        if world.square[other] == NOBODY:
            continue
        risk = 0.0
        if side_of(other) == world.side:
            goal = _attraction(world, state, terms, piece, other)
        else:
            goal = foresee(world, clash, piece, other, False, True) + plan.restless
            if world.status[other] & MOVED:  # it can run away
                goal = terms.prey * max(goal, terms.bluff * _menace(world, belief, piece, other))
            risk = terms.wariness * foresee(world, clash, other, piece, False, False)
        for way in range(4):
            beside = NEXT[world.square[other], way]
            if beside != NOBODY:
                plan.prospect[piece % 40, beside] = max(plan.prospect[piece % 40, beside], goal)
                plan.risk[beside] = max(plan.risk[beside], risk)


@inline
def _passage(world: World, piece: int, square: int) -> float:
    """Return what is left of a piece's prospect after passing over a square."""
    there = world.board[square]
    if there in (NOBODY, piece):
        return 1.0
    return _CROWDED * world.mobility[there] if side_of(there) == world.side else 0.0


@subroutine
def _spread(plan: Plan, world: World, terms: Terms, piece: int) -> None:
    """Carry a piece's prospects outward from its goals, fading with each step and each risk."""
    own, head, tail = piece % 40, 0, 0
    for square in range(100):
        goal = plan.prospect[own, square] - plan.risk[square]
        plan.prospect[own, square] = max(0.0, goal) * _passage(world, piece, square)
        plan.queued[square] = plan.prospect[own, square] > 0
        if plan.queued[square]:
            plan.queue[tail] = square
            tail += 1
    while head < tail:
        square = plan.queue[head & 127]
        head += 1
        plan.queued[square] = False
        onward = plan.prospect[own, square] * (1 - terms.fade)
        for way in range(4):
            beside = NEXT[square, way]
            if beside == NOBODY or onward <= plan.prospect[own, beside]:
                continue
            prospect = (onward - plan.risk[beside]) * _passage(world, piece, beside)
            if prospect > plan.prospect[own, beside]:
                plan.prospect[own, beside] = prospect
                if not plan.queued[beside]:
                    plan.queue[tail & 127], plan.queued[beside] = beside, True
                    tail += 1


@subroutine
def _ask_for_room(plan: Plan, world: World, piece: int) -> None:
    """Credit the pieces that stand first on a piece's best way with what it is waiting for."""
    own, square = piece % 40, world.square[piece]
    waiting = plan.prospect[own, square]
    while True:
        best = square
        for way in range(4):
            beside = NEXT[square, way]
            if beside != NOBODY and plan.prospect[own, beside] > plan.prospect[own, best]:
                best = beside
        if best == square or world.board[best] == NOBODY:
            return
        blocker, square = world.board[best] % 40, best
        plan.in_the_way[blocker] = max(plan.in_the_way[blocker], waiting)


@subroutine
def _exposure(world: World, clash: Clash, piece: int, square: int, moved: int) -> float:
    """Return what a piece on `square` would stand to lose to the shown enemies near it."""
    status, exposure = world.status[piece], 0.0
    world.status[piece] |= moved
    for enemy in range(40 - 40 * world.side, 80 - 40 * world.side):
        if world.status[enemy] & SHOWN and APART[square, world.square[enemy]] <= _WITHIN_REACH:
            loss = max(0.0, foresee(world, clash, enemy, piece, False, False))
            exposure += loss * (1 - APART[square, world.square[enemy]] / (_WITHIN_REACH + 1)) ** 2
    world.status[piece] = status
    return exposure


@inline
def _capped(value: float, cap: float) -> float:
    return cap * value / (cap + abs(value))


@subroutine
def _reward(
    plan: Plan, guard: Guard, clash: Clash, world: World, state: State, terms: Terms, code: int
) -> float:
    source, target = ends_of(code)
    piece = world.board[source]
    own = piece % 40
    reward = 0.0 if world.status[piece] & (MOVED | SHOWN) else -terms.stillness
    if world.board[target] != NOBODY:
        if can_wait(world, piece, world.board[target]):
            gain = foresee(world, clash, piece, world.board[target], False, True)
            reward -= terms.leisure * max(gain, 0.0)
        return reward + plan.restless + terms.pull * terms.fade * plan.prospect[own, source]
    progress = terms.pull * (plan.prospect[own, target] - plan.prospect[own, source])
    progress += terms.make_way * terms.fade * plan.in_the_way[own]
    escape = _exposure(world, clash, piece, source, 0)
    escape -= _exposure(world, clash, piece, target, MOVED)
    # Most plans can wait a move, so none of these may be worth a piece. Defence may be.
    progress = _capped(progress + terms.fear * escape, terms.ambition)
    progress += _capped(safety_gained(guard, world, terms, piece, target), 5 * terms.ambition)
    if state.left[1 - world.side, SCOUT]:
        progress += terms.shutter * world.defeat[world.side] * lines_closed(world, source, target)
    if APART[source, target] > 1 and not world.status[piece] & SHOWN:
        reward -= world.secret[piece, SCOUT]
    # Going over old ground has not worked, and only a side that is losing is content with that.
    visits = plan.visits[own, target]
    reward -= terms.tedium * visits * (1 + plan.restless / 10)
    return reward + min(progress, progress / (1 + visits) ** 2)


@kernel
def reward_moves(
    plan: Plan,
    guard: Guard,
    clash: Clash,
    world: World,
    state: State,
    log: I32s,
    belief: Belief,
    terms: Terms,
    codes: I32s,
    rewards: F64s,
    seed: U64,
) -> None:
    """Write the reward for each legal move. Requires `plan` and `guard` to be zeroed."""
    patience = state.max_quiet if 0 < state.max_quiet < _PATIENCE else _PATIENCE
    plan.restless = terms.impatience * world.winning * min(state.quiet / patience, 2.0) ** 2
    for back in range(2, min(state.quiet, _PATIENCE) + 1, 2):
        entry = log[state.ply - back]
        plan.visits[(entry >> 14 & 127) % 40, ends_of(entry)[0]] += 1
    assess(guard, world, terms)
    for piece in range(40 * world.side, 40 * world.side + 40):
        if world.mobility[piece]:
            _mark_goals(plan, world, state, belief, terms, clash, piece)
            _spread(plan, world, terms, piece)
            _ask_for_room(plan, world, piece)
    for index in range(len(codes)):
        whim = (scramble(seed + uint64(codes[index])) >> 54) * 1e-4  # varies equal choices
        rewards[index] = _reward(plan, guard, clash, world, state, terms, codes[index]) + whim
