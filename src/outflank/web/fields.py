"""The types that routes share. Their bounds are checked before a route runs."""

from typing import Annotated

from fastapi import Depends, Path, Request
from pydantic import BaseModel, ConfigDict, Field

from outflank.store import Store

MAX_SECONDS = 600
LARGEST_INTEGER = 2**63 - 1  # SQLite's


class Body(BaseModel):
    """A request's JSON, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


async def _store(request: Request) -> Store:
    return request.app.state.store


TheStore = Annotated[Store, Depends(_store)]
Id = Annotated[int, Path(ge=0, le=LARGEST_INTEGER)]
Spec = Annotated[str, Field(max_length=500)]
MoveText = Annotated[str, Field(max_length=20)]
Seconds = Annotated[float, Field(gt=0, le=MAX_SECONDS)]


class SeatChoice(Body):
    """Who is to play a side: a player, or a person."""

    player: Spec | None = None
    time: Seconds | None = None


Seats = Annotated[list[SeatChoice], Field(min_length=2, max_length=2)]
