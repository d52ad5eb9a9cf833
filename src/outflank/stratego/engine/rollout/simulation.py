"""Rollouts: playing a position on, against an army drawn from the belief, to see how a move fares.

Both sides make quick moves from their own views, so the simulated enemy knows its own ranks and
none of our hidden ones. The value network judges where it ends.
"""

from outflank.native.kernels import kernel, subroutine
from outflank.native.random import random_bits
from outflank.native.threads import should_stop
from outflank.native.types import U64, F64s, I32s, Struct, U64s, uint64
from outflank.stratego.engine.belief.determinize import Residuals, sample_army
from outflank.stratego.engine.features.value import ValueFeatures
from outflank.stratego.engine.pipeline import Parameters, Scratch
from outflank.stratego.engine.rollout.policy import rollout_move
from outflank.stratego.engine.rollout.value_encoding import ValueScratch, encode_position
from outflank.stratego.engine.rollout.value_network import evaluate, final_value
from outflank.stratego.rules import State, play


class Rollouts(Struct):
    """One thread's rollouts."""

    residuals: Residuals
    opening: State  # the real position, with a drawn army
    game: State
    features: ValueFeatures
    value_scratch: ValueScratch
    moves: int  # played so far
    nodes: int  # searched for them


@subroutine
def _play_on(
    rollouts: Rollouts,
    actor: Scratch,
    parameters: Parameters,
    log: I32s,
    code: int,
    end: int,
    seed: U64,
) -> float:
    """Play a move, and quick ones up to move `end`. Return the value for who is to move then."""
    game, side = rollouts.game, end & 1
    while game.ply < end:
        play(game, log, code)
        rollouts.moves += 1
        if game.ending:
            return final_value(game, side)
        code = rollout_move(actor, parameters, game, log, 1, seed + uint64(game.ply << 16))
        rollouts.nodes += actor.tree.nodes
    encode_position(rollouts.features, rollouts.value_scratch, game, actor)
    return evaluate(parameters.value_network, rollouts.features, rollouts.value_scratch.accumulator)


@kernel
def roll_out(
    rollouts: Rollouts,
    actor: Scratch,
    real: Scratch,
    parameters: Parameters,
    view: State,
    log: I32s,
    codes: I32s,
    plies: int,
    generator: U64s,
    stop: U64,
    outcomes: F64s,
) -> bool:
    """Write how each move turns out after some plies, and tell whether there was time for all.

    An outcome is for the side that is then to move. Every move meets the same army and the same
    noise, so that luck cancels. `real` holds the belief in `view`, and `log` has room to go on.
    """
    rollouts.opening, actor.belief = view, real.belief
    sample_army(rollouts.residuals, actor.belief, rollouts.opening, generator)
    seed, end = random_bits(generator), view.ply + plies
    for index in range(len(codes)):
        if should_stop(stop):
            return False
        rollouts.game, actor.history, actor.belief = rollouts.opening, real.history, real.belief
        outcomes[index] = _play_on(rollouts, actor, parameters, log, codes[index], end, seed)
    return True
