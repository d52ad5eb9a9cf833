"""A saved game as a row of the `games` table, and the statements that read and write rows."""

import json
import sqlite3
import time
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields, replace
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from outflank.core.filter import folded
from outflank.core.game import game_spec
from outflank.core.record import NO_NOTE, GameRecord, Line, Note, Reason, Result
from outflank.store.saved import Clock, Origin, SavedGame, Seat, Session, Stint, TimeControl

SEGMENT_BITS = 12
DRAW = 2

_Kind = type[GameRecord[Any, Any]]


class Row(NamedTuple):
    """The columns of a game. In the table, its three names are ids in `names`."""

    first: str
    second: str
    event: str
    id: int
    game: str
    year: int | None
    winner: int | None
    """A side, `DRAW`, or None if it has no result."""
    origin: int
    people: int
    """A bit for each side that a person, other than a guest, has played here."""
    bots: bool
    updated: float
    revision: int
    identity: int | None
    """A hash of the start and the main line. None while they are secret, so that no import can
    test a guess at them. A study's is salted, so that it is no import's twin."""
    reason: str | None
    first_score: int | None
    second_score: int | None
    date: str
    length: int
    given: int
    seed: int
    session: str | None
    stints: str | None
    start: str
    moves: bytes
    tags: str | None
    notes: str | None


_NAMED, _OTHERS = Row._fields[:3], Row._fields[3:]
NAMES = ", ".join(f"(SELECT name FROM names WHERE id = {column})" for column in _NAMED)
"""Selects the first player's name, the second's, and the event's."""
_SELECT = f"SELECT {NAMES}, {', '.join(_OTHERS)} FROM games"
_REPLACE = (
    f"REPLACE INTO games ({', '.join(Row._fields)}) VALUES (?{', ?' * (len(Row._fields) - 1)})"
)
AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests against any number of values, given as one JSON list."""


def select(database: sqlite3.Connection, condition: str, *values: object) -> list[Row]:
    """Return the rows that meet a condition."""
    return list(map(Row._make, database.execute(f"{_SELECT} WHERE {condition}", values)))


def next_id(database: sqlite3.Connection) -> int:
    """Return the id for a new game. That of a deleted one is never given again."""
    last = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchone()
    return last[0] + 1 if last else 1


def add(database: sqlite3.Connection, new: SavedGame) -> SavedGame:
    """Add one game, and return it with its id."""
    added = replace(new, id=next_id(database), revision=0, updated=time.time())
    write(database, [encode(added)])
    return added


def write(database: sqlite3.Connection, rows: Sequence[Row]) -> None:
    """Add or replace games, by their ids."""
    ids = {name: name_id(database, name) for name in {name for row in rows for name in row[:3]}}
    database.executemany(_REPLACE, ((ids[it[0]], ids[it[1]], ids[it[2]], *it[3:]) for it in rows))
    touch(database, (row.id for row in rows))
    outdated = (
        "(identity, given) IS NOT (SELECT identity, given FROM games WHERE id = reviews.game)"
    )
    listed = (json.dumps([row.id for row in rows]),)
    database.execute(f"DELETE FROM reviews WHERE game {AMONG} AND {outdated}", listed)


def delete(database: sqlite3.Connection, ids: Sequence[int]) -> None:
    """Forget games."""
    listed = (json.dumps(ids),)
    for table in ("claims", "reviews", "links", "guesses"):
        database.execute(f"DELETE FROM {table} WHERE game {AMONG}", listed)
    database.execute(f"DELETE FROM games WHERE id {AMONG}", listed)
    touch(database, ids)


def touch(database: sqlite3.Connection, ids: Iterable[int]) -> None:
    """Tell the indexes that games have changed."""
    segments = {(game_id >> SEGMENT_BITS,) for game_id in ids}
    database.executemany("REPLACE INTO segments VALUES (?, random())", segments)


def name_id(database: sqlite3.Connection, name: str) -> int:
    """Return the id of a player's or an event's name, which is added if it is new."""
    if found := database.execute("SELECT id FROM names WHERE name = ?", (name,)).fetchone():
        return found[0]
    insert = "INSERT INTO names (name, folded) VALUES (?, ?)"
    return database.execute(insert, (name, folded(name))).lastrowid or 0


def encode(saved: SavedGame) -> Row:
    """Return a game's row."""
    record, session = saved.record, saved.session
    result, line = record.result, record.line
    seats = [(stint.side, stint.seat) for stint in saved.stints]
    if session and saved.origin is Origin.PLAYED:
        seats += enumerate(session.seats)
    programs = record.tags and any(record.tags.get(f"{it}Type") == "program" for it in record.SIDES)
    score = (result and result.score) or (None, None)
    salt = b"study" if saved.origin is Origin.STUDY else b""
    digest = blake2b(record.identity(), digest_size=8, salt=salt).digest()
    return Row(
        *record.players,
        record.event,
        saved.id,
        record.GAME,
        record.year,
        None if result is None else DRAW if result.winner is None else int(result.winner),
        int(saved.origin),
        sum({1 << side for side, seat in seats if seat.is_mine}),
        bool(programs) or any(seat.player for _, seat in seats),
        saved.updated,
        saved.revision,
        int.from_bytes(digest, signed=True) if saved.viewer is None else None,
        result.reason.value if result else None,
        score[0],
        score[1],
        record.date,
        record.length,
        record.given,
        saved.seed,
        session_text(session) if session else None,
        json.dumps([(it.side, it.ply, _seat(it.seat)) for it in saved.stints])
        if saved.stints
        else None,
        record.start_text(),
        record.pack(line.moves),
        _tags(tuple(record.tags.items())) if record.tags else None,
        json.dumps(_notes(type(record), line)) if line.notes or line.comment else None,
    )


