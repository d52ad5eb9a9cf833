"""Imports. Each is a batch, which claims its games so that it can be taken out again."""

import json
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from outflank.core.errors import BadInput, excerpt
from outflank.store import rows
from outflank.store.duplicates import Candidates, merged
from outflank.store.errors import NotFound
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


def absorb(database: sqlite3.Connection, code: str, name: str, new: Sequence[Row]) -> Absorbed:
    """Add games to a batch. One that is already in the store only adds to what is known of it."""
    stored = rows.select(database, f"identity {AMONG}", json.dumps([it.identity for it in new]))
    shared = _shared_identities([*stored, *new])
    candidates = defaultdict[int | None, Candidates](Candidates)
    for row in stored:
        candidates[row.identity].add(row)

    absorbed, changed, first_id = Absorbed(), dict[int, Row](), rows.next_id(database)
    for row in new:
        known = candidates[row.identity].same_as(row) if row.identity in shared else None
        if known is None:
            kept = row._replace(id=first_id + absorbed.added)
            absorbed.added += 1
        else:
            kept = _enriched(known, row, absorbed)
        if kept is not known:
            changed[kept.id] = kept
            if row.identity in shared:
                candidates[row.identity].add(kept)
        absorbed.ids.append(kept.id)

    if first_id + absorbed.added > MAX_GAMES and _count(database) + absorbed.added > MAX_GAMES:
        raise BadInput(f"the library holds at most {MAX_GAMES:,} games")
    rows.write(database, list(changed.values()))
    claim(database, code, name, absorbed.ids)
    return absorbed


def claim(database: sqlite3.Connection, code: str, name: str, ids: Sequence[int]) -> None:
    """Count games as a batch's, which is made if it is new."""
    insert = "INSERT OR IGNORE INTO batches (code, name, added) VALUES (?, ?, ?)"
    database.execute(insert, (code, name, time.time()))
    claims = "INSERT OR IGNORE INTO claims SELECT ?, value FROM json_each(?)"
    database.execute(claims, (_number(database, code), json.dumps(ids)))


def listed(database: sqlite3.Connection) -> list[Batch]:
    """List the batches, the newest first."""
    query = """SELECT code, name, (SELECT count(*) FROM claims WHERE batch = id), added
        FROM batches ORDER BY id DESC"""
    return [Batch(*row) for row in database.execute(query)]


def remove(database: sqlite3.Connection, code: str) -> int:
    """Forget a batch, and those of its games that nothing else claims. Return how many."""
    number = _number(database, code)
    query = f"""SELECT id FROM claims AS own JOIN games ON id = own.game
        WHERE batch = :batch AND origin = {Origin.IMPORTED:d}
        AND NOT EXISTS (SELECT 1 FROM claims WHERE game = own.game AND batch != :batch)"""
    unclaimed = [found for (found,) in database.execute(query, {"batch": number})]
    rows.delete(database, unclaimed)
    database.execute("DELETE FROM claims WHERE batch = ?", (number,))
    database.execute("DELETE FROM batches WHERE id = ?", (number,))
    return len(unclaimed)


def _number(database: sqlite3.Connection, code: str) -> int:
    if found := database.execute("SELECT id FROM batches WHERE code = ?", (code,)).fetchone():
        return found[0]
    raise NotFound(f"there is no import {excerpt(code)}")


def _count(database: sqlite3.Connection) -> int:
    return database.execute("SELECT count(*) FROM games").fetchone()[0]


def _shared_identities(games: Sequence[Row]) -> set[int | None]:
    """Return the identities that occur twice. Most games need no closer look than this."""
    counts = Counter(game.identity for game in games)
    return {identity for identity, count in counts.items() if count > 1}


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
