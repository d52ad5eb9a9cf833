"""Games in and out of the library, in every format that the games read and write."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, NonNegativeInt
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse

from outflank.core.errors import BadInput
from outflank.core.files import Source
from outflank.core.game import game_spec, spec_of
from outflank.store import Library
from outflank.stratego import formats as stratego_formats
from outflank.web.fields import Body, FilterFields, Id, TheLibrary, TheStore
from outflank.web.games.session import GameSession
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.jobs.warmup import WARMUP

NOTES_SHOWN = 4
NAMES_OFFERED = 6
MAX_NAME_FILE = 2**21
WHILE_SECRET = (
    "Until the game ends the other army stays hidden, so only what you have seen can be exported."
)

_OWN_ARMY, _OWN_VIEW = "setup", "pgn"

router = APIRouter()


class Upload(Body):
    """How to read the request's body, which is the file."""

    name: Annotated[str, Field(max_length=255)] = "the text"
    """Only shown, never opened."""
    encoding: Annotated[str, Field(max_length=40)] | None = None
    players: Annotated[NonNegativeInt, Field(le=MAX_NAME_FILE)] = 0
    tournaments: Annotated[NonNegativeInt, Field(le=MAX_NAME_FILE)] = 0
    """A WTHOR file's name files may come before it in the body. These two are their lengths."""
    progress: bool = False
    """Whether to stream the answer, with the share that has been read as each report."""


@router.post("/import", status_code=201)
async def import_games(
    library: TheLibrary, request: Request, upload: Annotated[Upload, Query()]
) -> Any:
    """Add the games or setups in the request's body. Corrupt games are named, and left out."""
    body: Any = tempfile.SpooledTemporaryFile(MAX_NAME_FILE)  # noqa: SIM115  (`_import` closes it)
    async for part in request.stream():
        body.write(part)
    if not upload.progress:
        return await run_in_threadpool(_import, library, body, upload, lambda share: None)

    def work(search: Search) -> dict[str, Any]:
        def report(share: float) -> None:
            search.check()
            search.send(round(share, 3))

        return _import(library, body, upload, report)

    return Streamed(work, reports=None)


@router.get("/formats/{game}")
def formats(game: str) -> list[dict[str, Any]]:
    """List the formats in which a kind of game can be written, the one that holds all first."""
    writable = (it for it in game_spec(game).formats.formats.values() if it.writable)
    return [
        {"name": it.name, "suffix": it.suffixes[0], "binary": it.binary}
        for it in sorted(writable, key=lambda it: (it.name != "pgn", it.binary))
    ]


@router.get("/games/{game_id}/formats")
def formats_of_game(store: TheStore, game_id: Id) -> dict[str, Any]:
    """List the formats in which a game can be exported now, and the sides with a view to give."""
    saved = store.load(game_id)
    spec = game_spec(saved.record.GAME)
    offered = formats(spec.name)
    if saved.viewer is not None:
        offered = [it for it in offered if it["name"] in (_OWN_ARMY, _OWN_VIEW)]
        return {"formats": offered, "views": [], "note": WHILE_SECRET}
    views = list(map(str, spec.sides)) if spec.hidden_information else []
    return {"formats": offered, "views": views, "note": ""}


@router.get("/games/{game_id}/export/{format}")
def export(store: TheStore, game_id: Id, format: str, view: str | None = None) -> Response:
    """Write a whole game, or one side's `view`. `Outflank-Warnings` names what is left out."""
    saved = GameSession.seated(store, game_id).saved
    record, catalogue = saved.visible(), game_spec(saved.record.GAME).formats
    name = catalogue.format(format).name
    if saved.viewer is not None and name == _OWN_ARMY:
        record = stratego_formats.Record.of_army(saved.record.position().view(saved.viewer).setup)
    elif saved.viewer is not None and name != _OWN_VIEW:
        raise BadInput(WHILE_SECRET)
    elif view is not None:
        record = record.seen_by(view)
    notes = _Notes()
    return Response(catalogue.dumps([record], name, warn=notes.add), headers=notes.headers())


@router.get("/export/{format}")
def export_many(
    library: TheLibrary, format: str, wanted: Annotated[FilterFields, Query()]
) -> Response:
    """Write all the games that a filter admits, with `Outflank-Warnings` as for one.

    WTHOR's games and their name files come as one ZIP file.
    """
    games = wanted.filter().games()
    for game in games:
        WARMUP.wait(game, RULES)
    suffixes = (it["suffix"] for game in games for it in formats(game) if it["name"] == format)
    holder, notes = tempfile.TemporaryDirectory(), _Notes()
    (folder := Path(holder.name, "games")).mkdir()
    file = folder / f"games{next(suffixes, '')}"
    library.export(file, format, wanted.filter(), warn=notes.add)
    if len(list(folder.iterdir())) > 1:
        file = Path(shutil.make_archive(str(folder), "zip", folder))
    cleanup = BackgroundTask(holder.cleanup)
    return FileResponse(file, filename=file.name, headers=notes.headers(), background=cleanup)


class _Notes(list[str]):
    """The first few warnings, and the last two, which sum up the rest."""

    def add(self, message: str) -> None:
        self.append(message)
        del self[NOTES_SHOWN - 2 : -2]

    def headers(self) -> dict[str, str]:
        return {"Outflank-Warnings": json.dumps(self), "Content-Type": "application/octet-stream"}


def _import(
    library: Library, body: BinaryIO, upload: Upload, progress: Callable[[float], None]
) -> dict[str, Any]:
    notes = _Notes()
    with body, tempfile.TemporaryDirectory() as folder:
        games = _unpacked(body, upload, Path(folder))
        with games.open("rb") as stream:
            source = Source(upload.name, stream, upload.encoding, games)
            WARMUP.wait(spec_of(source).name, RULES)
            imported = library.import_file(source, warn=notes.add, progress=progress)
    if imported.skipped and not (imported.first or imported.setups):
        raise BadInput(notes[0])
    first = imported.army and f"stratego/new?army={imported.army}"
    return imported.as_json() | {
        "games": imported.added + imported.known,
        "first": f"{imported.game}/{imported.first}" if imported.first else first,
        "regulars": imported.regulars(NAMES_OFFERED),
        "notes": notes,
    }


def _unpacked(body: BinaryIO, upload: Upload, folder: Path) -> Path:
    """Lay out the body as a games file with its name files beside it, and return the first."""
    games = folder / "games"
    body.seek(0)
    for suffix, length in ((".JOU", upload.players), (".TRN", upload.tournaments)):
        if length:
            games.with_suffix(suffix).write_bytes(body.read(length))
    with games.open("wb") as file:
        shutil.copyfileobj(body, file)
    return games
