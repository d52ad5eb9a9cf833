"""Games in and out of the store, in every format that the games read and write."""

import json
from dataclasses import replace
from itertools import count, islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from outflank.core.errors import BadInput
from outflank.core.files import Source
from outflank.core.game import GAMES
from outflank.store import Store
from outflank.stratego import Setup
from outflank.stratego.formats import Record as StrategoRecord
from outflank.stratego.formats.lines import SETUPS
from outflank.web.compiler import RULES
from outflank.web.fields import Id, TheStore
from outflank.web.sitting import Sitting
from outflank.web.tables import Table, table
from outflank.web.warmup import WARMUP

MAX_GAMES = 20_000
MAX_SETUPS = 500
BINARY_FORMATS = {"wthor"}
WHILE_SECRET = "Until the game ends the bot's army stays hidden, so only your own can be exported."

router = APIRouter()


@router.post("/import", status_code=201)
async def import_games(
    store: TheStore,
    request: Request,
    name: Annotated[str, Query(max_length=255)] = "the text",
    encoding: Literal["cp1252", "utf-16"] | None = None,
) -> dict[str, Any]:
    """Save all the games or setups in the request's body, or none. `name` is only for messages."""
    return await run_in_threadpool(_import, store, await request.body(), name, encoding)


@router.get("/games/{game_id}/formats")
def formats(store: TheStore, game_id: Id) -> dict[str, Any]:
    """List the formats in which a game can be exported now."""
    sitting = Sitting.open(store, game_id)
    offered = [SETUPS] if sitting.secret else sitting.table.catalogue.formats.values()
    return {
        "formats": [
            {"name": it.name, "suffix": it.suffixes[0], "binary": it.name in BINARY_FORMATS}
            for it in sorted(offered, key=lambda it: it.name in BINARY_FORMATS)
        ],
        "note": WHILE_SECRET if sitting.secret else "",
    }


@router.get("/games/{game_id}/export/{format}")
def export(store: TheStore, game_id: Id, format: str) -> Response:
    """Write a game as it stands. `Outflank-Warnings` lists what the format could not hold."""
    sitting = Sitting.open(store, game_id)
    catalogue = sitting.table.catalogue
    if sitting.secret and catalogue.format(format) is not SETUPS:
        raise BadInput(WHILE_SECRET)
    record = sitting.table.to_record(replace(sitting.saved, result=sitting.result), sitting.game)
    warnings: list[str] = []
    content = catalogue.dumps([record], format, warn=warnings.append)
    headers = {"Outflank-Warnings": json.dumps(warnings)}
    return Response(content, headers=headers, media_type="application/octet-stream")


def _import(store: Store, content: bytes, name: str, encoding: str | None) -> dict[str, Any]:
    kind, records, warnings = _read(content, name, encoding)
    armies = [
        it.setups[0] for it in records if isinstance(it, StrategoRecord) and len(it.setups) == 1
    ]
    if not records:
        raise BadInput(warnings[0])
    if armies and len(armies) < len(records):
        raise BadInput(f"{name} mixes games with setups: import each kind by itself")
    # The last warning counts the games that were skipped, and the first gives a reason.
    answer = {"games": 0, "setups": 0, "notes": warnings[:1] + warnings[1:][-1:]}
    if armies:
        _add_setups(store, armies)
        return answer | {"setups": len(armies), "first": f"stratego/new?army={armies[0].army}"}
    added = store.add_all(map(kind.from_record, records))
    return answer | {"games": len(added), "first": f"{kind.name}/{added[0]}"}


def _read(
    content: bytes, name: str, encoding: str | None
) -> tuple[Table[Any], list[Any], list[str]]:
    """Read with the game whose formats the content resembles, trying each if it could be either."""
    head = Source.of(content, name, encoding).head
    tables = [table(game) for game in GAMES]
    resembled = [it for it in tables if it.catalogue.recognise(head)]
    errors = []
    for kind in resembled or tables:
        WARMUP.wait(kind.name, RULES)
        warnings: list[str] = []
        try:
            parsed = kind.catalogue.parse(
                content, name=name, encoding=encoding, warn=warnings.append
            )
            records = list(islice(parsed, MAX_GAMES + 1))
        except BadInput as error:
            errors.append(error)
            continue
        if len(records) > MAX_GAMES:
            raise BadInput(f"{name} holds more than the {MAX_GAMES:,} that one import may add")
        return kind, records, warnings
    # An army that starts with B6 resembles Othello too, and Stratego's signs are the surer ones.
    raise errors[-1 if resembled else 0]


def _add_setups(store: Store, armies: list[Setup]) -> None:
    """Save the armies that are not saved yet, under names that are free."""
    if len(armies) > MAX_SETUPS:
        raise BadInput(f"one import may add {MAX_SETUPS} setups, and this has {len(armies):,}")
    saved = store.setups()
    lines, taken = {it.line for it in saved}, {it.name for it in saved}
    names = (name for number in count(1) if (name := f"Imported {number}") not in taken)
    new = [army for army in dict.fromkeys(armies) if army.line not in lines]
    store.add_setups((next(names), army.army, army.line) for army in new)
