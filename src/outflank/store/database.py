"""The SQLite file: its place, and transactions that reach the disk or fail with a clear error."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from outflank.core.errors import BadInput
from outflank.core.files import replacing
from outflank.store.connections import Log, connect
from outflank.store.errors import DAMAGED, ELSEWHERE, StoreError
from outflank.store.schema import APPLICATION_ID, prepare

CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_CANTOPEN: f"cannot be opened or written; check its folder, or {ELSEWHERE}",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written; the disk may be full",
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: f"is read-only; make it writable, or {ELSEWHERE}",
}
_UNWRITABLE = sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN


def default_path() -> Path:
    """Return the user's store, which lies under `OUTFLANK_HOME` where that is set."""
    home = os.environ.get("OUTFLANK_HOME") or platformdirs.user_data_path("outflank", False)
    return Path(home).expanduser() / "games.sqlite"


class Database:
    """Each transaction has its own connection, and a rollback journal.

    That keeps the store one file, readable on a read-only disk, but a commit takes five syncs.
    Inside `write_ahead` it takes one, and connections are kept.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._log: Log | None = None
        self._copy: tempfile.TemporaryDirectory[str] | None = None
        """Holds a stand-in for a read-only store that cannot be read as it is."""
        with self._explaining():
            try:
                self._look()
            except sqlite3.Error as error:
                if _code(error) not in _UNWRITABLE or not path.is_file():
                    raise
                self._copy = _copied(path)
                self._look()

    def _look(self) -> None:
        with closing(self._reader()) as connection:
            prepare(connection, self.path)
            connection.execute("SELECT max(id) FROM games").fetchone()

    def _reader(self) -> sqlite3.Connection:
        return connect(Path(self._copy.name, self.path.name) if self._copy else self.path)

    @contextmanager
    def write_ahead(self) -> Iterator[None]:
        """Commit to a log while the block runs, and leave the store one file again."""
        self._drop_log()  # that of a server which was killed
        log = self._log = Log(self.path)
        try:
            yield
        finally:
            self._log = None
            log.close()
            self._drop_log()

    def _drop_log(self) -> None:
        """Go back to the rollback journal, unless another server is using the log."""
        with suppress(sqlite3.Error, OSError, StoreError), closing(connect(self.path)) as store:
            prepare(store, self.path)
            store.execute("PRAGMA busy_timeout = 0")
            store.execute("PRAGMA journal_mode = DELETE")

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Run a block against the store, made if new; on leaving, the change is on the disk."""
        if write and self._copy:
            raise StoreError(f"the store {self.path} {CAUSES[sqlite3.SQLITE_READONLY]}")
        with self._explaining(), self._lent(write) as connection, connection:
            prepare(connection, self.path)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def _lent(self, write: bool) -> AbstractContextManager[sqlite3.Connection]:
        if (log := self._log) is None or self._copy:
            return closing(self._reader())
        return log.writer() if write else log.reader()

    def backup(self, target: Path) -> None:
        """Write a copy that needs no log, in place of nothing or of an earlier copy."""
        if target.exists() and not _is_store(target):
            raise BadInput(f"cannot write {target}: it is there already, and is not a backup")
        with replacing(target) as draft, closing(self._reader()) as store:
            try:
                store.execute("VACUUM INTO ?", (draft.name,))
            except sqlite3.Error as error:
                raise StoreError(f"cannot copy the store to {target}: {error}") from error

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = CAUSES.get(_code(error), f"cannot be used: {error}")
            raise StoreError(f"the store {self.path} {cause}") from error
        except OSError as error:
            folder = self.path.parent
            raise StoreError(f"cannot make {folder}: {error.strerror}; {ELSEWHERE}") from error


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the primary code


def _copied(path: Path) -> "tempfile.TemporaryDirectory[str]":
    """Copy a store and its log to where SQLite can take that in, or upgrade the store."""
    folder = tempfile.TemporaryDirectory()
    for file in (path.with_name(path.name + suffix) for suffix in ("", "-wal", "-journal")):
        if file.exists():
            shutil.copyfile(file, Path(folder.name, file.name))
    return folder


def _is_store(path: Path) -> bool:
    """Tell one of our files, or an empty one, by its header."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return not header or int.from_bytes(header[68:]) == APPLICATION_ID
