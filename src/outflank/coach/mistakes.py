"""Drills from my own games: the costliest mistakes that their reviews found, and missed wins."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from outflank.coach.exercise import Answer, Exercise, only
from outflank.coach.games.adapter import Adapter, adapter
from outflank.coach.played import Played
from outflank.core.errors import OutflankError
from outflank.core.review import Review, Verdict, worst
from outflank.core.search import Control

A_GAME = 3
"""The most mistakes that are set from one game."""
CLEAR = 2
"""How many times the least mistake a move must lose, so that a quick review is seldom wrong."""

_REMEMBERED_GAMES = 1000

_missed: dict[tuple[object, ...], list[Exercise]] = {}
"""What the solver found in the games that it has been through, the oldest first."""


@dataclass(frozen=True, kw_only=True)
class _Improve(Exercise):
    kind: Adapter = field(repr=False)
    verdict: Verdict[Any] = field(repr=False)

    def _judge(self, moves: list[str], control: Control | None) -> Answer:
        kind, verdict = self.kind, self.verdict
        tried = (move := only(moves)) and kind.legal(self.position, move)
        scores = kind.scores(self.position, tried or verdict.move, control)
        if control and control.cancelled:
            raise OutflankError("the search was cancelled")
        top = max(scores, key=scores.__getitem__)
        good = [it for it in scores if kind.is_as_good(scores[it], scores[top])]
        best = tuple(map(str, dict.fromkeys([top, *good])))
        if not tried:
            text = f"{top} is best."
        elif tried == top:
            text = f"Right: {top} is best."
        elif str(tried) in best:
            text = f"Right: {tried} is good, and {top} may be a little better."
        else:
            text = f"No: {tried} loses {kind.amount(scores[top] - scores[tried])}. {top} is best."
        return Answer(
            right=str(tried) in best,
            text=f"{text} In the game you played {verdict.move}.",
            best=best,
            line=tuple(map(str, verdict.line)) if top == verdict.best else (),
            scores={str(move): score for move, score in scores.items()},
        )


def improvements(played: Played, review: Review) -> Iterator[Exercise]:
    """Set my worst moves in a game, the worst first."""
    record, kind = played.record, adapter(played.record.GAME)
    clear = [it for it in played.verdicts(review) if it.loss >= CLEAR * it.MISTAKE]
    for verdict in worst(clear, A_GAME):
        view = record.position(verdict.ply).view(verdict.side)
        opponent = record.players[1 - played.side] or record.SIDES[1 - played.side]
        yield _Improve(
            position=view,
            key=kind.key(view),
            task=f"{record.SIDES[played.side]} to play",
            text=f"Your move here lost {kind.amount(verdict.loss)} against {opponent}. Do better.",
            source=played.id,
            path=record.moves[: verdict.ply],
            kind=kind,
            verdict=verdict,
        )


def missed_wins(played: Played, control: Control | None) -> Iterator[Exercise]:
    """Set the puzzles that I failed in a game."""
    record = played.record
    key = record.GAME, record.start_text(), record.identity(), played.plies
    if (found := _missed.get(key)) is None:
        found = list(adapter(record.GAME).missed_wins(record, sorted(played.plies), control))
        if not (control and control.cancelled):  # a list that was cut short must not be kept
            _missed[key] = found
        for old in list(_missed)[:-_REMEMBERED_GAMES]:
            _missed.pop(old, None)
    for it in found:
        yield replace(it, source=played.id, text=f"You missed this in one of your games. {it.text}")
