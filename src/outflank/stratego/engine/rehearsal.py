"""Playing a position on, against an army drawn from the belief, to see how each move turns out.

In a rehearsal both sides make quick moves from their own views, so the imagined enemy knows its own
ranks and none of our hidden ones. The critic judges where it ends.
"""

from outflank.native.kernels import kernel, subroutine
from outflank.native.random import random_bits
from outflank.native.threads import should_stop
from outflank.native.types import U64, F64s, I32s, Struct, U64s, uint64
from outflank.stratego.engine.critic import Census, Standing, judge, observe, result
from outflank.stratego.engine.guess import Deck, draw_army
from outflank.stratego.engine.reflex import Faculties, Workings, react
from outflank.stratego.rules import State, play


class Stage(Struct):
    """One thread's rehearsals."""

    deck: Deck
    opening: State  # the real position, with a drawn army
    game: State
    standing: Standing
    census: Census
    moves: int  # played so far
    nodes: int  # searched for them


@subroutine
def _play_on(
    stage: Stage, actor: Workings, faculties: Faculties, log: I32s, code: int, end: int, seed: U64
) -> float:
    """Play a move, and quick ones up to move `end`. Return the result that its maker can expect."""
    game, side = stage.game, stage.game.ply & 1
    while game.ply < end:
        play(game, log, code)
        stage.moves += 1
        if game.ending:
            return result(game, side)
        code = react(actor, faculties, game, log, 1, seed + uint64(game.ply << 16))
        stage.nodes += actor.tree.nodes
    observe(stage.standing, stage.census, game, actor)
    return judge(faculties.critic, stage.standing, stage.census.response)


@kernel
def rehearse(
    stage: Stage,
    actor: Workings,
    real: Workings,
    faculties: Faculties,
    view: State,
    log: I32s,
    codes: I32s,
    turns: int,
    generator: U64s,
    stop: U64,
    outcomes: F64s,
) -> bool:
    """Write how each move turns out after some turns, and tell whether there was time for all.

    Every move meets the same army and the same whims, so that luck cancels between them. `real`
    holds the belief in `view`, and `log` has room for the turns.
    """
    stage.opening, actor.belief = view, real.belief
    draw_army(stage.deck, actor.belief, stage.opening, generator)
    seed, end = random_bits(generator), view.ply + 2 * turns
    for index in range(len(codes)):
        if should_stop(stop):
            return False
        stage.game, actor.clues, actor.belief = stage.opening, real.clues, real.belief
        outcomes[index] = _play_on(stage, actor, faculties, log, codes[index], end, seed)
    return True
