"""The policy network, which gives each move at the root a bonus for what lies beyond the horizon.

The search adds it to the move's score. It is learned by self-play, from each move's `MoveFeatures`.
"""

from outflank.native.intrinsics import clear, offset, pointer_to
from outflank.native.kernels import inline, kernel
from outflank.native.types import F64s, I32s, float32
from outflank.stratego.engine.belief.network import Belief
from outflank.stratego.engine.features.move import (
    GAME_INPUTS,
    MOVE_INPUTS,
    MOVER_INPUTS,
    MoveFeatures,
    MoverFeatures,
)
from outflank.stratego.engine.features.scaling import squash
from outflank.stratego.engine.mlp import Network, accumulate, forward, output
from outflank.stratego.engine.numbering import pieces_of, place_of
from outflank.stratego.engine.policy.encoding import (
    PolicyScratch,
    encode_attack,
    encode_game,
    encode_mover,
    encode_step,
    note_blockers,
    note_recent_moves,
)
from outflank.stratego.engine.policy.surroundings import encode_square
from outflank.stratego.engine.search.world import MOVED, SHOWN, World, can_wait, rank_of
from outflank.stratego.engine.terms import Terms
from outflank.stratego.rules import APART, NOBODY, State, ends_of, row_of

POINTS = 8.0, 24.0
"""What one unit of the network's outputs is worth. The first is for steps, the second attacks."""

_LONG_FLIGHT, _ENDLESS_FLIGHT = 20, 60  # moves running by one piece
_HOPELESS, _HOPEFUL = 0.15, 0.3  # chances of winning


@inline
def _flight_penalty(
    mover: MoverFeatures, policy: PolicyScratch, world: World, piece: int, target: int
) -> float:
    """Return what it costs to go on fleeing over old ground, which can only end in a draw.

    The cost sends the piece to look for help, and at last gives it up, unless the game is lost.
    """
    if not mover.latest or mover.here.peril[0] + mover.here.peril[1] == 0:
        return 0.0
    length = max(0.0, (policy.recent.running - _LONG_FLIGHT) / (_ENDLESS_FLIGHT - _LONG_FLIGHT))
    hope = min((world.winning - _HOPELESS) / (_HOPEFUL - _HOPELESS), 1.0)
    visits = policy.recent.visits[place_of(piece), target]
    value = world.piece_values[piece, rank_of(world, piece)]
    return value * hope * min(length**2, 2.0) * visits / (visits + 1)


@kernel
def score_moves(
    policy: PolicyScratch,
    world: World,
    state: State,
    log: I32s,
    belief: Belief,
    terms: Terms,
    network: Network,
    codes: I32s,
    encoded: list[MoveFeatures],
    bonuses: F64s,
) -> None:
    """Write each move's features and its bonus. Requires the maps and the defence filled in."""
    note_recent_moves(policy.recent, state, log)
    clear(policy.of_game)
    encode_game(policy.of_game.game, policy, world, state, log, belief)
    forward(network, policy.to_game, pointer_to(policy.of_game, float32), GAME_INPUTS)
    for piece in pieces_of(world.side):
        if world.mobility[piece]:
            note_blockers(policy, world, piece)

    latest = ends_of(log[max(0, state.ply - 1)])[1]
    for index in range(len(codes)):
        # 1. Start from what is true of the piece, whose moves come together.
        source, target = ends_of(codes[index])
        piece, enemy = world.board[source], world.board[target]
        if index == 0 or ends_of(codes[index - 1])[0] != source:
            policy.of_piece, policy.to_piece = policy.of_game, policy.to_game
            encode_mover(policy.of_piece.mover, policy, world, state, belief, piece)
            mover = pointer_to(policy.of_piece.mover, float32)
            accumulate(network, policy.to_piece, mover, GAME_INPUTS, MOVER_INPUTS)
        encoded[index], policy.to_move = policy.of_piece, policy.to_piece
        features = encoded[index]

        # 2. Add what is true of the move.
        encode_square(features.there, policy.maps, policy.node, world, belief, piece, target)
        features.unveils = not world.status[piece] & (MOVED | SHOWN)
        features.runs = APART[source, target] > 1 and not world.status[piece] & SHOWN
        features.forward = squash(row_of(world.side, target) - row_of(world.side, source))
        features.answers = 6 / (2 + APART[target, latest]) - 6 / (2 + APART[source, latest])
        if enemy == NOBODY:
            encode_step(features, policy, world, terms, codes[index])
            bonuses[index] = -_flight_penalty(features.mover, policy, world, piece, target)
        else:
            gain = encode_attack(features.attack, policy, world, piece, enemy)
            patience = terms.probe_discount * max(gain, 0.0) * can_wait(world, piece, enemy)
            bonuses[index] = world.battle_bonus - patience

        # 3. Ask what that is worth.
        rest = offset(pointer_to(features, float32), MOVER_INPUTS)
        accumulate(network, policy.to_move, rest, MOVER_INPUTS, MOVE_INPUTS)
        kind = 0 if enemy == NOBODY else 1
        bonuses[index] += POINTS[kind] * output(network, policy.to_move, kind)
