"""Work out the policy network's features: of the game, of a piece, and of each of its moves."""

from typing import Annotated

from outflank.native.intrinsics import clear
from outflank.native.kernels import inline, subroutine
from outflank.native.types import F32s, I32s, Struct, U8s
from outflank.stratego.engine.belief.network import Belief
from outflank.stratego.engine.features.move import (
    MAPS,
    AttackFeatures,
    GameFeatures,
    MoveFeatures,
    MoverFeatures,
)
from outflank.stratego.engine.features.scaling import squash
from outflank.stratego.engine.mlp import Accumulator
from outflank.stratego.engine.numbering import ARMY_SIZE, RANK_COUNT, pieces_of, place_of
from outflank.stratego.engine.policy.flag_defence import FlagDefence, lines_closed, safety_gained
from outflank.stratego.engine.policy.potential_maps import (
    CHALLENGE,
    FADE,
    HUNT,
    PROBE,
    SHOWN_DANGER,
    PotentialMaps,
)
from outflank.stratego.engine.policy.surroundings import encode_square
from outflank.stratego.engine.search.world import (
    MOVED,
    OUR_MOVE,
    PATIENCE,
    SHOWN,
    ChanceNode,
    World,
    expected_gain,
    piece_on,
    rank_of,
)
from outflank.stratego.engine.terms import Terms
from outflank.stratego.rules import (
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
    shuttles,
)


class Recent(Struct):
    """What our pieces have done and are waiting for. They are numbered within their side."""

    highest: Annotated[F32s, MAPS]  # where any of them stands
    in_the_way: Annotated[F32s, ARMY_SIZE]  # what others would gain if a piece moved
    visits: Annotated[U8s, ARMY_SIZE, 100]
    """How often it has been on each square since the last battle."""
    last_move: int  # ours, as logged, or `NOBODY`
    running: int  # how many moves in a row its piece has made since the last battle


class PolicyScratch(Struct):
    """What the features are worked out from."""

    maps: PotentialMaps
    defence: FlagDefence
    recent: Recent

    # Room to work: the features that every move has, then every move of one piece, then one move.
    of_game: MoveFeatures
    of_piece: MoveFeatures
    to_game: Accumulator
    to_piece: Accumulator
    to_move: Accumulator
    node: ChanceNode


@inline
def note_recent_moves(recent: Recent, state: State, log: I32s) -> None:
    """Note where our pieces have been since the last battle."""
    clear(recent)
    recent.last_move = log[state.ply - 2] if state.ply > 1 else NOBODY
    for back in range(2, min(state.quiet, PATIENCE) + 1, 2):
        entry = log[state.ply - back]
        recent.visits[place_of(piece_of(entry)), ends_of(entry)[0]] += 1
        if back == 2 * recent.running + 2 and piece_of(entry) == piece_of(recent.last_move):
            recent.running += 1


@inline
def note_blockers(policy: PolicyScratch, world: World, piece: int) -> None:
    """Credit the friends that stand first on a piece's best way with what it is waiting for."""
    potential, rank, square = policy.maps.potential, rank_of(world, piece), world.square[piece]
    goal, highest = HUNT, policy.recent.highest
    for which in range(MAPS):
        highest[which] = max(highest[which], potential[square, which, rank])
        if which <= PROBE and potential[square, which, rank] > potential[square, goal, rank]:
            goal = which
    waiting = potential[square, goal, rank]
    while True:
        best, most = square, 0.0
        for way in range(4):
            beside = NEXT[square, way]
            if beside != NOBODY and potential[beside, goal, rank] > potential[square, goal, rank]:
                onward = potential[beside, goal, rank] * policy.maps.ease[beside, goal, rank]
                if onward > most:
                    best, most = beside, onward
        blocker = piece_on(world, best, world.side)
        if best == square or blocker == NOBODY:
            return
        place, square = place_of(blocker), best
        policy.recent.in_the_way[place] = max(policy.recent.in_the_way[place], waiting)


