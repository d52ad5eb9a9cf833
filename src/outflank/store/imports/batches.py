"""Imports. Each is a batch, which claims its games so that it can be taken out again."""

import json
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from outflank.core.errors import BadInput, excerpt
from outflank.store import rows
from outflank.store.errors import NotFound
from outflank.store.imports.duplicates import Candidates, agree, merged, rivals
from outflank.store.rows import AMONG, Row
from outflank.store.saved import Origin

MAX_GAMES = 5_000_000


@dataclass(frozen=True, slots=True)
class Batch:
    """One imported file."""

    id: str
    """Made from the file's content, so that importing it again makes no second batch."""
    name: str
    games: int
    added: float
    """Seconds since 1970."""


@dataclass(slots=True)
class Absorbed:
    """What became of some games that were imported."""

    ids: list[int] = field(default_factory=list)
    """Of each in turn."""
    added: int = 0
    conflicts: list[int] = field(default_factory=list)
    """The ids of those whose stored result was kept against another."""


def begin(database: sqlite3.Connection, code: str, name: str, encoding: str | None = None) -> int:
    """Return a batch's number. It is made if it is new, or afresh if it was read as other text."""
    if encoding != encoding_of(database, code):
        with suppress(NotFound):
            remove(database, code)
    insert = "INSERT OR IGNORE INTO batches (code, name, encoding, added) VALUES (?, ?, ?, ?)"
    database.execute(insert, (code, name, encoding, time.time()))
    return _number(database, code)


def encoding_of(database: sqlite3.Connection, code: str) -> str | None:
    """Return the encoding that was named for a batch, if there is such a batch and one was."""
    found = database.execute("SELECT encoding FROM batches WHERE code = ?", (code,)).fetchone()
    return found[0] if found else None


def absorb(database: sqlite3.Connection, batch: int, first: int, new: Sequence[Row]) -> Absorbed:
    """Add a batch's entries, from number `first` on. A known game only gains what is new of it."""
    earlier = _became(database, batch, first, new)
    stored = rows.select(database, f"identity {AMONG}", json.dumps([it.identity for it in new]))
    shared = _shared_identities([*stored, *new])
    doubtful = rivals([row for row in new if row.identity in shared])
    candidates = defaultdict[int | None, Candidates](Candidates)
    for row in stored:
        candidates[row.identity].add(row)

    absorbed, changed, first_id = Absorbed(), dict[int, Row](), rows.next_id(database)
    for entry, row in enumerate(new, first):
        known = earlier.get(entry)
        if known is None and row.identity in shared:
            known = candidates[row.identity].same_as(row, exactly=row in doubtful)
        if known is None:
            kept = row._replace(id=first_id + absorbed.added)
            absorbed.added += 1
        else:
            known = changed.get(known.id, known)
            kept = _enriched(known, row, absorbed) if known.identity == row.identity else known
        if kept is not known:
            changed[kept.id] = kept
            if row.identity in shared:
                candidates[row.identity].add(kept)
        absorbed.ids.append(kept.id)

    if first_id + absorbed.added > MAX_GAMES and _count(database) + absorbed.added > MAX_GAMES:
        raise BadInput(f"the library holds at most {MAX_GAMES:,} games")
    rows.write(database, list(changed.values()))
    claim(database, batch, zip(count(first), absorbed.ids, (row.identity for row in new)))
    return absorbed


def claim(
    database: sqlite3.Connection, batch: int, entries: Iterable[tuple[int, int, int | None]]
) -> None:
    """Keep the game that each entry of a batch became, with the entry's identity."""
    database.executemany(f"REPLACE INTO claims VALUES ({batch:d}, ?, ?, ?)", entries)


