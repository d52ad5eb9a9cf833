"""The review of a game of either kind: quick verdicts first, and then the final ones."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.core.game import review
from outflank.core.record import GameRecord
from outflank.core.review import Quality, Review, Verdict
from outflank.othello.champion.book import shipped_book
from outflank.othello.formats import Record as OthelloRecord
from outflank.store import Library
from outflank.web.access import Cost, guests, own_game, shown_game
from outflank.web.engines import analyst
from outflank.web.fields import Body, Id, TheStore
from outflank.web.jobs.searches import Cancelled, Search, Streamed
from outflank.web.jobs.warmup import WARMUP
from outflank.web.study import open_for_study, read_position

router = APIRouter()


class Unsaved(Body):
    """A start and its moves, as the study board's address gives them."""

    position: Annotated[str, Field(max_length=100_000)] = ""


@router.get("/games/{game_id}/review")
@guests(shown_game)
def kept_review(store: TheStore, game_id: Id) -> dict[str, Any] | None:
    """Return the review that is kept for a game, if there is one."""
    record = open_for_study(store, game_id).record
    kept = Library.of(store).reviews([game_id]).get(game_id)
    return kept and _describe(record, kept)


@router.post("/games/{game_id}/review")
@guests(own_game, Cost.LONG)
def review_game(store: TheStore, game_id: Id) -> Streamed:
    """Review a game of the library, and keep that. Only what is not kept already is reported."""
    record = open_for_study(store, game_id).record
    return _streamed(record, partial(Library.of(store).review, game_id))


@router.post("/reviews/{game}")
def review_moves(game: str, request: Unsaved) -> Streamed:
    """Review a game that is not in the library."""
    record = read_position(game, request.position)
    return _streamed(record, partial(review, record))


def _streamed(record: GameRecord[Any, Any], make: Callable[..., Review | None]) -> Streamed:
    def work(search: Search) -> dict[str, Any]:
        WARMUP.wait(record.GAME, analyst(record.GAME), search.check)

        def report(quality: Quality, verdict: Verdict[Any]) -> None:
            search.send(_verdicts(quality, [verdict]))

        def reviewed(quality: Quality) -> dict[str, Any]:
            if (made := make(quality, control=search, on_verdict=partial(report, quality))) is None:
                raise Cancelled
            return _describe(record, made)

        if (first := reviewed(Quality.QUICK))["final"]:
            return first
        search.send(first)
        return reviewed(Quality.FULL)

    return Streamed(work, reports=None)


def _describe(record: GameRecord[Any, Any], whole: Review) -> dict[str, Any]:
    """Return a whole review, with the ply at which its game left the book."""
    left = shipped_book().left_at(record) if isinstance(record, OthelloRecord) else None
    return _verdicts(*whole) | {"left_book": left}


def _verdicts(quality: Quality, verdicts: Iterable[Verdict[Any]]) -> dict[str, Any]:
    return {"final": quality is Quality.FULL, "verdicts": [each.as_json() for each in verdicts]}
