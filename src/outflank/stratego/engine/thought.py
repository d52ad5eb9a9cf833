"""One position in a mind: gather clues, believe, imagine and plan."""

from typing import Any, NamedTuple

import numpy as np

from outflank.core.concurrency.workers import NEVER_STOP
from outflank.core.search import MAX_NODES
from outflank.stratego import rules
from outflank.stratego.engine.belief import EXACTLY, infer
from outflank.stratego.engine.clues import gather
from outflank.stratego.engine.guard import assess
from outflank.stratego.engine.guess import collapse
from outflank.stratego.engine.plan import reward_moves
from outflank.stratego.engine.prospects import survey
from outflank.stratego.engine.reflex import Workings
from outflank.stratego.engine.root import Root
from outflank.stratego.engine.schools import Verdict, consult
from outflank.stratego.engine.search import search
from outflank.stratego.engine.tree import plant
from outflank.stratego.engine.worth import imagine
from outflank.stratego.view import View, require_view

FEWEST_ENTRIES = 1 << 12
SLIGHT_WHIM = 0.02
"""Enough to vary the choice among equal moves."""

KERNELS = (
    *(search, reward_moves, gather, imagine, survey, assess, infer, collapse, plant),
    *(rules.set_up, rules.conceal, rules.refusal, rules.play, rules.replay),
)
"""What every player needs, the largest first, so that processes that compile them end together."""


class Mind(NamedTuple):
    """A way of thinking."""

    faculties: Any
    """Its `Faculties`."""
    schools: Any
    """The `Schools` that it consults, if any."""


class Thought:
    """A mind at work on one game: on a position of it, or on each as it comes."""

    def __init__(
        self, mind: Mind, table_entries: int = FEWEST_ENTRIES, whim: float = SLIGHT_WHIM
    ) -> None:
        self.mind, self.workings = mind, Workings.new()
        self.clues, self.belief = self.workings.clues, self.workings.belief
        self.suspects, self.tree = self.workings.suspects, self.workings.tree
        self.suspects.fill(rules.NOBODY)

        self._table = np.zeros(2 * table_entries, np.uint64)
        self.tree.table, self.tree.table_mask = self._table.ctypes.data, table_entries - 1
        self.tree.stop, self.tree.most_nodes = NEVER_STOP.address, MAX_NODES
        self.tree.discount, self.tree.whim = 1 - mind.faculties.terms.haste, whim

    def believe(self, view: View) -> None:
        """Work out afresh the `belief` that the public record supports, and the `suspects`."""
        (faculties, schools), state = self.mind, require_view(view).state
        gather(self.clues, state, view.log)
        if schools is not None:
            consult(Verdict.new(), schools, self.clues)
        self.belief.weighed.fill(0)
        infer(self.belief, state, self.clues, faculties.evidence, faculties.remembers, EXACTLY)
        if faculties.guesses:
            collapse(self.belief, state, 1 - view.side, self.suspects)

    def consider(self, view: View, seed: int) -> Root:
        """Imagine the position and reward its moves, and return the root to search it from."""
        self.believe(view)
        faculties, workings, state, log = self.mind.faculties, self.workings, view.state, view.log
        world, plan, rewards = workings.world, workings.plan, workings.rewards
        codes, terms = view.require_codes(), faculties.terms
        imagine(world, state, self.belief, terms, self.suspects, not faculties.guesses)
        assess(plan.guard, workings.approaches[view.side], world, state, terms)
        survey(plan.prospects, world)
        knowledge = world, state, log, self.belief, terms, faculties.instinct
        reward_moves(plan, *knowledge, codes, workings.traits, rewards)
        rewards -= rewards[: len(codes)].max()  # only their differences were learned
        plant(self.tree, state, log, codes, rewards, workings.order, seed)
        # Values differ from move to move, so each has keys that leave older entries unreadable.
        return Root(self.tree, world, self._table, view.ply << 32)
