"""One decision, from a view to a move: gather clues, believe, imagine, plan and search."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.core.search import Choice, Control, Limit
from outflank.core.trace import Branch, build_tree
from outflank.core.workers import StopFlag, run_search
from outflank.native.kernels import prepare
from outflank.stratego import rules
from outflank.stratego.engine.belief import Belief, collapse, infer
from outflank.stratego.engine.clues import Clues, gather
from outflank.stratego.engine.guard import Guard
from outflank.stratego.engine.plan import Plan, reward_moves
from outflank.stratego.engine.search import INFINITE, search
from outflank.stratego.engine.tree import PAST, TRACE_ROWS, WAIT, Tree
from outflank.stratego.engine.world import Clash, World
from outflank.stratego.engine.worth import Prices, imagine
from outflank.stratego.pieces import Move, decode
from outflank.stratego.view import View, require_view

DEEPEST = 40
_TABLE_ENTRIES = 1 << 18
_ENDLESS = 2**62
_BRIEF_DEPTH, _BRIEF_NODES = 4, 20_000  # a search this short is not worth a thread
_SPARE_SECONDS = 0.002  # for stopping and answering


def warm_up() -> None:
    """Compile or load every kernel that a decision needs."""
    # The largest come first, so that processes that share the work finish together.
    thinking = search, reward_moves, gather, imagine, infer, collapse
    prepare(*thinking, rules.set_up, rules.conceal, rules.refusal, rules.play, rules.replay)


@dataclass
class Mind:
    """A way of thinking, and the memory that it works in."""

    evidence: NDArray[np.float32]
    terms: Any
    remembers: bool = True
    """Whether it keeps the ranks that battles have shown."""
    guesses: bool = True
    """Whether it searches one suspected army that sees its own, or the odds of every army."""

    _table: NDArray[np.uint64] = field(
        default_factory=lambda: np.zeros(2 * _TABLE_ENTRIES, np.uint64)
    )
    _searches: int = 0

    def believe(self, view: View) -> Any:
        """Return the `Belief` about both armies that the public record supports."""
        require_view(view)
        clues, belief = Clues.new(), Belief.new()
        gather(clues, view.state, view.log)
        for side in (0, 1):
            infer(belief, view.state, clues, self.evidence, side, self.remembers)
        return belief

    def suspect(self, view: View, belief: Any) -> NDArray[np.int8]:
        """Return the rank that the search gives each enemy piece, or `NOBODY` to use its odds."""
        suspects = np.full(80, rules.NOBODY, np.int8)
        if self.guesses:
            collapse(belief, view.state, 1 - view.side, suspects)
        return suspects

    def decide(
        self, view: View, limit: Limit, control: Control | None, *, seed: int, threads: int = 1
    ) -> Choice[Move]:
        """Deepen the search until it reaches `limit`."""
        started = perf_counter()
        root = self._root(view, seed)
        searches = [root, *(root.copy() for _ in range(threads - 1))]
        deepest = min(limit.depth or DEEPEST, DEEPEST) if len(root.codes) > 1 else 1
        nodes = (limit.nodes or _ENDLESS) // threads

        def choice() -> Choice[Move]:
            return root.choice(sum(each.nodes for each in searches), perf_counter() - started)

        def work(stop: StopFlag, thread: int) -> None:
            report = (lambda: control.report(choice())) if control and thread == 0 else None
            # Helpers run ahead, and fill the table for the first thread.
            searches[thread].deepen(1 + thread % 3, deepest, nodes, stop, report)

        brief = not limit.time and (deepest <= _BRIEF_DEPTH or nodes <= _BRIEF_NODES)
        if brief and threads == 1 and control is None:
            work(np.zeros(1, np.int64), 0)
        else:
            left = limit.time and 0.98 * limit.time - _SPARE_SECONDS - (perf_counter() - started)
            run_search(work, seconds=left, threads=threads, control=control)
        return choice()

    def trace(self, view: View, depth: int, seed: int) -> tuple[Choice[Move], Branch[Move | str]]:
        """Search to one depth, and return the tree too. Requires a mind that `guesses`."""
        root, rows = self._root(view, seed), np.zeros((TRACE_ROWS, 6))
        root.tree["trace"] = rows.ctypes.data
        root.deepen(depth, depth, TRACE_ROWS, np.zeros(1, np.int64), None)
        totals = _running_totals(rows[: root.tree["traced"]], root.tree["discount"])
        return root.choice(root.nodes, 0.0), build_tree(totals, float(root.tree["score"]))

    def _root(self, view: View, seed: int) -> "_Root":
        codes, state = view.require_codes(), view.state
        belief, world, rewards = self.believe(view), World.new(), np.empty(len(codes))
        suspects = self.suspect(view, belief)
        imagine(world, Prices.new(), state, belief, self.terms, suspects, not self.guesses)
        scratch = Plan.new(), Guard.new(), Clash.new()
        reward_moves(*scratch, world, state, view.log, belief, self.terms, codes, rewards, seed)

        tree: Any = Tree.new()
        past = view.log[max(0, view.ply - PAST) : view.ply] & 0x3FFF
        tree["played"][PAST - len(past) : PAST] = past
        tree["discount"], tree["two_square"] = 1 - self.terms["haste"], state["two_square"]
        tree["table"], tree["table_mask"] = self._table.ctypes.data, _TABLE_ENTRIES - 1
        # Values differ from move to move. New keys leave the old entries unreadable, and keeping
        # their low bits leaves the slots, and so the search, the same as in an empty table.
        self._searches += 1
        order = np.argsort(-rewards, kind="stable")
        return _Root(tree, world, codes[order], rewards[order], self._searches << 32)


@dataclass
class _Root:
    """One thread's search of a position, with its moves in the order to try them."""

    tree: Any
    world: Any
    codes: NDArray[np.int32]
    rewards: NDArray[np.float64]
    key: int
    depth: int = 0

    def copy(self) -> "_Root":
        return _Root(
            self.tree.copy(), self.world.copy(), self.codes.copy(), self.rewards.copy(), self.key
        )

    def deepen(
        self, first: int, last: int, nodes: int, stop: StopFlag, report: Callable[[], None] | None
    ) -> None:
        tree, count = self.tree, len(self.codes)
        frame = tree["frames"][0]
        codes, rewards, line = frame["codes"][:count], tree["rewards"][:count], frame["line"]
        codes[:], rewards[:] = self.codes, self.rewards
        frame["count"], line[0] = count, codes[0]
        unstoppable = np.zeros(1, np.int64)
        for depth in range(first, last + 1):
            # The first ply always finishes, so that no limit yields an unexamined move.
            flag, most = (unstoppable, _ENDLESS) if depth == 1 else (stop, nodes)
            tree["stop"], tree["most_nodes"] = flag.ctypes.data, most
            search(tree, self.world, self.key, 0, depth, -INFINITE, INFINITE)
            if tree["stopped"]:
                return
            self.depth = depth
            if report:
                report()
            if best := codes.tolist().index(line[0]):
                for column in (codes, rewards):
                    column[0], column[1 : best + 1] = column[best], column[:best].copy()

    @property
    def nodes(self) -> int:
        return int(self.tree["nodes"])

    def choice(self, nodes: int, seconds: float) -> Choice[Move]:
        codes = [*self.tree["frames"][0]["line"].tolist(), WAIT]
        line = tuple(map(decode, codes[: codes.index(WAIT)]))
        return Choice(
            line[0], round(float(self.tree["score"]), 2), nodes, self.depth, line, seconds=seconds
        )


def _running_totals(rows: NDArray[np.float64], discount: float) -> list[Any]:
    """Restate traced rows, whose values start afresh at each ply, as totals from the root."""
    earned, restated = {0: 0.0}, []
    for level, code, gain, *values in rows[::-1].tolist():
        ply = int(level)
        earned[ply] = -(earned[ply - 1] + gain * discount ** (ply - 1))
        totals = (
            earned[ply] + value * discount**ply if abs(value) < INFINITE / 2 else value * np.inf
            for value in values
        )
        restated.append((ply, decode(int(code)) if code else "elsewhere", *totals))
    return restated[::-1]
