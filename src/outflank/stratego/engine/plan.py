"""Plans beyond the search's horizon, as a reward for each move that may be played now.

Each move is described by its `Traits`, and a network learned by self-play says what they are worth.
"""

from typing import Annotated

from outflank.native.intrinsics import clear, pointer_to
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32s, F64s, I32s, Struct, U8s, float32
from outflank.stratego.engine.belief import Belief
from outflank.stratego.engine.guard import Guard, lines_closed, safety_gained
from outflank.stratego.engine.network import Network, Response, absorb, output, respond
from outflank.stratego.engine.prospects import (
    CHALLENGE,
    FADE,
    HUNT,
    MAPS,
    PROBE,
    SHOWN_DANGER,
    Prospects,
)
from outflank.stratego.engine.surroundings import look_around, soft
from outflank.stratego.engine.traits import (
    OF_GAME,
    OF_PIECE,
    TRAITS,
    Attack,
    Mover,
    Situation,
    Traits,
)
from outflank.stratego.engine.world import (
    MOVED,
    OUR_MOVE,
    PATIENCE,
    SHOWN,
    Clash,
    Terms,
    World,
    can_wait,
    foresee,
    piece_on,
    rank_of,
)
from outflank.stratego.rules import (
    APART,
    ATTACKER_WINS,
    BOMB,
    DEFENDER_WINS,
    FLAG,
    MARSHAL,
    MINER,
    NEXT,
    NOBODY,
    SPY,
    State,
    ends_of,
    piece_of,
    row_of,
    shuttles,
)

POINTS = 8.0, 24.0
"""What one unit of the network's outputs is worth. The first is for steps, the second attacks."""

_LONG_FLIGHT, _ENDLESS_FLIGHT = 20, 60  # moves running by one piece
_HOPELESS, _HOPEFUL = 0.15, 0.3  # chances of winning


class Needs(Struct):
    """What our pieces have done and are waiting for. They are numbered within their side."""

    highest: Annotated[F32s, MAPS]  # where any of them stands
    in_the_way: Annotated[F32s, 40]  # what others would gain if a piece moved
    visits: Annotated[U8s, 40, 100]  # how often it has been on each square since the last battle
    last_move: int  # ours, as logged, or `NOBODY`
    running: int  # how many moves in a row its piece has made since the last battle


class Plan(Struct):
    """What the traits are worked out from."""

    prospects: Prospects
    guard: Guard
    needs: Needs

    # Room to work: the traits that every move has, then every move of one piece, then one move.
    of_game: Traits
    of_piece: Traits
    to_game: Response
    to_piece: Response
    to_move: Response
    clash: Clash


@inline
def _recall(needs: Needs, state: State, log: I32s) -> None:
    """Note where our pieces have been since the last battle."""
    clear(needs)
    needs.last_move = log[state.ply - 2] if state.ply > 1 else NOBODY
    for back in range(2, min(state.quiet, PATIENCE) + 1, 2):
        entry = log[state.ply - back]
        needs.visits[piece_of(entry) % 40, ends_of(entry)[0]] += 1
        if back == 2 * needs.running + 2 and piece_of(entry) == piece_of(needs.last_move):
            needs.running += 1


@inline
def _ask_for_room(plan: Plan, world: World, piece: int) -> None:
    """Credit the friends that stand first on a piece's best way with what it is waiting for."""
    height, rank, square = plan.prospects.height, rank_of(world, piece), world.square[piece]
    goal = HUNT
    for which in range(MAPS):
        plan.needs.highest[which] = max(plan.needs.highest[which], height[square, which, rank])
        if which <= PROBE and height[square, which, rank] > height[square, goal, rank]:
            goal = which
    waiting = height[square, goal, rank]
    while True:
        best, most = square, 0.0
        for way in range(4):
            beside = NEXT[square, way]
            if beside != NOBODY and height[beside, goal, rank] > height[square, goal, rank]:
                onward = height[beside, goal, rank] * plan.prospects.ease[beside, goal, rank]
                if onward > most:
                    best, most = beside, onward
        blocker = piece_on(world, best, world.side)
        if best == square or blocker == NOBODY:
            return
        plan.needs.in_the_way[blocker % 40], square = (
            max(plan.needs.in_the_way[blocker % 40], waiting),
            best,
        )


