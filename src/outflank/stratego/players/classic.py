"""Easy, Medium and Hard: each suspects one rank a piece, and runs alpha-beta on that army."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from outflank.core.errors import BadInput
from outflank.core.player import option
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.core.trace import Branch
from outflank.stratego.engine.agent import Agent, SearchContext
from outflank.stratego.engine.handcrafted import belief_weights, counting_weights
from outflank.stratego.pieces import RANKS, SQUARES, Move, Rank, Square, decode
from outflank.stratego.players._search_player import SearchPlayer
from outflank.stratego.roster import ROSTER
from outflank.stratego.view import View

BLUNDER_RATE = 0.1
DEEPEST_TRACE = 3


class Trace(NamedTuple):
    """A search laid open."""

    suspects: dict[Square, Rank]
    """The army that it was made against."""
    choice: Choice[Move]
    tree: Branch[Move | str]
    """The move `elsewhere` stands for any move away from the fighting. Below an attack that may
    turn out in several ways is the likeliest, and its score averages them all."""


@dataclass(kw_only=True, eq=False)
class Determinizer(SearchPlayer):
    """A player that determinizes its belief, to the likeliest single army."""

    def suspects(self, view: View) -> dict[Square, Rank]:
        """Return the legal army that it takes the enemy to have."""
        return _by_square(self.believe(view), view)

    def trace(self, view: View, depth: int = 2) -> Trace:
        """Search to a fixed depth, recording each position visited."""
        if not 1 <= depth <= DEEPEST_TRACE:
            raise BadInput(f"a trace's depth is 1 to {DEEPEST_TRACE}, got {depth}")
        context = SearchContext(self.agent)
        root = context.prepare_root(view, self.rng.getrandbits(64))
        tree = root.trace(depth)
        return Trace(_by_square(context, view), root.choice(root.nodes, 0.0), tree)


def _by_square(context: SearchContext, view: View) -> dict[Square, Rank]:
    suspects = zip(view.state["square"].tolist(), context.suspects.tolist(), strict=True)
    return {SQUARES[at]: RANKS[rank] for at, rank in suspects if rank >= 0}


@ROSTER.register("easy", "Easy", order=1)
@dataclass(kw_only=True, eq=False)
class Easy(Determinizer):
    """Looks one move ahead, forgets what battles showed, and blunders on purpose."""

    effort: ClassVar[Limit] = Limit(depth=1)
    fixed_level: ClassVar[bool] = True

    def make_agent(self) -> Agent:
        agent = self.weights.agent(counting_weights(), remembers=False)
        # It is slow to probe, or it would feed its army to one Bomb that it keeps forgetting.
        agent.parameters.terms.probe_discount = 2.0
        return agent

    def choose(
        self, position: View, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        if self.rng.random() >= BLUNDER_RATE:
            return super().choose(position, limit, control)
        move = decode(self.rng.choice(position.require_codes().tolist()))
        return Choice(move, pv=(move,))


@ROSTER.register("medium", "Medium", order=2)
@dataclass(kw_only=True, eq=False)
class Medium(Determinizer):
    """Remembers every rank that it has seen, counts the rest, and looks three plies ahead."""

    effort: ClassVar[Limit] = Limit(depth=3)
    fixed_level: ClassVar[bool] = True

    def make_agent(self) -> Agent:
        return self.weights.agent(counting_weights())


@ROSTER.register("hard", "Hard", order=3)
@dataclass(kw_only=True, eq=False)
class Hard(Determinizer):
    """Reads stillness and formation too, and searches its best guess until its time is up."""

    effort: ClassVar[Limit] = Limit(time=0.5)

    prior: bool = option(True, "Expects Scouts forward, Miners back and the Marshal behind a lake")

    def make_agent(self) -> Agent:
        return self.weights.agent(belief_weights(self.prior))
