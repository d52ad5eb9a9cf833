"""The explorer: imported collections of games, and what they say of a position."""

import io
import tempfile
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool

from outflank.core.errors import BadInput
from outflank.core.files import Source
from outflank.othello import formats
from outflank.othello.explorer import Collection, Shelf, explore
from outflank.store import Store
from outflank.web.fields import TheStore
from outflank.web.positions import Variation
from outflank.web.tables.othello import describe, pass_if_forced

NOTES_SHOWN = 3

router = APIRouter(prefix="/othello/explorer")

Length = Annotated[int, Query(ge=0)]


@router.post("")
def look_up(store: TheStore, request: Variation) -> dict[str, Any]:
    """Describe a position, after any forced pass, with the moves that were played from it."""
    board = request.board()
    pass_if_forced(board)
    collections = _shelf(store).collections()
    found = explore(board, collections.values())
    return {
        "board": describe(board),
        "line": board.moves,
        "transcript": board.transcript(),
        "total": found.total.as_json(),
        "moves": [tally.as_json() for tally in found.moves],
        "examples": [
            {name: getattr(game, name) for name in ("black", "white", "event", "date", "score")}
            | {"transcript": game.transcript()}
            for game in found.examples
        ],
        "collections": [
            {"id": key, "name": each.name, "games": len(each)} for key, each in collections.items()
        ],
    }


@router.post("/collections", status_code=201)
async def add_collection(
    store: TheStore,
    request: Request,
    name: Annotated[str, Query(max_length=255)],
    players: Length = 0,
    tournaments: Length = 0,
) -> dict[str, Any]:
    """Keep the games of the file in the request's body. `name` is only shown, never opened.

    WTHOR's name files may come first in the body: `players` and `tournaments` are their lengths.
    """
    body = await request.body()
    return await run_in_threadpool(_add, _shelf(store), body, name, players, tournaments)


@router.delete("/collections/{key}", status_code=204)
def remove_collection(store: TheStore, key: str) -> None:
    """Forget a collection."""
    _shelf(store).remove(key)


@cache
def _shelf(store: Store) -> Shelf:
    return Shelf(store.path.with_name("explorer"))


def _add(shelf: Shelf, body: bytes, name: str, players: int, tournaments: int) -> dict[str, Any]:
    notes: list[str] = []

    def note(message: str) -> None:
        notes[NOTES_SHOWN:] = [message]  # the last one counts all that were skipped

    both = players + tournaments
    with tempfile.TemporaryDirectory() as folder:
        for file, content in (("WTHOR.JOU", body[:players]), ("WTHOR.TRN", body[players:both])):
            if content:
                Path(folder, file).write_bytes(content)
        source = Source(name, io.BytesIO(body[both:]), path=Path(folder, "games"))
        collection = Collection.of(
            formats.CATALOGUE.records(source, skip_bad=True, warn=note), name
        )
    if not collection:
        raise BadInput(notes[0])
    shelf.add(collection)
    return {"games": len(collection), "notes": notes}
