"""The types that routes share. Their bounds are checked before a route runs."""

from typing import Annotated, Literal

from fastapi import Depends, Path, Request
from pydantic import BaseModel, ConfigDict, Field

from outflank.core.filter import MAX_TEXT
from outflank.store import Filter, Library, Store
from outflank.store.saved import TimeControl

MAX_SECONDS = 600
MAX_CLOCK_SECONDS = 3 * 3600
LARGEST_INTEGER = 2**63 - 1  # SQLite's


class Body(BaseModel):
    """A request's JSON, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


async def _store(request: Request) -> Store:
    return request.app.state.store


async def _library(request: Request) -> Library:
    return request.app.state.library


TheLibrary = Annotated[Library, Depends(_library)]
TheStore = Annotated[Store, Depends(_store)]
Id = Annotated[int, Path(ge=0, le=LARGEST_INTEGER)]
GameName = Literal["othello", "stratego"]
Spec = Annotated[str, Field(max_length=500)]
MoveText = Annotated[str, Field(max_length=20)]
Name = Annotated[str, Field(max_length=MAX_TEXT)]
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS)]


class FilterFields(Body):
    """Which games are wanted. `Filter` has the meanings."""

    game: Name | None = None
    player: Name = ""
    side: Name | None = None
    result: Name | None = None
    since: int | None = None
    until: int | None = None
    event: Name = ""
    search: Name = ""
    mine: bool = False
    bots: bool = True
    batch: Name | None = None
    studies: Literal["no", "only", "also"] = "no"

    def filter(self) -> Filter:
        given = {name: getattr(self, name) for name in FilterFields.model_fields}
        given["studies"] = {"no": False, "only": True, "also": None}[self.studies]
        return Filter(**given)


class SeatChoice(Body):
    """Who is to play a side: a player, or a person."""

    player: Spec | None = None
    time: Seconds | None = None


class ClockChoice(Body):
    """Each side's seconds for the game, and those that each move adds."""

    base: Annotated[float, Field(ge=1, le=MAX_CLOCK_SECONDS)]
    increment: Annotated[float, Field(ge=0, le=MAX_SECONDS)] = 0

    def control(self) -> TimeControl:
        return TimeControl(self.base, self.increment)


Seats = Annotated[list[SeatChoice], Field(min_length=2, max_length=2)]
