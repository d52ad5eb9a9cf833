"""The library of games, as the commands, the page and users' programs see it."""

import json
import os
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, excerpt
from outflank.core.files import FileWarning, Source, Warn
from outflank.core.filter import EVERY_GAME, MAX_TEXT, Filter, folded
from outflank.core.game import GameSpec, game_spec, review
from outflank.core.record import GameRecord, Study
from outflank.core.review import Quality, Review
from outflank.core.search import Control
from outflank.store import queries, reviews, rows
from outflank.store.database import default_path
from outflank.store.errors import Conflict, StoreError
from outflank.store.imports import batches
from outflank.store.imports.batches import Batch
from outflank.store.progress import Progress
from outflank.store.saved import UNAIDED, Listing, Origin, SavedGame, Seat
from outflank.store.store import Store

if TYPE_CHECKING:
    from outflank.othello import Board
    from outflank.othello.explorer import Findings
    from outflank.store.imports.importer import Imported
    from outflank.store.index import ExplorerIndex

PEOPLES_GAMES = Filter(bots=False)

_AT_ONCE = 1000
"""Games read in one transaction, so that a slow reader keeps no writer waiting."""

_File = str | os.PathLike[str]


def _issue_warning(message: str) -> None:
    warnings.warn(message, FileWarning, stacklevel=2)


