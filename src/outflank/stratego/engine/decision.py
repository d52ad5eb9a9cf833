"""One decision within a limit: a search, and then for a mind that does not guess, an audition."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from time import perf_counter

from outflank.core.concurrency.workers import NEVER_STOP, StopFlag, run_search
from outflank.core.search import MAX_NODES, MAX_SECONDS, Choice, Control, Limit
from outflank.native.kernels import prepare
from outflank.stratego.engine.audition import MARGIN, Audition
from outflank.stratego.engine.rehearsal import rehearse
from outflank.stratego.engine.schools import consult
from outflank.stratego.engine.thought import FEWEST_ENTRIES, KERNELS, SLIGHT_WHIM, Mind, Thought
from outflank.stratego.pieces import Move, decode
from outflank.stratego.view import View

DEEPEST = 40
REHEARSED = 200
"""The nodes that a rehearsed move counts as against a limit: about as many as take as long."""

_NODES_A_SECOND = 6e6  # roughly, on one thread
_FEWEST_REHEARSED = 30  # a smaller budget all goes to the search
_SEARCH_SHARE = 0.15  # of a budget that is shared with an audition
_BRIEF_DEPTH, _BRIEF_NODES = 4, 20_000  # work this short is not worth a thread
_MOST_ENTRIES = 1 << 21
_WORTHWHILE = 0.6  # a pass that starts after this part of the search's time seldom finishes
_SPARE_SECONDS = 0.002  # for stopping and answering
_REPORT_SECONDS = 0.2  # between an audition's reports


def warm_up(guesses: bool) -> None:
    """Compile or load every kernel that a decision needs, for a mind that guesses or does not."""
    prepare(*KERNELS)
    if not guesses:
        prepare(rehearse, consult)


@dataclass
class Decision:
    """A mind's work on one move."""

    mind: Mind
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
        self.rehearsed = 0
        """How many moves it has played in rehearsals."""

    def make(self) -> Choice[Move]:
        """Think until the limit. One that gives a depth asks for the search alone."""
        too_short = self._budget < _FEWEST_REHEARSED * REHEARSED
        if self.mind.faculties.guesses or self.limit.depth or too_short:
            return self._search(self._new_thought(1.0), share=1.0, margin=0.0)[0]
        thought = self._new_thought(_SEARCH_SHARE)
        return self._audition(thought, *self._search(thought, _SEARCH_SHARE, MARGIN))

    def _new_thought(self, share: float) -> Thought:
        """Size its table by a guess at the nodes: a small one is quicker to clear and to reach."""
        nodes = min(share * self._budget, 10 * 3**self._deepest)
        entries = max(FEWEST_ENTRIES, min(1 << int(nodes / 4).bit_length(), _MOST_ENTRIES))
        return Thought(self.mind, entries)

    def _search(
        self, thought: Thought, share: float, margin: float
    ) -> tuple[Choice[Move], dict[int, float]]:
        """Deepen for a share of the limit. Return the choice, and the scores within a margin."""
        root, scores = thought.consider(self.view, self.seed), {}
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
            # A pass that was cut short has found a better move than the last whole one did.
            scores[found.move.code] = max(scores.values()) + SLIGHT_WHIM
        return found, scores

    def _audition(
        self, thought: Thought, searched: Choice[Move], scores: dict[int, float]
    ) -> Choice[Move]:
        """Spend the rest of the limit on rehearsals, and return the move that they favour."""
        audition = Audition(thought, self.view, scores, self._budget / REHEARSED, self.seed)

        def choice() -> Choice[Move]:
            code, nodes = audition.leader, searched.nodes + audition.nodes
            found = replace(searched, nodes=nodes, seconds=self._elapsed())
            if (move := decode(code)) == searched.move:
                return found
            return replace(found, move=move, score=round(scores[code], 2), pv=(move,))

        def work(stop: StopFlag, thread: int) -> None:
            next_report = self._elapsed() + _REPORT_SECONDS
            for _ in audition.rounds_on(thread, stop):
                elapsed, nodes = self._elapsed(), searched.nodes + REHEARSED * audition.moves
                spent = min(max(elapsed / self._seconds, nodes / self._nodes), 1.0)
                audition.narrow(spent)
                if spent == 1:
                    return
                if thread == 0 and self.control and elapsed > next_report:
                    next_report = elapsed + _REPORT_SECONDS
                    self.control.report(choice())

        if len(audition.field) > 1:
            self._run(work, share=1.0, brief=self._nodes <= _BRIEF_NODES)
        self.rehearsed = audition.moves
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
