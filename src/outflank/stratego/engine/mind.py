"""One decision, from a view to a move: gather clues, believe, imagine, plan and search."""

from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.search import MAX_NODES, MAX_SECONDS, Choice, Control, Limit
from outflank.core.workers import NEVER_STOP, StopFlag, run_search
from outflank.native.kernels import prepare
from outflank.native.types import Struct
from outflank.stratego import rules
from outflank.stratego.engine.belief import Belief, collapse, infer
from outflank.stratego.engine.clues import Clues, gather
from outflank.stratego.engine.guard import assess
from outflank.stratego.engine.plan import Plan, reward_moves
from outflank.stratego.engine.prospects import survey
from outflank.stratego.engine.root import Root
from outflank.stratego.engine.search import search
from outflank.stratego.engine.traits import Traits
from outflank.stratego.engine.tree import Tree, plant
from outflank.stratego.engine.world import World
from outflank.stratego.engine.worth import imagine
from outflank.stratego.pieces import Move
from outflank.stratego.view import View, require_view

DEEPEST = 40
_BRIEF_DEPTH, _BRIEF_NODES = 4, 20_000  # a search this short is not worth a thread
_FEWEST_ENTRIES, _MOST_ENTRIES = 1 << 12, 1 << 21
_WORTHWHILE = 0.6  # a pass that starts after this part of the time seldom finishes
_SPARE_SECONDS = 0.002  # for stopping and answering


def warm_up() -> None:
    """Compile or load every kernel that a decision needs."""
    # The largest come first, so that processes that share the work finish together.
    prepare(search, reward_moves, gather, imagine, survey, assess, infer, collapse, plant)
    prepare(rules.set_up, rules.conceal, rules.refusal, rules.play, rules.replay)


@dataclass(frozen=True)
class Mind:
    """A way of thinking."""

    evidence: Any
    """The `Network` that weighs clues."""
    instinct: Any
    """The `Network` that rewards moves."""
    terms: Any
    remembers: bool = True
    """Whether it keeps the ranks that battles have shown."""
    guesses: bool = True
    """Whether it searches one suspected army that sees its own, or the odds of every army."""

    def decide(
        self, view: View, limit: Limit, control: Control | None, *, seed: int, threads: int = 1
    ) -> Choice[Move]:
        """Deepen the search until it reaches `limit`."""
        started = perf_counter()
        deepest, nodes = min(limit.depth or DEEPEST, DEEPEST), (limit.nodes or MAX_NODES) // threads
        thought = Thought(self, _table_entries(limit, threads))
        root = thought.consider(view, seed)
        searches = [root, *(root.copy() for _ in range(threads - 1))]
        deepest = deepest if len(thought.codes) > 1 else 1

        last_start = started + _WORTHWHILE * (limit.time or MAX_SECONDS)

        def choice() -> Choice[Move]:
            return root.choice(sum(each.nodes for each in searches), perf_counter() - started)

        def work(stop: StopFlag, thread: int) -> None:
            # Helpers run ahead, and fill the table for the first thread.
            for _ in searches[thread].deepen(1 + thread % 3, deepest, nodes, stop):
                if control and thread == 0:
                    control.report(choice())
                if perf_counter() > last_start:
                    return

        brief = deepest <= _BRIEF_DEPTH or nodes <= _BRIEF_NODES
        if brief and not limit.time and threads == 1 and control is None:
            work(NEVER_STOP, 0)
        else:
            left = limit.time and 0.98 * limit.time - _SPARE_SECONDS - (perf_counter() - started)
            run_search(work, seconds=left, threads=threads, control=control)
        return choice()


def _table_entries(limit: Limit, threads: int) -> int:
    """Size the table by a guess at the nodes: a small one is quicker to clear and to reach."""
    nodes = min(
        limit.nodes or MAX_NODES,
        3 ** min(limit.depth or DEEPEST, DEEPEST) * 10,
        6e6 * threads * limit.time if limit.time else MAX_NODES,
    )
    return max(_FEWEST_ENTRIES, min(1 << int(nodes / 4).bit_length(), _MOST_ENTRIES))


class _Workings(Struct):
    """What is worked out afresh for each position."""

    belief: Belief
    world: World
    plan: Plan


class Thought:
    """The memory in which a mind works on one game: on a position, or on each as it comes."""

    def __init__(self, mind: Mind, table_entries: int = _FEWEST_ENTRIES) -> None:
        self.mind, self.clues = mind, Clues.new()
        workings = _Workings.array(1)
        self._workings = workings.view(np.uint8)
        self.belief, self.world, self.plan = workings[0]
        self._prospects, self._guard = self.plan.prospects, self.plan.guard
        self.suspects: NDArray[np.int8] = np.full(80, rules.NOBODY, np.int8)
        """The rank that the search gives each enemy piece, or `NOBODY` to use its odds."""

        self.codes = np.empty(0, np.int32)
        """The legal moves. `traits` describes them, and `order` says which the root tries when."""
        self.traits = Traits.array(rules.MOST_MOVES)
        self.order = np.empty(rules.MOST_MOVES, np.int32)
        self._rewards = np.empty(rules.MOST_MOVES)

        self._table = np.zeros(2 * table_entries, np.uint64)
        self.tree = Tree.new()
        self.tree.table, self.tree.table_mask = self._table.ctypes.data, table_entries - 1
        self.tree.discount = 1 - mind.terms.haste

    def believe(self, view: View) -> None:
        """Work out the `belief` that the public record supports, and the `suspects`."""
        mind, state = self.mind, require_view(view).state
        self._workings.fill(0)
        gather(self.clues, state, view.log)
        infer(self.belief, state, self.clues, mind.evidence, mind.remembers)
        if mind.guesses:
            collapse(self.belief, state, 1 - view.side, self.suspects)

    def consider(self, view: View, seed: int) -> Root:
        """Imagine the position and reward its moves, and return the root to search it from."""
        self.believe(view)
        mind, state, log, world = self.mind, view.state, view.log, self.world
        self.codes = view.require_codes()
        imagine(world, state, self.belief, mind.terms, self.suspects, not mind.guesses)
        assess(self._guard, world, mind.terms)
        survey(self._prospects, world)
        knowledge = world, state, log, self.belief, mind.terms, mind.instinct
        reward_moves(self.plan, *knowledge, self.codes, self.traits, self._rewards)
        plant(self.tree, state, log, self.codes, self._rewards, self.order, seed)
        # Values differ from move to move, so each has keys that leave older entries unreadable.
        return Root(self.tree, world, self._table, view.ply << 32)