def decode(row: Row) -> SavedGame:
    """Undo `encode`."""
    kind = game_spec(row.game).record
    record = kind(
        kind.read_start(row.start),
        _line(kind, row.moves, json.loads(row.notes) if row.notes else {}),
        result_of(row.winner, row.reason, row.first_score, row.second_score),
        (row.first, row.second),
        row.event,
        row.date,
        json.loads(row.tags) if row.tags else {},
        row.given,
    )
    session = _session(*json.loads(row.session)) if row.session else None
    listed = json.loads(row.stints) if row.stints else ()
    stints = tuple(Stint(side, ply, Seat(*seat)) for side, ply, seat in listed)
    origin = Origin(row.origin)
    return SavedGame(record, origin, session, stints, row.seed, row.updated, row.id, row.revision)


@cache
def result_of(winner: int | None, reason: str | None, first: Any, second: Any) -> Result | None:
    """Return the result that its four columns hold."""
    if winner is None:
        return None
    score = None if first is None else (first, second)
    return Result(None if winner == DRAW else winner, Reason(reason or ""), score)


def session_text(session: Session) -> str:
    """Return the `session` column."""
    clock = session.clock and astuple(session.clock)
    return json.dumps([list(map(_seat, session.seats)), session.ply, session.paused, clock])


def _session(seats: list[Any], ply: int, paused: bool, clock: Any = None) -> Session:
    if clock:
        control, (first, second), starts = clock
        clock = Clock(TimeControl(*control), (first, second), starts)
    return Session(tuple(Seat(*seat) for seat in seats), ply, paused, clock)


def _seat(seat: Seat) -> tuple[object, ...]:
    return seat.name, seat.player, seat.time, seat.invitation


@lru_cache(1024)
def _tags(tags: tuple[tuple[str, str], ...]) -> str:
    """Write JSON, once for all the games of an import that have the same tags."""
    return json.dumps(dict(tags))


def _notes(kind: _Kind, line: Line[Any]) -> dict[str, Any]:
    """Return all that a line holds beside its moves, as JSON."""

    def filled(note: Note[Any]) -> dict[str, Any]:
        values = {it.name: getattr(note, it.name) for it in fields(note)}
        values["variations"] = tuple(
            (kind.pack(it.moves).hex(), _notes(kind, it)) for it in note.variations
        )
        return {name: value for name, value in values.items() if value != getattr(NO_NOTE, name)}

    return {"comment": line.comment, "notes": {at: filled(it) for at, it in line.notes.items()}}


def _line(kind: _Kind, moves: bytes, rest: dict[str, Any]) -> Line[Any]:
    """Undo `_notes`."""

    def note(values: dict[str, Any]) -> Note[Any]:
        variations = values.pop("variations", ())
        lines = tuple(_line(kind, bytes.fromhex(packed), more) for packed, more in variations)
        return Note(glyphs=tuple(values.pop("glyphs", ())), variations=lines, **values)

    notes = {int(at): note(values) for at, values in rest.get("notes", {}).items()}
    return Line(kind.unpack(moves), notes, rest.get("comment", ""))
