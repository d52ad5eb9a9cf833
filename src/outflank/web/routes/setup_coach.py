"""The setup coach: what can be said of an army that is being arranged. It reads no game."""

from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from outflank.stratego import Setup, Side
from outflank.stratego.study import setup_check
from outflank.web.access import Cost, any_guest, guests
from outflank.web.engines import analyst
from outflank.web.fields import Body
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import MOVES, Search, Streamed
from outflank.web.jobs.warmup import WARMUP

GAME = "stratego"
MOST_GAMES = 2000
REPORT_EVERY = 10

router = APIRouter(prefix="/stratego")


class Army(Body):
    line: Annotated[str, Field(max_length=200)]


class CheckRequest(Army):
    side: Literal["red", "blue"] = "red"


class QuickGamesRequest(Army):
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] = 200


@router.post("/check")
@guests(any_guest, Cost.BRIEF)
def check(request: CheckRequest) -> Streamed:
    """Report an army's faults at once. The result is Master's read, which a first run waits for."""
    setup, side = Setup.parse(request.line), Side.parse(request.side)

    def work(search: Search) -> dict[str, Any]:
        WARMUP.wait(GAME, RULES, search.check)
        playable, faults, remarks = setup_check.check(setup, side)
        search.send({"playable": playable, "faults": _listed(faults), "remarks": _listed(remarks)})
        WARMUP.wait(GAME, analyst(GAME), search.check)
        reading = setup_check.read(setup, side)
        return reading.as_json() | {"text": str(reading)}

    return Streamed(work, MOVES)


@router.post("/quick-games")
def quick_games(request: QuickGamesRequest) -> Streamed:
    """Play an army against Master's, and report its score so far."""
    setup = Setup.parse(request.line)

    def work(search: Search) -> dict[str, Any]:
        WARMUP.wait(GAME, analyst(GAME), search.check)
        for score in islice(setup_check.quick_games(setup), request.games):
            search.check()
            answer = score.as_json() | {"text": str(score)}
            if score.games % REPORT_EVERY == 0:
                search.send(answer)
        return answer

    return Streamed(work)


def _listed(findings: list[setup_check.Finding]) -> list[dict[str, Any]]:
    return [
        {"text": text, "squares": list(map(str, squares)), "path": list(map(str, path))}
        for text, squares, path in findings
    ]
