"""A game looked over by the champion: what each move was worth, and what was better."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import Any

from outflank.core.arguments import checked
from outflank.core.search import Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.notation import BLACK, PASS, Color, Move
from outflank.othello.roster import OthelloPlayer, player
from outflank.othello.rules import MAX_MOVES, margin

PERFECT_FROM = 20
"""With this many empty squares or fewer, every score is exact."""
SOLVE = Limit(depth=MAX_MOVES)
USUAL_LIMIT = Limit(depth=14, time=0.08)
"""For each search before then. A move takes two, and a game has forty such moves."""
MISTAKE = 2
"""The fewest discs lost that are worth pointing out."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """One move, beside the best one. Scores are the final margin in discs, for the mover."""

    ply: int
    """How many moves came before it, passes included: `game.at(ply)` is where it was played."""
    number: int
    """Its place in the transcript, from 1."""
    side: Color
    move: Move
    score: float
    best: Move
    best_score: float
    line: tuple[Move, ...]
    """How play should go, starting with `best`."""
    exact: bool

    @property
    def loss(self) -> float:
        """The discs that the move gave away."""
        return round(self.best_score - self.score, 2)

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        names = "ply", "number", "move", "score", "best", "best_score", "loss", "line", "exact"
        return {name: getattr(self, name) for name in names} | {"side": str(self.side)}


@checked
def review(
    game: Board,
    analyst: OthelloPlayer | None = None,
    limit: Limit = USUAL_LIMIT,
    control: Control | None = None,
    *,
    given: int = 0,
) -> Iterator[Verdict]:
    """Judge every move but the passes and the first `given`, from the last to the first.

    That order lets each search use what the later positions left in the analyst's table.
    """
    analyst = analyst or player("champion:book=false")
    analyst.warm_up()
    placed = [(ply, move) for ply, move in enumerate(game.moves) if move is not PASS]
    for number, (ply, move) in reversed(list(enumerate(placed, 1))):
        if ply < given:
            return
        before = game.at(ply)
        solving = before.empties <= PERFECT_FROM
        best = played = analyst.choose(before, SOLVE if solving else limit, control)
        if move != best.move:
            # One ply less from the next position ends at the same horizon, so that the two compare.
            shorter = SOLVE if solving else replace(limit, depth=max(1, best.depth - 1))
            played = _backed_up(game.at(ply + 1), analyst, shorter, control)
        if control and control.cancelled:
            return
        exact = best.exact and played.exact
        if _discs(played) >= _discs(best):
            best = played
        yield Verdict(
            ply, number, before.turn, move, _discs(played), best.move, _discs(best), best.pv, exact
        )


def discs_lost(verdicts: Iterable[Verdict]) -> tuple[float, float]:
    """Return what Black and White each gave away in all."""
    lost = [0.0, 0.0]
    for verdict in verdicts:
        lost[verdict.side != BLACK] += verdict.loss
    return round(lost[0], 2), round(lost[1], 2)


def worst(verdicts: Iterable[Verdict], count: int = 5) -> list[Verdict]:
    """Return the costliest mistakes, the worst first."""
    mistakes = (verdict for verdict in verdicts if verdict.loss >= MISTAKE)
    return nlargest(count, mistakes, key=lambda verdict: (verdict.loss, -verdict.ply))


def _backed_up(
    after: Board, analyst: OthelloPlayer, limit: Limit, control: Control | None
) -> Choice[Move]:
    """Score the move that led to `after`, for the side that made it."""
    move = after.moves[-1]
    if after.outcome():
        return Choice(move, -margin(*after.bitboards), pv=(move,), exact=True)
    reply = analyst.choose(after, limit, control)
    return Choice(move, -(reply.score or 0), pv=(move, *reply.pv), exact=reply.exact)


def _discs(choice: Choice[Move]) -> float:
    return round(choice.score or 0, 2)
