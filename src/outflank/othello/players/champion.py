"""The champion as a player: its levels, its book and its share of the machine."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from outflank.core.concurrency.workers import MAX_THREADS, core_count
from outflank.core.player import option
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.champion import weights
from outflank.othello.champion.book import SHIPPED as SHIPPED_BOOK
from outflank.othello.champion.book import Book, shipped_book
from outflank.othello.champion.engine import MAX_MEGABYTES, Engine
from outflank.othello.champion.levels import FULL_STRENGTH, HANDICAPS, move_model, usual_move
from outflank.othello.explorer import statistics
from outflank.othello.notation import Move
from outflank.othello.roster import ROSTER, OthelloPlayer


@ROSTER.register("champion", "Champion", order=50)
@dataclass(kw_only=True, eq=False)
class Champion(OthelloPlayer):
    """A learned evaluation, a deep selective search and a perfect endgame."""

    slow_to_compile = True

    level: int = option(FULL_STRENGTH, "From beginner to full strength", low=1, high=FULL_STRENGTH)
    book: bool = option(True, "Open from its book or, below level 10, as people do")
    threads: int | None = option(None, "Default: all cores", low=1, high=MAX_THREADS)
    memory: int = option(256, "Megabytes for its tables, at most", low=1, high=MAX_MEGABYTES)

    def choose(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        if handicap := HANDICAPS.get(self.level):
            ranked = self.rank(position, limit, control)
            usual = self.book and usual_move(position, ranked, self.rng)
            return usual or handicap.pick(position, ranked, self.rng)
        if self.book and (known := self._book.pick(position, self.rng)):
            return known
        return self._engine.best(position, limit or self.own_limit(), control)

    def rank(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> list[Choice[Move]]:
        if handicap := HANDICAPS.get(self.level):
            limit = replace(limit, depth=min(handicap.depth, limit.depth or handicap.depth))
        return self._engine.rank(position, limit or self.own_limit(), control)

    def own_limit(self) -> Limit:
        handicap = HANDICAPS.get(self.level)
        return Limit(depth=handicap.depth) if handicap else Limit(time=1.0)

    def files(self) -> list[Path]:
        people = [statistics.SHIPPED, move_model.SHIPPED] if self.level in HANDICAPS else []
        return [weights.SHIPPED, SHIPPED_BOOK, *people]

    def warm_up(self) -> None:
        self._engine.rank(Board(), Limit(depth=1))
        move_model.shipped_model().logits(Board())
        if self.book and self.level in HANDICAPS:
            statistics.tournament_play(Board())
        elif self.book:
            self._book.rank(Board())

    @cached_property
    def _network(self) -> weights.Weights:
        return weights.shipped()

    @cached_property
    def _book(self) -> Book:
        return shipped_book()

    @cached_property
    def _engine(self) -> Engine:
        threads = 1 if self.level < FULL_STRENGTH else self.threads or core_count()
        return Engine(self._network, threads=threads, megabytes=self.memory)


@ROSTER.register("trained", "Trained champion", order=89)
@dataclass(kw_only=True, eq=False)
class Trained(Champion):
    """The champion with the network and book of your own training run."""

    outside = True

    dir: str = option("runs/othello", "The run's folder")

    def files(self) -> list[Path]:
        own = weights.SHIPPED, SHIPPED_BOOK
        return [Path(self.dir, file.name) if file in own else file for file in super().files()]

    @cached_property
    def _network(self) -> weights.Weights:
        return weights.load(Path(self.dir, weights.SHIPPED.name))

    @cached_property
    def _book(self) -> Book:
        return Book.load(Path(self.dir, SHIPPED_BOOK.name))