@subroutine
def _describe_game(
    game: Situation, plan: Plan, world: World, state: State, log: I32s, belief: Belief
) -> None:
    game.always, game.lead = 1, soft(2 * world.lead)
    for index in range(2):
        side, highest = world.side ^ index, 0
        for rank in range(SPY, BOMB):
            highest = rank if state.left[side, rank] else highest
        game.outranking += (1 - 2 * index) * highest / 2
        if state.quiet > 3:
            source, target = ends_of(log[state.ply - 2 + index])
            game.shuttling[index] = shuttles(log, state.ply - 2 + index, 1, source, target)
        game.armed[index] = world.armed[side] / 20
        game.miners[index] = soft(state.left[side, MINER]) / 2
        game.spies[index] = state.left[side, SPY] * state.left[1 - side, MARSHAL]
        for piece in range(40 * side, 40 * side + 40):
            if world.square[piece] != NOBODY and not world.status[piece] & SHOWN:
                game.hidden[index] += 1 / 30
                game.unmoved[index] += 0 if world.status[piece] & MOVED else 1 / 30
                game.flag_found = max(game.flag_found, index * world.odds[piece, FLAG])
    game.outranking = soft(game.outranking)
    game.quiet, game.restless = min(state.quiet / PATIENCE, 1.0) * 2, soft(world.restless / 50)
    game.two_square, game.harried = state.two_square > 0, soft(plan.needs.running / 4)
    game.flag_peril, game.flag_open = soft(plan.guard.unmet / 100), plan.guard.open
    game.flag_suspected = 2 * belief.odds[world.prizes[world.side, FLAG], FLAG]
    game.intruder = 3 * plan.guard.nearness


@subroutine
def _describe_mover(
    mover: Mover, plan: Plan, world: World, state: State, belief: Belief, piece: int
) -> None:
    rank, square, status = rank_of(world, piece), world.square[piece], world.status[piece]
    mover.rank[rank] = 1
    mover.shown, mover.moved = status & SHOWN != 0, status & MOVED != 0
    mover.price = soft(world.worth[piece, rank] / 200)
    superiors = 0
    for above in range(rank + 1, BOMB):
        superiors += state.left[1 - world.side, above]
    mover.unbeaten = 1 / (1 + superiors)
    mover.secret = soft(world.secret[piece, rank] / 40)
    mover.decoy = 2 * (belief.odds[piece, FLAG] + belief.odds[piece, BOMB])
    for way in range(4):
        friend = piece_on(world, NEXT[square, way], world.side)
        if friend != NOBODY:
            secret = world.secret[friend, rank_of(world, friend)]
            mover.shields = max(mover.shields, soft(secret / 40))
    mover.in_the_way = soft(plan.needs.in_the_way[piece % 40] / 50)
    mover.keeper = soft(plan.guard.alone[piece % 40] / 50)
    mover.latest = piece == piece_of(plan.needs.last_move)
    for which in range(MAPS):
        height = plan.prospects.height[square, which, rank]
        mover.heights[which] = soft(height / 50)
        mover.foremost[which] = (height / (plan.needs.highest[which] + 1)) ** 2
    look_around(mover.here, plan.prospects, plan.clash, world, belief, piece, square)


@inline
def _describe_attack(attack: Attack, plan: Plan, world: World, piece: int, enemy: int) -> float:
    """Fill `attack`, and return what it can be expected to gain."""
    gain = foresee(world, plan.clash, piece, enemy, False, OUR_MOVE)
    attack.made, attack.gain = 1, soft(gain / 30)
    attack.wins, attack.loses = plan.clash.chance[ATTACKER_WINS], plan.clash.chance[DEFENDER_WINS]
    attack.bomb, attack.flag = 2 * world.odds[enemy, BOMB], 2 * world.odds[enemy, FLAG]
    attack.shown, attack.moved = world.status[enemy] & SHOWN != 0, world.status[enemy] & MOVED != 0
    price = 0.0
    for rank in range(SPY, 12):
        price += world.odds[enemy, rank] * world.worth[enemy, rank]
    attack.price, attack.threat = soft(price / 100), soft(plan.guard.threat[enemy % 40] / 100)
    return gain


