"""Master: weighs every rank that a piece may have, against an enemy that cannot see its own."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from outflank.core.concurrency.workers import MAX_THREADS, core_count
from outflank.core.player import option
from outflank.core.search import Limit
from outflank.stratego.engine.agent import Agent
from outflank.stratego.engine.weights import SHIPPED, Weights
from outflank.stratego.players._search_player import SearchPlayer
from outflank.stratego.roster import ROSTER


@ROSTER.register("master", "Master", order=4)
@dataclass(kw_only=True, eq=False)
class Master(SearchPlayer):
    """Reads behaviour, weighs each risk by its odds, keeps its secrets and bluffs."""

    effort: ClassVar[Limit] = Limit(time=1.0)
    determinizes: ClassVar[bool] = False
    slow_to_compile: ClassVar[bool] = True

    threads: int | None = option(None, "All cores by default", low=1, high=MAX_THREADS)

    def make_agent(self) -> Agent:
        return self.weights.agent(determinizes=self.determinizes)

    def thread_count(self) -> int:
        return self.threads or core_count()


@ROSTER.register("trained", "Trained Master", order=89)
@dataclass(kw_only=True, eq=False)
class Trained(Master):
    """Master with the weights of your own training run."""

    outside: ClassVar[bool] = True

    dir: str = option("runs/stratego", "The run's folder")

    def files(self) -> list[Path]:
        return [Path(self.dir, SHIPPED.name)]

    @cached_property
    def weights(self) -> Weights:
        return Weights.load(*self.files())