def merge_duplicates(database: sqlite3.Connection, ids: Sequence[int]) -> None:
    """Merge each of some games, whose players have become known, into another that it now is."""
    twinned = f"""identity IN (SELECT identity FROM games AS own WHERE id {AMONG}
        AND EXISTS (SELECT 1 FROM games WHERE identity = own.identity AND id != own.id))"""
    candidates = defaultdict[int | None, Candidates](Candidates)
    # Any that was edited comes first, and so is the one that stays.
    for row in rows.select(database, f"{twinned} ORDER BY origin DESC, id", json.dumps(ids)):
        known = candidates[row.identity].same_as(row, exactly=True)
        if known and row.origin == Origin.IMPORTED:
            database.execute("UPDATE claims SET game = ? WHERE game = ?", (known.id, row.id))
            rows.delete(database, [row.id])
            row = _enriched(known, row, Absorbed())
            rows.write(database, [row])
        candidates[row.identity].add(row)


def listed(database: sqlite3.Connection) -> list[Batch]:
    """List the batches, the newest first."""
    query = """SELECT code, name, (SELECT count(DISTINCT game) FROM claims WHERE batch = id), added
        FROM batches ORDER BY id DESC"""
    return [Batch(*row) for row in database.execute(query)]


def remove(database: sqlite3.Connection, code: str) -> int:
    """Forget a batch, and those of its games that nothing else claims. Return how many."""
    number = _number(database, code)
    query = f"""SELECT DISTINCT id FROM claims AS own JOIN games ON id = own.game
        WHERE batch = :batch AND origin = {Origin.IMPORTED:d}
        AND NOT EXISTS (SELECT 1 FROM claims WHERE game = own.game AND batch != :batch)"""
    unclaimed = [found for (found,) in database.execute(query, {"batch": number})]
    rows.delete(database, unclaimed)
    database.execute("DELETE FROM claims WHERE batch = ?", (number,))
    database.execute("DELETE FROM batches WHERE id = ?", (number,))
    return len(unclaimed)


def _became(
    database: sqlite3.Connection, batch: int, first: int, new: Sequence[Row]
) -> dict[int, Row]:
    """Return the games that entries became in an earlier import, however they were edited since."""
    query = "SELECT entry, game, identity FROM claims WHERE batch = ? AND entry >= ? AND entry < ?"
    claims = database.execute(query, (batch, first, first + len(new))).fetchall()
    games = {
        it.id: it
        for it in rows.select(database, f"id {AMONG}", json.dumps([it[1] for it in claims]))
    }
    return {
        entry: games[game]
        for entry, game, identity in claims
        if identity == new[entry - first].identity
        and not _was_mistaken(games[game], new[entry - first])
    }


def _was_mistaken(game: Row, entry: Row) -> bool:
    """Tell an entry that was taken for a game while it had numbers, and now has other names."""
    return game.origin == Origin.IMPORTED and not agree(game, entry)


def _number(database: sqlite3.Connection, code: str) -> int:
    if found := database.execute("SELECT id FROM batches WHERE code = ?", (code,)).fetchone():
        return found[0]
    raise NotFound(f"there is no import {excerpt(code)}")


def _count(database: sqlite3.Connection) -> int:
    return database.execute("SELECT count(*) FROM games").fetchone()[0]


def _shared_identities(games: Sequence[Row]) -> set[int | None]:
    """Return the identities that occur twice. Most games need no closer look than this."""
    counts = Counter(game.identity for game in games)
    return {identity for identity, times in counts.items() if times > 1}


def _enriched(known: Row, new: Row, absorbed: Absorbed) -> Row:
    """Return a stored game with what `new` adds to it, or `known` itself if that is nothing."""
    if known._replace(id=0, updated=new.updated, revision=0) == new:
        return known
    saved, other = rows.decode(known), rows.decode(new).record
    if saved.record.result and other.result and saved.record.result.contradicts(other.result):
        absorbed.conflicts.append(known.id)
    record = merged(saved.record, other)
    if record == saved.record:
        return known
    session = None if record.result else saved.session
    return rows.encode(replace(saved, record=record, session=session, revision=saved.revision + 1))