@inline
def _describe_step(traits: Traits, plan: Plan, world: World, terms: Terms, code: int) -> None:
    source, target = ends_of(code)
    piece, prospects = world.board[source], plan.prospects
    rank, visits = rank_of(world, piece), plan.needs.visits[piece % 40, target]
    for which in range(MAPS):
        arrival = prospects.height[target, which, rank] * prospects.ease[target, which, rank]
        climb = soft((arrival / FADE[which] - prospects.height[source, which, rank]) / 8)
        if which < SHOWN_DANGER and climb > 0:  # going over old ground has not worked so far
            climb /= (1 + terms.tedium * visits) ** (2 if which <= CHALLENGE else 1)
        traits.climbs[which] = climb
    traits.undoes = ends_of(plan.needs.last_move) == (target, source)
    traits.retreads = soft(terms.tedium * visits * (1 + world.restless / 10) / 2)
    traits.guards = soft(safety_gained(plan.guard, world, terms, piece, target) / 15)
    traits.shutters = soft(lines_closed(world, source, target))
    traits.frees = traits.mover.in_the_way


@inline
def _weariness(mover: Mover, plan: Plan, world: World, piece: int, target: int) -> float:
    """Return what it costs to go on fleeing over old ground, which can only end in a draw.

    The cost sends the piece to look for help, and at last gives it up, unless the game is lost.
    """
    if not mover.latest or mover.here.peril[0] + mover.here.peril[1] == 0:
        return 0.0
    length = max(0.0, (plan.needs.running - _LONG_FLIGHT) / (_ENDLESS_FLIGHT - _LONG_FLIGHT))
    hope = min((world.winning - _HOPELESS) / (_HOPEFUL - _HOPELESS), 1.0)
    visits = plan.needs.visits[piece % 40, target]
    worth = world.worth[piece, rank_of(world, piece)]
    return worth * hope * min(length**2, 2.0) * visits / (visits + 1)


@kernel
def reward_moves(
    plan: Plan,
    world: World,
    state: State,
    log: I32s,
    belief: Belief,
    terms: Terms,
    instinct: Network,
    codes: I32s,
    described: list[Traits],
    rewards: F64s,
) -> None:
    """Write each move's traits and its reward. Requires only the maps and the guard filled in."""
    _recall(plan.needs, state, log)
    clear(plan.of_game)
    _describe_game(plan.of_game.situation, plan, world, state, log, belief)
    respond(instinct, plan.to_game, pointer_to(plan.of_game, float32), OF_GAME)
    for piece in range(40 * world.side, 40 * world.side + 40):
        if world.mobility[piece]:
            _ask_for_room(plan, world, piece)

    latest = ends_of(log[max(0, state.ply - 1)])[1]
    for index in range(len(codes)):
        # 1. Start from what is true of the piece, whose moves come together.
        source, target = ends_of(codes[index])
        piece, enemy = world.board[source], world.board[target]
        if index == 0 or ends_of(codes[index - 1])[0] != source:
            plan.of_piece, plan.to_piece = plan.of_game, plan.to_game
            _describe_mover(plan.of_piece.mover, plan, world, state, belief, piece)
            absorb(instinct, plan.to_piece, pointer_to(plan.of_piece, float32), OF_GAME, OF_PIECE)
        described[index], plan.to_move = plan.of_piece, plan.to_piece
        traits = described[index]

        # 2. Add what is true of the move.
        look_around(traits.there, plan.prospects, plan.clash, world, belief, piece, target)
        traits.unveils = not world.status[piece] & (MOVED | SHOWN)
        traits.runs = APART[source, target] > 1 and not world.status[piece] & SHOWN
        traits.forward = soft(row_of(world.side, target) - row_of(world.side, source))
        traits.answers = 6 / (2 + APART[target, latest]) - 6 / (2 + APART[source, latest])
        if enemy == NOBODY:
            _describe_step(traits, plan, world, terms, codes[index])
            rewards[index] = -_weariness(traits.mover, plan, world, piece, target)
        else:
            gain = _describe_attack(traits.attack, plan, world, piece, enemy)
            patience = terms.leisure * max(gain, 0.0) * can_wait(world, piece, enemy)
            rewards[index] = world.restless - patience

        # 3. Ask what that is worth.
        absorb(instinct, plan.to_move, pointer_to(traits, float32), OF_PIECE, TRAITS)
        kind = 0 if enemy == NOBODY else 1
        rewards[index] += POINTS[kind] * output(instinct, plan.to_move, kind)
