"""One decision within a limit: a search and then, unless the agent determinizes, rollouts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from time import perf_counter

from outflank.core.concurrency.workers import NEVER_STOP, StopFlag, run_search
from outflank.core.search import MAX_NODES, MAX_SECONDS, Choice, Control, Limit
from outflank.native.kernels import prepare
from outflank.stratego.engine.agent import (
    FEWEST_ENTRIES,
    KERNELS,
    TIE_BREAK_NOISE,
    Agent,
    SearchContext,
)
from outflank.stratego.engine.belief.setup_mixture import apply_mixture
from outflank.stratego.engine.rollout.expected_score import expected_score
from outflank.stratego.engine.rollout.simulation import roll_out
from outflank.stratego.engine.rollout.successive_halving import MARGIN, SuccessiveHalving
from outflank.stratego.pieces import Move, decode
from outflank.stratego.view import View

DEEPEST = 40
NODES_A_ROLLOUT_MOVE = 200
"""The nodes that a rollout's move counts as against a limit: about as many as take as long."""

_NODES_A_SECOND = 6e6  # roughly, on one thread
_FEWEST_ROLLOUT_MOVES = 30  # a smaller budget all goes to the search
_SEARCH_SHARE = 0.15  # of a budget that is shared with rollouts
_NODES_AN_ARMY = 40_000  # the budget of one thread that earns `win` an army to average over
_FEWEST_ARMIES, _MOST_ARMIES = 3, 32
_BRIEF_DEPTH, _BRIEF_NODES = 4, 20_000  # work this short is not worth a thread
_MOST_ENTRIES = 1 << 21
_WORTHWHILE = 0.6  # an iteration that starts after this part of the search's time seldom finishes
_SPARE_SECONDS = 0.002  # for stopping and answering
_REPORT_SECONDS = 0.2  # between reports on the rollouts


def warm_up(determinizes: bool) -> None:
    """Compile or load every kernel that an agent's decisions need."""
    prepare(*KERNELS)
    if not determinizes:
        prepare(roll_out, apply_mixture)


@dataclass
class Decision:
    """An agent's work on one move."""

    agent: Agent
    view: View
    limit: Limit
    control: Control | None
    seed: int
    threads: int = 1

    def __post_init__(self) -> None:
        self._started, limit = perf_counter(), self.limit
        self._seconds, self._nodes = limit.time or MAX_SECONDS, limit.nodes or MAX_NODES
        self._deepest = min(limit.depth or DEEPEST, DEEPEST)
        self._budget = min(self._nodes, _NODES_A_SECOND * self.threads * self._seconds)
        self.rollout_moves = 0
        """How many moves it has played in rollouts."""

    def make(self) -> Choice[Move]:
        """Think until the limit. One that gives a depth asks for the search alone."""
        too_short = self._budget < _FEWEST_ROLLOUT_MOVES * NODES_A_ROLLOUT_MOVE
        searches_only = self.agent.parameters.determinizes or self.limit.depth or too_short
        share, margin = (1.0, 0.0) if searches_only else (_SEARCH_SHARE, MARGIN)
        context = self._new_context(share)
        choice, scores = self._search(context, share, margin)
        if not self.agent.parameters.determinizes:
            earned = int(self._likely_nodes(1 / self.threads) / _NODES_AN_ARMY)
            armies = max(_FEWEST_ARMIES, min(earned, _MOST_ARMIES))
            win = expected_score(context, self.view, choice.move.code, armies, self.seed)
            choice = replace(choice, win=win, seconds=self._elapsed())
        return choice if searches_only else self._roll_out(context, choice, scores)

    def _likely_nodes(self, share: float) -> float:
        return min(share * self._budget, 10 * 3**self._deepest)

    def _new_context(self, share: float) -> SearchContext:
        """Size its transposition table for the likely nodes: a small one is quicker to clear."""
        entries = 1 << int(self._likely_nodes(share) / 4).bit_length()
        return SearchContext(self.agent, max(FEWEST_ENTRIES, min(entries, _MOST_ENTRIES)))

    def _search(
        self, context: SearchContext, share: float, margin: float
    ) -> tuple[Choice[Move], dict[int, float]]:
        """Deepen for a share of the limit. Return the choice, and the scores within a margin."""
        root, scores = context.prepare_root(self.view, self.seed), {}
        root.tree.margin = margin
        searches = [root, *(root.copy() for _ in range(self.threads - 1))]
        deepest = self._deepest if root.tree["frames"][0]["count"] > 1 else 1
        nodes = int(share * self._nodes) // self.threads

        def choice() -> Choice[Move]:
            return root.choice(sum(each.nodes for each in searches), self._elapsed())

        def work(stop: StopFlag, thread: int) -> None:
            # Helpers run ahead, and fill the table for the first thread.
            for _ in searches[thread].deepen(1 + thread % 3, deepest, nodes, stop):
                if thread == 0 and margin:
                    scores.update(root.scores())
                if thread == 0 and self.control:
                    self.control.report(choice())
                if self._elapsed() > _WORTHWHILE * share * self._seconds:
                    return

        self._run(work, share, brief=deepest <= _BRIEF_DEPTH or nodes <= _BRIEF_NODES)
        found = choice()
        if scores and found.move.code != max(scores, key=scores.__getitem__):
            # An iteration that was cut short has found a better move than the last whole one did.
            scores[found.move.code] = max(scores.values()) + TIE_BREAK_NOISE
        return found, scores

    def _roll_out(
        self, context: SearchContext, searched: Choice[Move], scores: dict[int, float]
    ) -> Choice[Move]:
        """Spend the rest of the limit on rollouts, and return the move that they favour."""
        halving = SuccessiveHalving(
            context, self.view, scores, self._budget / NODES_A_ROLLOUT_MOVE, self.seed
        )

        def choice() -> Choice[Move]:
            code, nodes = halving.leader, searched.nodes + halving.nodes
            found = replace(searched, nodes=nodes, seconds=self._elapsed())
            if (move := decode(code)) == searched.move:
                return found
            return replace(found, move=move, score=round(scores[code], 2), pv=(move,))

        def work(stop: StopFlag, thread: int) -> None:
            next_report = self._elapsed() + _REPORT_SECONDS
            for _ in halving.rounds_on(thread, stop):
                elapsed = self._elapsed()
                nodes = searched.nodes + NODES_A_ROLLOUT_MOVE * halving.moves
                spent = min(max(elapsed / self._seconds, nodes / self._nodes), 1.0)
                halving.narrow(spent)
                if spent == 1:
                    return
                if thread == 0 and self.control and elapsed > next_report:
                    next_report = elapsed + _REPORT_SECONDS
                    self.control.report(choice())

        if len(halving.candidates) > 1:
            self._run(work, share=1.0, brief=self._nodes <= _BRIEF_NODES)
        self.rollout_moves = halving.moves
        return choice()

    def _run(self, work: Callable[[StopFlag, int], None], share: float, brief: bool) -> None:
        """Do work on each thread, and stop it once a share of the time is gone."""
        time = self.limit.time
        if brief and not time and self.threads == 1 and self.control is None:
            work(NEVER_STOP, 0)
        else:
            left = time and share * (0.98 * time - _SPARE_SECONDS) - self._elapsed()
            run_search(work, seconds=left, threads=self.threads, control=self.control)

    def _elapsed(self) -> float:
        return perf_counter() - self._started
