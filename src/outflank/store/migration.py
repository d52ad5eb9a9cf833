"""Upgrades a store of version 1, with the `explorer` folder that lay beside it.

It all happens in the caller's one transaction, and the folder is only read, so a kill at any moment
leaves version 1 as it was.
"""

import json
import re
import sqlite3
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from outflank import othello, stratego
from outflank.core.errors import BadInput, OutflankError
from outflank.core.files.arrays import reading_arrays
from outflank.core.game import game_spec
from outflank.core.record import GameRecord, Line, Reason, Result
from outflank.othello import formats as othello_formats
from outflank.othello.board import scored
from outflank.othello.formats.record import USUAL_START
from outflank.store import rows
from outflank.store.imports import batches
from outflank.store.saved import UNNAMED, YOU, Origin, SavedGame, Seat, Session, Stint

_AT_ONCE = 20_000
_EARLIER_IMPORTS = "earlier", "Imported before the library"
_OTHELLO_RESULT = re.compile(r"(recorded as )?(\d+) (?:discs )?to (\d+)")
_NO_RESULT, _NO_MOVE = 127, b"@"


def from_version_1(database: sqlite3.Connection, explorer: Path, tables: Iterable[str]) -> None:
    """Make the new `tables`, and move all into them. Games and collections keep their ids."""
    database.execute("DROP INDEX games_by_time")
    database.execute("ALTER TABLE games RENAME TO unreadable_games")
    for statement in tables:
        database.execute(statement)
    database.execute("UPDATE sqlite_sequence SET name = 'games' WHERE name = 'unreadable_games'")
    _move_games(database)
    for file in sorted(explorer.glob("*.npz"), key=lambda file: file.stat().st_mtime_ns):
        _move_collection(database, file)


def _move_games(database: sqlite3.Connection) -> None:
    """Move each row that can be read. Only if some cannot does their table stay."""
    old = database.cursor()
    old.row_factory = sqlite3.Row
    old.execute("SELECT * FROM unreadable_games")
    moved: list[int] = []
    while some := old.fetchmany(_AT_ONCE):
        games = list(filter(None, map(_converted, some)))
        rows.write(database, games)
        moved += (game.id for game in games)
        if imported := [(it.id, it.id, it.identity) for it in games if it.origin != Origin.PLAYED]:
            batches.claim(database, batches.begin(database, *_EARLIER_IMPORTS), imported)
    database.execute(f"DELETE FROM unreadable_games WHERE id {rows.AMONG}", (json.dumps(moved),))
    if database.execute("SELECT 1 FROM unreadable_games").fetchone() is None:
        database.execute("DROP TABLE unreadable_games")


def _converted(old: sqlite3.Row) -> rows.Row | None:
    try:
        return rows.encode(_saved_game(old))
    except (ValueError, TypeError, AttributeError, LookupError):
        return None


def _saved_game(old: sqlite3.Row) -> SavedGame:
    seats = tuple(Seat(**seat) for seat in json.loads(old["seats"]))
    result = json.loads(old["result"]) if old["result"] else None
    details = json.loads(old["details"])
    if old["game"] == "othello":
        record: GameRecord[Any, Any] = _othello_record(old, result, details)
        # A move in an import emptied its details, but left its players' names.
        strangers = any(it.name not in (YOU, *UNNAMED) for it in seats if it.player is None)
        imported = bool(details) or strangers
        edited = not details or (result is not None and result["reason"].endswith("resigned"))
    else:
        record = _stratego_record(old, result)
        imported = record.start.rules.max_moves is None
        edited = old["revision"] > 0

    played = not imported
    origin = Origin.PLAYED if played else Origin.EDITED if edited else Origin.IMPORTED
    first, second = ("" if it.name in UNNAMED and not played else it.name for it in seats)
    record.players = first, second
    if played:
        record.date = time.strftime("%Y.%m.%d", time.localtime(old["updated"]))
    touched = played or old["revision"] > 0
    session = Session(seats, old["ply"]) if touched and result is None else None
    stints = tuple(Stint(side, 0, seat) for side, seat in enumerate(seats) if played or seat.player)
    kept = (old[column] for column in ("seed", "updated", "id", "revision"))
    return SavedGame(record, origin, session, stints, *kept)


def _othello_record(old: sqlite3.Row, result: Any, details: Any) -> othello_formats.Record:
    start = othello_formats.Start.parse(old["start"])
    record = othello_formats.Record(start, Line(tuple(map(othello.Move, old["moves"].split()))))
    record.event, record.date = details.get("event", ""), details.get("date", "")
    record.tags = details.get("tags", {})
    if result is None:
        return record
    winner, found = result["winner"], _OTHELLO_RESULT.match(result["reason"])
    if found is None:
        record.result = Result(winner, Reason.RESIGNED)
        return record
    margin = 0 if winner is None else (64 - 2 * int(found[3])) * (1 - 2 * winner)
    if found[1]:
        record.result = _recorded(margin, from_wthor="Theory" in record.tags)
    else:
        record.result = scored(margin, Reason.BOTH_STUCK)
    return record


def _recorded(margin: int, *, from_wthor: bool) -> Result:
    """Return a result that the board does not show. Version 1 gave one with no score 64 or 0."""
    if margin in (-64, 0, 64) and not from_wthor:
        return Result(int(margin < 0) if margin else None)
    return scored(margin, Reason.UNKNOWN)


def _stratego_record(old: sqlite3.Row, result: Any) -> GameRecord[Any, Any]:
    start = json.loads(old["start"])
    setups = stratego.Setup(start["red"]), stratego.Setup(start["blue"])
    kind = game_spec("stratego").record
    record = kind.of(stratego.Game(*setups, stratego.Rules(**start["rules"])), result=None)
    record.line = Line(tuple(map(stratego.Move.parse, old["moves"].split())))
    if result:
        endings = (Result(result["winner"], reason) for reason in Reason)
        worded = (it for it in endings if it.cause(kind.SIDES) == result["reason"])
        record.result = next(worded, Result(result["winner"]))
    return record


def _move_collection(database: sqlite3.Connection, file: Path) -> None:
    """Import one of the explorer's files as a batch. A damaged one stays listed, to say so."""
    try:
        with reading_arrays(file, BadInput()) as arrays:
            name, words = json.loads(arrays["text"].tobytes())
            columns = [arrays[each] for each in ("starts", "squares", "scores", "details")]
            records = _collected(zip(*columns, strict=True), words, name.lower().endswith(".wtb"))
            added, batch, first = file.stat().st_mtime, batches.begin(database, file.stem, name), 0
            while some := list(islice(records, _AT_ONCE)):
                games = [rows.encode(SavedGame(record, updated=added)) for record in some]
                batches.absorb(database, batch, first, games)
                first += len(games)
    except (OutflankError, IndexError):
        batches.begin(database, f"{file.stem}?", f"{file.name} was damaged: import its games again")


def _collected(
    games: Iterable[tuple[Any, ...]], words: list[str], from_wthor: bool
) -> Iterator[othello_formats.Record]:
    for discs, squares, score, details in games:
        (own, other), (turn, black, white, event, date) = discs.tolist(), details.tolist()
        sides = (other, own) if turn else (own, other)
        start = othello_formats.Start(*sides, othello.Color(turn))
        record = othello_formats.Record.replayed(
            USUAL_START if start == USUAL_START else start,
            squares.tobytes().rstrip(_NO_MOVE),
            players=(words[black], words[white]),
            event=words[event],
            date=words[date],
        )
        if score != _NO_RESULT and (margin := int(-score if turn else score)) != record.score:
            record.result = _recorded(margin, from_wthor=from_wthor)
        yield record
