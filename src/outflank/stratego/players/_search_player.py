"""What the four searching players have in common."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.stratego.engine.agent import Agent, SearchContext
from outflank.stratego.engine.decision import Decision, warm_up
from outflank.stratego.engine.numbering import ARMY_SIZE
from outflank.stratego.engine.weights import SHIPPED, Weights, shipped
from outflank.stratego.pieces import RANKS, SQUARES, Move, Side
from outflank.stratego.roster import Read, StrategoPlayer
from outflank.stratego.rules import NOBODY
from outflank.stratego.setup import Setup
from outflank.stratego.view import View


@dataclass(kw_only=True, eq=False)
class SearchPlayer(StrategoPlayer):
    """A player that keeps a belief about the enemy's pieces and searches on it."""

    effort: ClassVar[Limit]
    """Its own limit."""
    determinizes: ClassVar[bool] = True
    """Whether it searches one suspected army, and so plays no rollouts."""

    @cached_property
    def weights(self) -> Weights:
        return shipped()

    @abstractmethod
    def make_agent(self) -> Agent:
        """Return the parameters that it runs on."""

    @cached_property
    def agent(self) -> Agent:
        self.warm_up()
        return self.make_agent()

    def warm_up(self) -> None:
        warm_up(self.determinizes)

    def setup(self, side: Side, army: str = "classic") -> Setup:
        Side.parse(side)
        return self.weights.formations(army).draw(self.rng.getrandbits(64))

    def believe(self, view: View) -> SearchContext:
        context = SearchContext(self.agent)
        context.update_belief(view)
        return context

    def read(self, view: View) -> Read:
        odds = self.believe(view).belief.odds.tolist()
        return {
            SQUARES[square]: {
                rank: odds[piece][rank]
                for rank in sorted(RANKS, key=odds[piece].__getitem__, reverse=True)
                if odds[piece][rank] > 0
            }
            for square, piece in enumerate(view.state["board"].tolist())
            if piece != NOBODY and piece // ARMY_SIZE != view.side
        }

    def choose(
        self, position: View, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        if self.fixed_level and self.effort.depth:
            depth = min(self.effort.depth, limit.depth or self.effort.depth)
            limit = Limit(time=limit.time, depth=depth, nodes=limit.nodes)
        seed, threads = self.rng.getrandbits(64), self.thread_count()
        return Decision(self.agent, position, limit or self.effort, control, seed, threads).make()

    def own_limit(self) -> Limit:
        return self.effort

    def files(self) -> list[Path]:
        return [SHIPPED]

    def thread_count(self) -> int:
        return 1