class Library:
    """Every game that was played or imported. With no `path` it is the one that the page uses.

    Nothing here returns a rank that is still hidden in a live game.
    """

    @checked
    def __init__(self, path: _File | None = None) -> None:
        self._store = Store(default_path() if path is None else Path(path))

    @classmethod
    def of(cls, store: Store) -> "Library":
        """Return the library in a store that is open already."""
        library = cls.__new__(cls)
        library._store = store
        return library

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def progress(self) -> Progress:
        """What `outflank.coach` keeps of my training."""
        return Progress(self._store)

    def in_use(self) -> AbstractContextManager[None]:
        """Make many changes quicker inside a `with` block, by keeping the file open."""
        return self._store.in_use()

    # In

    def import_file(
        self,
        file: _File | Source,
        *,
        encoding: str | None = None,
        warn: Warn = _issue_warning,
        progress: Callable[[float], None] = lambda share: None,
    ) -> "Imported":
        """Add the games of a file in any format. Corrupt ones are skipped, and told to `warn`."""
        from outflank.store.imports.importer import import_source

        if isinstance(file, Source):
            return import_source(self._store, file, warn, progress)
        with Source.open(file, encoding) as source:
            return import_source(self._store, source, warn, progress)

    def batches(self) -> list[Batch]:
        """List the imports, the newest first."""
        with self._store.transaction() as database:
            return batches.listed(database)

    @checked
    def remove_batch(self, batch: str) -> int:
        """Undo an import, less the games that another or my own edits claim. Return how many."""
        with self._store.transaction(write=True) as database:
            return batches.remove(database, batch)

    @property
    def my_names(self) -> list[str] | None:
        """The names under which I play elsewhere, or None if I have never said."""
        with self._store.transaction() as database:
            return queries.setting(database, queries.MY_NAMES)

    @my_names.setter
    def my_names(self, names: Iterable[str]) -> None:
        given = [names] if isinstance(names, str) else names
        kept = list(dict.fromkeys(filter(None, map(_name, given))))
        with self._store.transaction(write=True) as database:
            queries.save_setting(database, queries.MY_NAMES, kept)

    # Looking

    @checked
    def count(self, filter: Filter = EVERY_GAME) -> int:
        """Count games."""
        with self._store.transaction() as database:
            return queries.count(database, filter)

    @checked
    def games(
        self, filter: Filter = EVERY_GAME, *, limit: int | None = None, offset: int = 0
    ) -> Iterator[Listing]:
        """List games, the last one played or added first."""
        with self._store.transaction() as database:
            ids = queries.newest(database, filter, -1 if limit is None else limit, offset)
        for first in range(0, len(ids), _AT_ONCE):
            with self._store.transaction() as database, self._store.decoding():
                found = queries.listings(database, ids[first : first + _AT_ONCE])
            yield from found

    def listings(self, ids: Sequence[int]) -> list[Listing]:
        """Describe the games that have these ids."""
        with self._store.transaction() as database, self._store.decoding():
            return queries.listings(database, list(ids))

    @checked
    def record(self, game_id: int) -> GameRecord[Any, Any]:
        """Return one game, or raise `NotFound`."""
        return self._store.load(game_id).visible()

    @checked
    def records(self, filter: Filter = EVERY_GAME) -> Iterator[GameRecord[Any, Any]]:
        """Yield games, in the order in which they were added."""
        with self._store.transaction() as database:
            ids = queries.ids(database, filter)
        ids.sort()
        for first in range(0, len(ids), _AT_ONCE):
            yield from (it for _, it in self.with_ids(ids[first : first + _AT_ONCE].tolist()))

    def with_ids(self, ids: Sequence[int]) -> Iterator[tuple[int, GameRecord[Any, Any]]]:
        """Yield each of these ids that is a game's, with that game, the lowest first."""
        with self._store.transaction() as database:
            found = rows.select(database, f"id {rows.AMONG} ORDER BY id", json.dumps(list(ids)))
        for row in found:
            with self._store.decoding(row.id):
                record = rows.decode(row).visible()
            yield row.id, record

    @checked
    def my_plies(self, game_id: int) -> list[int]:
        """List a game's moves that I chose: from a person's seat here, or under one of my names."""
        saved, mine = self._store.load(game_id), set(map(folded, self.my_names or ()))
        record = saved.record

        def is_mine(ply: int) -> bool:
            seat = saved.seat_at(side := record.mover(ply), ply)
            return seat.is_mine if seat else folded(record.players[side]) in mine

        return list(filter(is_mine, range(record.given, len(record.moves))))

    @checked
    def seats(self, game_id: int, side: int) -> list[Seat]:
        """List who made a side's moves here, in order. Of an import, nobody did."""
        return [stint.seat for stint in self._store.load(game_id).stints if stint.side == side]

    def explore(self, board: "Board", filter: Filter = PEOPLES_GAMES) -> "Findings":
        """Find what was played from an Othello position. The examples are ids."""
        from outflank.othello.explorer import explore

        with self._store.transaction() as database, self._store.decoding():
            collections = self._index.collections(database, filter)
        return explore(board, collections)

    @cached_property
    def _index(self) -> "ExplorerIndex":
        from outflank.store.index import ExplorerIndex

        return ExplorerIndex()

    # Reviews

    @checked
    def review(
        self,
        game_id: int,
        quality: Quality = Quality.FULL,
        *,
        threads: int | None = None,
        control: Control | None = None,
        on_verdict: Callable[[Any], object] = lambda verdict: None,
    ) -> Review | None:
        """Return a game's kept review if it is good enough, or else make one and keep it.

        Return None if the control cancels that.
        """
        saved, kept = self._store.load(game_id), self.reviews([game_id]).get(game_id)
        if saved.invited:
            raise BadInput(UNAIDED)
        if kept and kept.quality >= quality:
            return kept
        record = saved.visible()
        if made := review(record, quality, threads=threads, control=control, on_verdict=on_verdict):
            # A store that is full or read-only costs only the time to make it again.
            with suppress(StoreError), self._store.transaction(write=True) as database:
                reviews.keep(database, saved, made)
        return made

    def reviews(self, ids: Sequence[int]) -> dict[int, Review]:
        """Return the reviews that are kept for any of these games, by id."""
        with self._store.transaction() as database, self._store.decoding():
            return reviews.kept(database, ids)

    # Changing

    @checked
    def edit(
        self,
        game_id: int,
        *,
        players: Sequence[str] | None = None,
        event: str | None = None,
        date: str | None = None,
        tags: Mapping[str, str] | None = None,
        revision: int | None = None,
    ) -> None:
        """Replace what is given of a game's names and tags, if it is still at `revision`."""
        saved = self._store.load(game_id)
        if revision not in (None, saved.revision):
            raise Conflict
        record = replace(saved.record)
        if players is not None:
            if isinstance(players, str) or len(players) != 2:
                raise BadInput(f"a game has two players, got {excerpt(players)}")
            record.players = _name(players[0]), _name(players[1])
        record.event = record.event if event is None else _name(event)
        record.date = record.date if date is None else _name(date)
        if tags is not None:
            record.tags = _checked_tags(tags, saved.record)
        if record != saved.record:
            origin = max(saved.origin, Origin.EDITED)
            self._store.save(replace(_renamed(saved, record.players), record=record, origin=origin))

    @checked
    def delete(self, game_id: int) -> None:
        """Forget a game, if there is one."""
        self._store.delete(game_id)

    # Studies

    @checked
    def add_study(self, record: GameRecord[Any, Any], name: str) -> int:
        """Keep a copy of a record as a study, and return its id."""
        record.position()  # refuses what is no legal game
        return self._store.add(SavedGame(replace(record, event=_name(name)), Origin.STUDY)).id

    @contextmanager
    def edit_study(self, study_id: int) -> Iterator[Study[Any]]:
        """Open a study, and save it as the block ends, or raise `Conflict` if another has."""
        saved = self._store.load(study_id)
        if saved.origin is not Origin.STUDY:
            raise BadInput(f"game {study_id} is not a study: add a study of it first")
        study = Study(saved.record)
        yield study
        study.name = _name(study.name)
        if (record := study.record()) != saved.record:
            self._store.save(replace(saved, record=record, updated=time.time()))

    # Out

    @checked
    def export(
        self,
        path: _File,
        format: str | None = None,
        filter: Filter = EVERY_GAME,
        *,
        warn: Warn = _issue_warning,
    ) -> int:
        """Write games to a file, or standard output for `-`, and return how many.

        Without `format` the suffix decides. A file holds one kind of game.
        """
        self._refuse_own_file(path)
        counts = {game: self.count(replace(filter, game=game)) for game in filter.games()}
        spec = _kind_to_export(counts, format, path)
        records = self.records(replace(filter, game=spec.name))
        written = spec.formats.write(records, path, format, skip_bad=True, warn=warn)
        for game, count in counts.items():
            if count and game != spec.name:
                warn(f"a file holds one kind of game, so {count:,} of {game.title()} are left out")
        return written

    @checked
    def backup(self, path: _File) -> None:
        """Copy the whole store to one file, which opens anywhere. Games may be going on."""
        self._refuse_own_file(path)
        self._store.backup(Path(path))

    def _refuse_own_file(self, path: _File) -> None:
        if Path(path).exists() and Path(path).samefile(self.path):
            raise BadInput(f"cannot write {path}: it is the library itself")


