"""The library: finding games, editing their names and tags, my own names, and the imports."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field

from outflank.core.game import game_spec
from outflank.store.imports.batches import Batch
from outflank.web.fields import LARGEST_INTEGER, Body, FilterFields, Id, Name, TheLibrary, TheStore

MAX_LISTED = 200

router = APIRouter()


class Page(FilterFields):
    limit: Annotated[int, Field(ge=1, le=MAX_LISTED)] = 25
    offset: Annotated[int, Field(ge=0, le=LARGEST_INTEGER)] = 0


class Details(Body):
    """What is left out stays as it is."""

    revision: int
    players: tuple[str, str] | None = None
    event: str | None = None
    date: str | None = None
    tags: dict[str, str] | None = None


class MyNames(Body):
    names: Annotated[list[Name], Field(max_length=100)]


@router.get("/games")
def list_games(library: TheLibrary, page: Annotated[Page, Query()]) -> dict[str, Any]:
    """List games, the last one played first."""
    found = library.games(page.filter(), limit=page.limit, offset=page.offset)
    return {"games": [game.as_json() for game in found], "total": library.count(page.filter())}


@router.get("/in-progress/{game}")
def in_progress(store: TheStore, game: str) -> int | None:
    """Give the id of the game that Play resumes, if there is one."""
    return store.in_progress(game_spec(game).name)


@router.delete("/games/{game_id}", status_code=204)
def delete(library: TheLibrary, game_id: Id) -> None:
    """Delete a game."""
    library.delete(game_id)


@router.get("/games/{game_id}/details")
def details(store: TheStore, game_id: Id) -> dict[str, Any]:
    """Give a game's names and tags."""
    saved = store.load(game_id)
    fields = {name: getattr(saved.record, name) for name in ("players", "event", "date", "tags")}
    return fields | {"revision": saved.revision, "sides": saved.record.SIDES}


@router.post("/games/{game_id}/details", status_code=204)
def edit(library: TheLibrary, game_id: Id, details: Details) -> None:
    """Change a game's names and tags."""
    library.edit(game_id, **details.model_dump())


@router.get("/my-names")
def my_names(library: TheLibrary) -> list[str] | None:
    """List the names under which I play elsewhere, or answer null if I have never said."""
    return library.my_names


@router.post("/my-names", status_code=204)
def set_my_names(library: TheLibrary, mine: MyNames) -> None:
    """Say under which names I play elsewhere."""
    library.my_names = mine.names


@router.get("/batches")
def batches(library: TheLibrary) -> list[Batch]:
    """List the imports, the newest first."""
    return library.batches()


@router.delete("/batches/{batch}")
def remove_batch(library: TheLibrary, batch: str) -> dict[str, int]:
    """Undo an import, less the games that another or my own edits claim."""
    return {"removed": library.remove_batch(batch)}
