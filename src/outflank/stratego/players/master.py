"""Master: weighs every rank that a piece may have, against an enemy that cannot see its own."""

from dataclasses import dataclass
from typing import ClassVar

from outflank.core.player import option
from outflank.core.search import Limit
from outflank.core.workers import MAX_THREADS, core_count
from outflank.stratego.engine.mind import Mind
from outflank.stratego.players._thinker import Thinker
from outflank.stratego.roster import ROSTER


@ROSTER.register("master", "Master", order=4)
@dataclass(kw_only=True, eq=False)
class Master(Thinker):
    """Reads behaviour, weighs each risk by its odds, keeps its secrets and bluffs."""

    effort: ClassVar[Limit] = Limit(time=1.0)
    slow_to_compile: ClassVar[bool] = True

    threads: int | None = option(None, "All cores by default", low=1, high=MAX_THREADS)

    def make_mind(self) -> Mind:
        return Mind(self.weights.evidence, self.weights.kernel_terms(), guesses=False)

    def thread_count(self) -> int:
        return self.threads or core_count()
