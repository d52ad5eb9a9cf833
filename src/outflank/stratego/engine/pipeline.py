"""The steps from a view to the root of a search, and the parameters and the memory that they use.

The steps are plain functions that only call kernels. Python runs them as they are, so the first
move waits for no kernel that holds all the others. The rollout policy compiles them into itself.
"""

from typing import Annotated

from outflank.native.types import F64s, I8s, I32s, Struct
from outflank.stratego.engine.belief.determinize import likeliest_army
from outflank.stratego.engine.belief.history import History
from outflank.stratego.engine.belief.network import Belief, infer
from outflank.stratego.engine.features.move import MoveFeatures
from outflank.stratego.engine.mlp import Network
from outflank.stratego.engine.numbering import PIECE_COUNT
from outflank.stratego.engine.policy.encoding import PolicyScratch
from outflank.stratego.engine.policy.flag_defence import assess_defence
from outflank.stratego.engine.policy.flag_distances import FlagDistances
from outflank.stratego.engine.policy.network import score_moves
from outflank.stratego.engine.policy.potential_maps import compute_maps
from outflank.stratego.engine.search.piece_values import build_world
from outflank.stratego.engine.search.tree import Tree
from outflank.stratego.engine.search.world import World
from outflank.stratego.engine.terms import Terms
from outflank.stratego.rules import MOST_MOVES, State


class Parameters(Struct):
    """The numbers that a player runs on."""

    belief_network: Network
    policy_network: Network
    value_network: Network
    terms: Terms
    remembers: bool  # the ranks that battles have shown
    determinizes: bool  # it searches one army that sees its own, not the odds of every army


class Scratch(Struct):
    """The working memory for one game: for a position of it, or for each as it comes."""

    history: History
    belief: Belief
    suspects: Annotated[I8s, PIECE_COUNT]
    """The rank that the search gives each enemy piece, or `NOBODY`."""
    distances: Annotated[list[FlagDistances], 2]
    world: World
    policy: PolicyScratch
    tree: Tree

    codes: Annotated[I32s, MOST_MOVES]  # the legal moves
    features: Annotated[list[MoveFeatures], MOST_MOVES]
    bonuses: Annotated[F64s, MOST_MOVES]
    order: Annotated[I32s, MOST_MOVES]  # which of them the root tries when
    seen: State  # the game, with the enemy's ranks concealed
    searches: int  # so far, which keeps their entries in the transposition table apart


def infer_ranks(
    scratch: Scratch, parameters: Parameters, view: State, enemy: int, tolerance: float
) -> None:
    """Turn an updated history into the belief and, for a player that determinizes, the suspects."""
    belief, network = scratch.belief, parameters.belief_network
    infer(belief, view, scratch.history, network, parameters.remembers, tolerance)
    if parameters.determinizes:
        likeliest_army(belief, view, enemy, scratch.suspects[:])


def apply_policy(
    scratch: Scratch, parameters: Parameters, view: State, log: I32s, codes: I32s
) -> None:
    """Turn the belief into a world to search, and give each legal move its bonus."""
    belief, world, policy, terms = scratch.belief, scratch.world, scratch.policy, parameters.terms
    build_world(world, view, belief, terms, scratch.suspects[:], not parameters.determinizes)
    assess_defence(policy.defence, scratch.distances[view.ply & 1], world, view, terms)
    compute_maps(policy.maps, world)
    network, features, bonuses = parameters.policy_network, scratch.features[:], scratch.bonuses[:]
    score_moves(policy, world, view, log, belief, terms, network, codes, features, bonuses)
