"""A player's numbers and its working memory, and the quick move that it makes with them."""

from typing import Annotated

from outflank.native.kernels import kernel
from outflank.native.types import U64, F64s, I8s, I32s, Struct, uint64
from outflank.stratego.engine.approaches import Approaches
from outflank.stratego.engine.belief import ROUGHLY, Belief, infer
from outflank.stratego.engine.clues import Clues, gather
from outflank.stratego.engine.guard import assess
from outflank.stratego.engine.guess import collapse
from outflank.stratego.engine.network import Network
from outflank.stratego.engine.plan import Plan, reward_moves
from outflank.stratego.engine.prospects import survey
from outflank.stratego.engine.search import INFINITE, search
from outflank.stratego.engine.traits import Traits
from outflank.stratego.engine.tree import Tree, plant
from outflank.stratego.engine.world import Terms, World
from outflank.stratego.engine.worth import imagine
from outflank.stratego.rules import MOST_MOVES, State, conceal, list_moves, piece_of


class Faculties(Struct):
    """The numbers that a player thinks with."""

    evidence: Network  # weighs clues
    instinct: Network  # rewards moves
    critic: Network  # judges imagined games
    terms: Terms
    remembers: bool  # the ranks that battles have shown
    guesses: bool  # it searches one suspected army that sees its own, not the odds of every army


class Workings(Struct):
    """The memory in which one game is thought about: a position of it, or each as it comes."""

    clues: Clues
    belief: Belief
    suspects: Annotated[I8s, 80]  # the rank that the search gives each enemy piece, or `NOBODY`
    approaches: Annotated[list[Approaches], 2]
    world: World
    plan: Plan
    tree: Tree

    codes: Annotated[I32s, MOST_MOVES]  # the legal moves
    traits: Annotated[list[Traits], MOST_MOVES]
    rewards: Annotated[F64s, MOST_MOVES]
    order: Annotated[I32s, MOST_MOVES]  # which of them the root tries when
    seen: State  # the game, with the enemy's ranks concealed
    reactions: int  # so far, which keeps each one's entries in the table apart


@kernel
def react(
    workings: Workings, faculties: Faculties, state: State, log: I32s, depth: int, seed: U64
) -> int:
    """Return a quick move for whoever is to play in a whole game, made from that side's view.

    The legal moves are the referee's. Of the belief, only the pieces that have moved since the
    last call are weighed again.
    """
    # 1. Catch up with the game.
    side, belief, world, plan = state.ply & 1, workings.belief, workings.world, workings.plan
    codes = workings.codes[: list_moves(state, log, side, workings.codes[:])]
    workings.seen = state
    view, terms, tree = workings.seen, faculties.terms, workings.tree
    conceal(view, 1 - side)
    for ply in range(workings.clues.ply, view.ply):
        belief.weighed[piece_of(log[ply])] = 0
    gather(workings.clues, view, log)
    infer(belief, view, workings.clues, faculties.evidence, faculties.remembers, ROUGHLY)
    if faculties.guesses:
        collapse(belief, view, 1 - side, workings.suspects[:])

    # 2. Reward the moves, and search them.
    imagine(world, view, belief, terms, workings.suspects[:], not faculties.guesses)
    assess(plan.guard, workings.approaches[side], world, view, terms)
    survey(plan.prospects, world)
    traits, rewards = workings.traits[:], workings.rewards[:]
    reward_moves(plan, world, view, log, belief, terms, faculties.instinct, codes, traits, rewards)
    plant(tree, view, log, codes, rewards, workings.order[:], seed)
    workings.reactions += 1
    search(tree, world, uint64(workings.reactions << 32), 0, depth, -INFINITE, INFINITE)
    return tree.frames[0].line[0]
