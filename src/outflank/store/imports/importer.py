"""Reading one file into the library."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import PurePath
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.files import Source
from outflank.core.game import spec_of
from outflank.core.record import GameRecord
from outflank.othello.formats import wthor
from outflank.othello.formats.wthor_names import Names
from outflank.store import rows
from outflank.store.imports import batches, name_files
from outflank.store.imports.duplicates import is_unknown
from outflank.store.rows import Row
from outflank.store.saved import UNNAMED, YOU, SavedGame
from outflank.store.store import Store

MAX_SETUPS = 500

_CHUNK_GAMES, _CHUNK_BYTES = 20_000, 16 << 20
"""How much one transaction takes, so that a live game's move never waits long for its turn."""
_REPORT_EVERY = 500
_CONFLICTS_NAMED = 5


@dataclass(slots=True)
class Imported:
    """What became of the games of one file."""

    file: str
    added: int = 0
    known: int = 0
    """Already in the library, from this file or another."""
    skipped: int = 0
    """Corrupt, or of a kind that outflank does not play."""
    conflicts: list[int] = field(default_factory=list)
    """The ids of the known games whose stored result was kept against the file's."""
    setups: int = 0
    """Stratego armies that stood by themselves, and are now among the saved setups."""
    batch: str | None = None
    game: str | None = None
    first: int | None = None
    """The id of its first game."""
    army: str | None = None
    """The kind of its first setup."""
    players: Counter[str] = field(default_factory=Counter, repr=False)
    """How many of its games each name played."""

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        names = "file", "added", "known", "skipped", "conflicts", "setups", "batch"
        return {name: getattr(self, name) for name in names}

    def regulars(self, most: int) -> list[str]:
        """List the names that played the most, one of which may be the user's."""
        names = (name for name, _ in self.players.most_common() if name not in (YOU, *UNNAMED))
        return list(filterfalse(is_unknown, names))[:most]


def import_source(
    store: Store, source: Source, warn: Callable[[str], None], progress: Callable[[float], None]
) -> Imported:
    """Add a file's games, telling `progress` the share that has been read."""
    imported = Imported(source.name.encode(errors="replace").decode())
    if kind := name_files.kind_of(source.name):
        names = Names.of(kind, source)
        if name_files.is_shared(source.name):
            with store.transaction(write=True) as database:
                name_files.remember(database, kind, names)
        else:
            warn(f"{imported.file}: these names are read with the .wtb file of the same name")
        return imported

    code = hashlib.file_digest(source.stream, "sha256").hexdigest()[:20]  # type: ignore[call-overload]
    source.stream.seek(0)
    with store.transaction() as database:
        source.encoding = source.encoding or batches.encoding_of(database, code)
    armies: list[Any] = []
    games = _games(store, source, imported, armies, warn)
    try:
        for chunk in _chunks(games, lambda: progress(source.stream.tell() / source.size)):
            with store.transaction(write=True) as database:
                batch = batches.begin(database, code, PurePath(imported.file).name, source.encoding)
                absorbed = batches.absorb(database, batch, imported.added + imported.known, chunk)
            imported.batch, imported.first = code, imported.first or absorbed.ids[0]
            imported.added += absorbed.added
            imported.known += len(chunk) - absorbed.added
            imported.conflicts += absorbed.conflicts
            imported.players.update(name for row in chunk for name in row[:2])
    except BadInput as error:
        if imported.added:
            raise BadInput(
                f"{error}; the {imported.added:,} games before that were added"
            ) from None
        raise
    if armies:
        store.add_unnamed_setups([(army.army, army.line) for army in armies])
        imported.setups, imported.army = len(armies), armies[0].army
    if imported.conflicts:
        warn(f"{imported.file}: {_conflicts(imported.conflicts)}")
    return imported


def _games(
    store: Store, source: Source, imported: Imported, armies: list[Any], warn: Callable[[str], None]
) -> Iterator[GameRecord[Any, Any]]:
    """Yield a file's games, and set its lone armies aside."""
    spec, name = spec_of(source), None
    imported.game = spec.name
    if spec.formats.recognise(source.head) is wthor.FORMAT:
        with store.transaction(write=True) as database:
            if source.path:
                name_files.remember_beside(database, source.path)
            name = name_files.namer(database, source)

    def count_skipped() -> None:
        imported.skipped += 1

    for record in spec.formats.records(source, skip_bad=True, warn=warn, on_skip=count_skipped):
        if name:
            name(record)
        if (army := getattr(record, "army", None)) is None:
            yield record
        elif len(armies) < MAX_SETUPS:
            armies.append(army)
        else:
            raise BadInput(f"{source.name}: a file may add at most {MAX_SETUPS} setups")


def _chunks(
    records: Iterable[GameRecord[Any, Any]], report: Callable[[], None]
) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size, now = 0, time.time()
    for record in records:
        chunk.append(row := rows.encode(SavedGame(record, updated=now)))
        size += len(row.moves) + len(row.notes or "") + len(row.tags or "")
        if len(chunk) % _REPORT_EVERY == 0:
            report()
        if len(chunk) == _CHUNK_GAMES or size > _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _conflicts(ids: list[int]) -> str:
    named = ", ".join(map(str, ids[:_CONFLICTS_NAMED]))
    more = f" and {len(ids) - _CONFLICTS_NAMED:,} more" if len(ids) > _CONFLICTS_NAMED else ""
    games = f"game {named}" if len(ids) == 1 else f"games {named}{more}"
    return f"its result conflicts with the library's for {games}; the library's is kept"