@subroutine
def encode_game(
    game: GameFeatures, policy: PolicyScratch, world: World, state: State, log: I32s, belief: Belief
) -> None:
    game.always, game.lead = 1, squash(2 * world.lead)
    for index in range(2):
        side, highest = world.side ^ index, 0
        for rank in range(SPY, BOMB):
            highest = rank if state.left[side, rank] else highest
        game.outranking += (1 - 2 * index) * highest / 2
        if state.quiet > 3:
            source, target = ends_of(log[state.ply - 2 + index])
            game.shuttling[index] = shuttles(log, state.ply - 2 + index, 1, source, target)
        game.armed[index] = world.armed[side] / 20
        game.miners[index] = squash(state.left[side, MINER]) / 2
        game.spies[index] = state.left[side, SPY] * state.left[1 - side, MARSHAL]
        for piece in pieces_of(side):
            if world.square[piece] != NOBODY and not world.status[piece] & SHOWN:
                game.hidden[index] += 1 / 30
                game.unmoved[index] += 0 if world.status[piece] & MOVED else 1 / 30
                game.flag_found = max(game.flag_found, index * world.odds[piece, FLAG])
    game.outranking = squash(game.outranking)
    game.quiet = min(state.quiet / PATIENCE, 1.0) * 2
    game.battle_bonus = squash(world.battle_bonus / 50)
    game.two_square, game.harried = state.two_square > 0, squash(policy.recent.running / 4)
    game.flag_peril, game.flag_open = squash(policy.defence.unmet / 100), policy.defence.open
    game.flag_suspected = 2 * belief.odds[world.prizes[world.side, FLAG], FLAG]
    game.intruder = 3 * policy.defence.nearness


@subroutine
def encode_mover(
    mover: MoverFeatures,
    policy: PolicyScratch,
    world: World,
    state: State,
    belief: Belief,
    piece: int,
) -> None:
    rank, square, status = rank_of(world, piece), world.square[piece], world.status[piece]
    mover.rank[rank] = 1
    mover.shown, mover.moved = status & SHOWN != 0, status & MOVED != 0
    mover.value = squash(world.piece_values[piece, rank] / 200)
    superiors = 0
    for above in range(rank + 1, BOMB):
        superiors += state.left[1 - world.side, above]
    mover.unbeaten = 1 / (1 + superiors)
    mover.secret = squash(world.secret[piece, rank] / 40)
    mover.decoy = 2 * (belief.odds[piece, FLAG] + belief.odds[piece, BOMB])
    for way in range(4):
        friend = piece_on(world, NEXT[square, way], world.side)
        if friend != NOBODY:
            secret = world.secret[friend, rank_of(world, friend)]
            mover.shields = max(mover.shields, squash(secret / 40))
    mover.in_the_way = squash(policy.recent.in_the_way[place_of(piece)] / 50)
    mover.keeper = squash(policy.defence.alone[place_of(piece)] / 50)
    mover.latest = piece == piece_of(policy.recent.last_move)
    for which in range(MAPS):
        potential = policy.maps.potential[square, which, rank]
        mover.potentials[which] = squash(potential / 50)
        mover.foremost[which] = (potential / (policy.recent.highest[which] + 1)) ** 2
    encode_square(mover.here, policy.maps, policy.node, world, belief, piece, square)


@inline
def encode_attack(
    attack: AttackFeatures, policy: PolicyScratch, world: World, piece: int, enemy: int
) -> float:
    """Fill `attack`, and return what it can be expected to gain."""
    gain = expected_gain(world, policy.node, piece, enemy, False, OUR_MOVE)
    attack.made, attack.gain = 1, squash(gain / 30)
    attack.wins, attack.loses = policy.node.chance[ATTACKER_WINS], policy.node.chance[DEFENDER_WINS]
    attack.bomb, attack.flag = 2 * world.odds[enemy, BOMB], 2 * world.odds[enemy, FLAG]
    attack.shown, attack.moved = world.status[enemy] & SHOWN != 0, world.status[enemy] & MOVED != 0
    value = 0.0
    for rank in range(SPY, RANK_COUNT):
        value += world.odds[enemy, rank] * world.piece_values[enemy, rank]
    attack.value = squash(value / 100)
    attack.threat = squash(policy.defence.threat[place_of(enemy)] / 100)
    return gain


@inline
def encode_step(
    features: MoveFeatures, policy: PolicyScratch, world: World, terms: Terms, code: int
) -> None:
    source, target = ends_of(code)
    piece, maps = world.board[source], policy.maps
    rank, visits = rank_of(world, piece), policy.recent.visits[place_of(piece), target]
    for which in range(MAPS):
        arrival = maps.potential[target, which, rank] * maps.ease[target, which, rank]
        climb = squash((arrival / FADE[which] - maps.potential[source, which, rank]) / 8)
        if which < SHOWN_DANGER and climb > 0:  # going over old ground has not worked so far
            climb /= (1 + terms.revisit_penalty * visits) ** (2 if which <= CHALLENGE else 1)
        features.climbs[which] = climb
    features.undoes = ends_of(policy.recent.last_move) == (target, source)
    features.retreads = squash(terms.revisit_penalty * visits * (1 + world.battle_bonus / 10) / 2)
    features.guards = squash(safety_gained(policy.defence, world, terms, piece, target) / 15)
    features.shutters = squash(lines_closed(world, source, target))
    features.frees = features.mover.in_the_way
