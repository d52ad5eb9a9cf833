"""The coach: the next opponent, the report on a player's games, and preparing for one."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank import coach
from outflank.coach import reports
from outflank.coach.games.adapter import adapter
from outflank.core.filter import folded
from outflank.web.fields import FilterFields, GameName, TheLibrary
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.reviews import REVIEWS
from outflank.web.jobs.warmup import WARMUP

LISTED_GAMES = 12
OFFERED_NAMES = 8
_SEARCHED_GAMES = 300

router = APIRouter(prefix="/{game}/coach")


class ReportRequest(FilterFields):
    """Whose games, and whether to go on reviewing them in the background, or to pause."""

    latest: Annotated[int, Field(ge=1, le=reports.MOST_GAMES)] = reports.LATEST
    review: bool = True


@router.get("/opponent")
def opponent(library: TheLibrary, game: GameName) -> dict[str, str]:
    """Suggest the level to play next."""
    return coach.next_opponent(library, game)._asdict()


@router.post("/report")
def report(library: TheLibrary, game: GameName, request: ReportRequest) -> dict[str, Any]:
    """Report on the games that have been reviewed so far. Ask again while any are `pending`."""
    WARMUP.wait(game, RULES)
    found = coach.report(library, game, request.filter(), latest=request.latest, review=False)
    failure = REVIEWS.replace(library, game, found.pending if request.review else ())
    return found.as_json() | _words(game) | {"failure": failure}


@router.post("/preparation")
def preparation(library: TheLibrary, game: GameName, request: FilterFields) -> dict[str, Any]:
    """Give a player's results, lines and mistakes in the book, and list their latest games."""
    WARMUP.wait(game, RULES)
    found = coach.prepare(library, game, request.filter())
    listed = [it.as_json() for it in library.listings(found.games[:LISTED_GAMES])]
    return found.as_json() | _words(game) | {"games": listed}


@router.post("/names")
def names(library: TheLibrary, game: GameName, request: FilterFields) -> list[str]:
    """Offer the names of players that hold what has been typed as `search`."""
    wanted = replace(request.filter(), game=game)
    parts = folded(wanted.search).split()
    found = Counter(
        name
        for listing in library.games(wanted, limit=_SEARCHED_GAMES)
        for name in listing.players
        if name and all(part in folded(name) for part in parts)
    )
    return [name for name, _ in found.most_common(OFFERED_NAMES)]


def _words(game: str) -> dict[str, Any]:
    kind = adapter(game)
    return {"unit": kind.unit, "scale": kind.scale, "openings_title": kind.openings_title}
