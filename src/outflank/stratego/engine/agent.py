"""An agent, which is the parameters that a player runs on, and its search context for a game."""

from typing import Any, NamedTuple

import numpy as np

from outflank.core.concurrency.workers import NEVER_STOP
from outflank.core.search import MAX_NODES
from outflank.stratego import rules
from outflank.stratego.engine.belief.determinize import likeliest_army
from outflank.stratego.engine.belief.history import update_history
from outflank.stratego.engine.belief.network import EXACTLY, infer
from outflank.stratego.engine.belief.setup_mixture import Posterior, apply_mixture
from outflank.stratego.engine.pipeline import Scratch, apply_policy, infer_ranks
from outflank.stratego.engine.policy.flag_defence import assess_defence
from outflank.stratego.engine.policy.network import score_moves
from outflank.stratego.engine.policy.potential_maps import compute_maps
from outflank.stratego.engine.search.expectimax import search
from outflank.stratego.engine.search.iterative_deepening import Root
from outflank.stratego.engine.search.piece_values import build_world
from outflank.stratego.engine.search.tree import set_root
from outflank.stratego.view import View, require_view

FEWEST_ENTRIES = 1 << 12
TIE_BREAK_NOISE = 0.02
"""Enough to vary the choice among equal moves."""
_SURE, _VICTORY = 0.9999, 1e4

KERNELS = (
    *(search, score_moves, update_history, build_world, compute_maps, assess_defence, infer),
    *(likeliest_army, set_root),
    *(rules.set_up, rules.conceal, rules.refusal, rules.play, rules.replay),
)
"""What every player needs, the largest first, so that processes that compile them end together."""


class Agent(NamedTuple):
    """What sets one player's moves apart from another's."""

    parameters: Any
    """Its `Parameters`."""
    mixture: Any
    """The `SetupMixture` that its belief uses, if any."""


class SearchContext:
    """An agent at work on one game: on a position of it, or on each as it comes."""

    def __init__(
        self, agent: Agent, table_entries: int = FEWEST_ENTRIES, noise: float = TIE_BREAK_NOISE
    ) -> None:
        self.agent, self.scratch = agent, Scratch.new()
        self.history, self.belief = self.scratch.history, self.scratch.belief
        self.suspects, self.tree = self.scratch.suspects, self.scratch.tree
        self.suspects.fill(rules.NOBODY)

        self._table = np.zeros(2 * table_entries, np.uint64)
        self.tree.table, self.tree.table_mask = self._table.ctypes.data, table_entries - 1
        self.tree.stop, self.tree.most_nodes = NEVER_STOP.address, MAX_NODES
        self.tree.discount, self.tree.noise = 1 - agent.parameters.terms.ply_discount, noise

    def update_belief(self, view: View) -> None:
        """Work out afresh the `belief` that the public record supports, and the `suspects`."""
        (parameters, mixture), state = self.agent, require_view(view).state
        update_history(self.history, state, view.log)
        if mixture is not None:
            apply_mixture(Posterior.new(), mixture, self.history)
        self.belief.cached.fill(0)
        infer_ranks(self.scratch, parameters, state, 1 - view.side, EXACTLY)

    def prepare_root(self, view: View, seed: int) -> Root:
        """Run the pipeline on a position, and return the root to search it from."""
        self.update_belief(view)
        scratch, codes, bonuses = self.scratch, view.require_codes(), self.scratch.bonuses
        apply_policy(scratch, self.agent.parameters, view.state, view.log, codes)
        # Points undervalue the Flag of a small army, so a sure win is put above them.
        struck = view.state["board"][codes & 127]
        sure = (struck != rules.NOBODY) & (self.belief.odds[struck, rules.FLAG] > _SURE)
        bonuses[: len(codes)] += _VICTORY * sure
        bonuses -= bonuses[: len(codes)].max()  # only their differences were learned
        set_root(self.tree, view.state, view.log, codes, bonuses, scratch.order, seed)
        # Values differ from move to move, so each has keys that leave older entries unreadable.
        return Root(self.tree, scratch.world, self._table, view.ply << 32)
