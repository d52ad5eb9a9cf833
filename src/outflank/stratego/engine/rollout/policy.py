"""The rollout policy: the whole pipeline and a shallow search, in one kernel."""

from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, I32s, uint64
from outflank.stratego.engine import pipeline
from outflank.stratego.engine.belief.history import update_history
from outflank.stratego.engine.belief.network import ROUGHLY
from outflank.stratego.engine.pipeline import Parameters, Scratch
from outflank.stratego.engine.search.expectimax import INFINITE, search
from outflank.stratego.engine.search.tree import set_root
from outflank.stratego.rules import State, conceal, list_moves, piece_of

_infer_ranks, _apply_policy = inline(pipeline.infer_ranks), inline(pipeline.apply_policy)


@kernel
def rollout_move(
    scratch: Scratch, parameters: Parameters, state: State, log: I32s, depth: int, seed: U64
) -> int:
    """Return a quick move for whoever is to play in a whole game, made from that side's view.

    The legal moves are the referee's. Of the belief, only the pieces that have moved since the
    last call get new likelihoods.
    """
    # 1. Catch up with the game.
    side, tree = state.ply & 1, scratch.tree
    codes = scratch.codes[: list_moves(state, log, side, scratch.codes[:])]
    scratch.seen = state
    view = scratch.seen
    conceal(view, 1 - side)
    for ply in range(scratch.history.ply, view.ply):
        scratch.belief.cached[piece_of(log[ply])] = 0
    update_history(scratch.history, view, log)
    _infer_ranks(scratch, parameters, view, 1 - side, ROUGHLY)

    # 2. Give the moves their bonuses, and search them.
    _apply_policy(scratch, parameters, view, log, codes)
    set_root(tree, view, log, codes, scratch.bonuses[:], scratch.order[:], seed)
    scratch.searches += 1
    search(tree, scratch.world, uint64(scratch.searches << 32), 0, depth, -INFINITE, INFINITE)
    return tree.frames[0].pv[0]
