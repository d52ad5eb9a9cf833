"""Stratego's study board: any position, what Master makes of it, and a game from it.

A request brings its whole position, and none of these routes reads the library.
"""

import random
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.stratego import Rank, Side
from outflank.stratego.diagram import Diagram
from outflank.stratego.study.redeal import redeal
from outflank.web.engines import analyst, create_player
from outflank.web.fields import Body, Seats, TheStore
from outflank.web.games.credit import take_seats
from outflank.web.games.session import GameSession
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.study import read_position
from outflank.web.study.stratego import describe

GAME = "stratego"

router = APIRouter(prefix="/stratego/study")


class PositionRequest(Body):
    """`position` is `PIECES;RULES;MOVES`."""

    position: Annotated[str, Field(max_length=100_000)] = ""

    def record(self) -> Any:
        return read_position(GAME, self.position)


class Question(PositionRequest):
    """Master knows only what `side` does. By default that is the side to move."""

    side: Literal["red", "blue"] | None = None


class NewGame(PositionRequest):
    """With `redeal`, the ranks that the person was never shown change places."""

    seats: Seats
    redeal: bool = True


@router.post("/position")
def position(request: PositionRequest) -> dict[str, Any]:
    """Describe a position, with the `start` and `moves` that led to it."""
    record = request.record()
    game = record.position()
    # A diagram is something to start from, so it cannot show a Flag taken.
    flag_taken = any(Rank.FLAG in game.captured(side) for side in Side)
    return describe(game) | {
        "text": f"{Diagram.of(game.at(game.ply - 1) if flag_taken else game)};{game.rules}",
        "start": record.start_text(),
        "first": str(Side(record.mover(0))),
        "moves": list(map(str, record.moves)),
    }


@router.post("/master")
def master(question: Question) -> Streamed:
    """Report Master's read of the enemy's hidden pieces, then give its moves if it has the turn."""
    game = question.record().position()
    view = game.view(question.side or game.turn)

    def work(search: Search) -> list[dict[str, Any]]:
        with create_player(GAME, analyst(GAME), search) as player:
            hidden = (it for it in player.read(view).items() if view[it[0]].rank is None)
            search.send({str(at): {str(it): odds[it] for it in odds} for at, odds in hidden})
            choices = player.rank(view, control=search) if view.legal_moves else []
        return [choice.as_json() for choice in choices]

    return Streamed(work, reports=None)


@router.post("/games", status_code=201)
def new_game(store: TheStore, request: NewGame) -> dict[str, Any]:
    """Start a game against a bot from a position. Its moves so far are given."""
    seats, game = take_seats(GAME, request.seats), request.record().position()
    people = [side for side in Side if seats[side].player is None]
    if len(people) != 1:
        raise BadInput("a game from the study board is between a person and a bot")
    game.require_codes()
    if request.redeal or not game.playable:
        with create_player(GAME, analyst(GAME)) as reader:
            game = redeal(game, people[0], reader, random.SystemRandom())
    return GameSession.begin(store, GAME, game, seats).state()
