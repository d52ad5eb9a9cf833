"""The JSON of Othello Quest: one object for each game. It is only read."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import MAX_ENTRY, Entry, Format, Source, Unsupported
from outflank.core.record import Line, Note, Reason, Result
from outflank.othello.formats.movetext import checked
from outflank.othello.formats.record import USUAL_START, Record
from outflank.othello.formats.results import number_in

_BETWEEN = re.compile(r"(?:[\s,\[\]\ufeff]|```[a-z]*+)*+")
_MARK = re.compile(rf'{_BETWEEN.pattern}\{{\s*+"')
_NEXT_OBJECT = re.compile(r"\n(?=\{)|\Z")
_REASONS = {"RESIGN": Reason.RESIGNED, "TIMEUP": Reason.TIME, "DISCONNECT": Reason.ABANDONED}


def _split(source: Source) -> Iterator[Entry]:
    """Yield the objects of a file, whether they follow each other or stand in one list."""
    decoder, held, at, line = json.JSONDecoder(), "", 0, 1
    with source.text() as text:
        while True:
            if len(held) - at < MAX_ENTRY and (more := text.read(2 * MAX_ENTRY)):
                held, at = held[at:] + more, 0
            start = _BETWEEN.match(held, at).end()  # type: ignore[union-attr]
            line += held.count("\n", at, start)
            if start == at == len(held):
                return
            if start > at:
                at = start
                continue
            try:
                entry, at = decoder.raw_decode(held, start)
            except (ValueError, RecursionError) as error:
                entry = BadInput(f"not sound JSON: {getattr(error, 'msg', 'too large or deep')}")
                at = _NEXT_OBJECT.search(held, start + 1).end()  # type: ignore[union-attr]
            yield line, entry
            line += held.count("\n", start, at)


def _parse(game: Any) -> Record:
    try:
        entries = game["position"]["moves"]
        played = [entry for entry in entries if "m" in entry]
        moves = tuple("pass" if entry["m"] == "-" else f"{entry['m']}" for entry in played)
        times = [number_in(str(entry.get("t"))) for entry in played]
        black, white = [str(it.get("name") or "") for it in game.get("players", ())] or ("", "")
        status = str(entries[-1].get("s") or "") if entries else ""
    except (TypeError, KeyError, AttributeError, ValueError, OverflowError):
        raise BadInput("an Othello Quest game has two players, and position.moves") from None
    if not re.search("reversi|othello", kind := str(game.get("gtype", "reversi")), re.IGNORECASE):
        raise Unsupported(f"{excerpt(kind)} is not Othello")

    notes: dict[int, Note[str]] = {
        at: Note(elapsed=time / 1000) for at, time in enumerate(times) if time is not None
    }
    record = checked(USUAL_START, Line(moves, notes))
    record.players, record.date = (black, white), str(game.get("created") or "")
    tags = {"GameId": game.get("id")}
    with suppress(ValueError, OverflowError):
        began = datetime.fromisoformat(record.date)
        began = began.astimezone(UTC) if began.tzinfo else began
        record.date, tags["UTCTime"] = f"{began:%Y.%m.%d}", f"{began:%H:%M:%S}"
    record.tags = {name: str(value) for name, value in tags.items() if value}
    if status:
        _settle(record, status, record.mover(len(record.moves) - ("m" in entries[-1])))
    return record


def _settle(record: Record, status: str, side: int) -> None:
    """Take a status such as `LOSE:RESIGN`, which is said of `side`."""
    verdict, _, why = status.upper().partition(":")
    winners = {"WIN": side, "LOSE": 1 - side, "DRAW": None}
    if verdict in winners:
        record.settle(Result(winners[verdict], _REASONS.get(why, Reason.UNKNOWN)))
    if verdict not in winners or (why and why not in _REASONS):
        record.tags["Status"] = status


FORMAT = Format(
    name="quest", suffixes=(".json",), recognises=_MARK.match, split=_split, parse=_parse
)