def _kind_to_export(counts: dict[str, int], format: str | None, path: _File) -> GameSpec[Any]:
    """Return the first game that has the format, and some games to write in it."""
    if not any(counts.values()):
        raise BadInput("no game in the library matches, so there is nothing to export")
    specs = [game_spec(game) for game, count in counts.items() if count]
    able = (
        spec
        for spec in specs
        if (format.lower() in spec.formats.formats if format else spec.formats.by_suffix(str(path)))
    )
    return next(able, specs[0])  # which will say what its formats are


def _name(text: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise BadInput(f"a name has at most {MAX_TEXT} characters, got {excerpt(text)}")
    return text.strip().encode(errors="replace").decode()


def _checked_tags(tags: Mapping[str, str], record: GameRecord[Any, Any]) -> dict[str, str]:
    """Refuse a new tag that a file would take for one of the record's own fields."""
    own = {name.lower() for name in (*record.SIDES, "Event", "Date", "Result", "FEN", "SetUp")}
    for name in tags.keys() - record.tags.keys():
        if not _name(name) or name.strip().lower() in own:
            raise BadInput(f"a tag cannot be called {excerpt(name)}")
    return {name.strip(): str(value) for name, value in tags.items()}


def _renamed(saved: SavedGame, players: tuple[str, str]) -> SavedGame:
    """Give new names to the seats that bore the old ones."""

    def seat(side: int, old: Seat) -> Seat:
        bore_it = old.name == saved.record.players[side] or not saved.record.players[side]
        return replace(old, name=players[side]) if bore_it and players[side] else old

    stints = tuple(replace(it, seat=seat(it.side, it.seat)) for it in saved.stints)
    seats = tuple(map(seat, (0, 1), saved.seats))
    return replace(
        saved, stints=stints, session=saved.session and replace(saved.session, seats=seats)
    )
