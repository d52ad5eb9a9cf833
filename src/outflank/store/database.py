"""The SQLite file: its place, and transactions that reach the disk or fail with a clear error."""

import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from outflank.core.errors import BadInput
from outflank.core.files import replacing
from outflank.store.errors import DAMAGED, ELSEWHERE, StoreError
from outflank.store.schema import APPLICATION_ID, prepare

BUSY_SECONDS = 10
LULL_SECONDS = 1.0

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
        self._log: _Log | None = None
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
        return _connect(Path(self._copy.name, self.path.name) if self._copy else self.path)

    @contextmanager
    def write_ahead(self) -> Iterator[None]:
        """Commit to a log while the block runs, and leave the store one file again."""
        self._drop_log()  # that of a server which was killed
        log = self._log = _Log(self.path)
        try:
            yield
        finally:
            self._log = None
            log.close()
            self._drop_log()

    def _drop_log(self) -> None:
        """Go back to the rollback journal, unless another server is using the log."""
        with suppress(sqlite3.Error, OSError, StoreError), closing(_connect(self.path)) as store:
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


class _Log:
    """SQLite's write-ahead log, which lasts only while a connection stays open.

    In each lull it is emptied into the store, so that a copy of that one file is complete.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._file = 0
        self._spare: list[tuple[sqlite3.Connection, int]] = []
        """Idle connections for reading, each with the file that it has open."""
        self._written: float | None = None
        """When the log last grew, or None while it is empty."""
        self._closed = threading.Event()
        # A timer set by each write would make a busy machine's move wait for a thread to start.
        threading.Thread(target=self._empty_in_lulls, daemon=True).start()

    @contextmanager
    def writer(self) -> Iterator[sqlite3.Connection]:
        """Lend the connection to one thread at a time."""
        with self._lock:
            connection = self._open()
            with suppress(sqlite3.OperationalError):  # busy or read-only: the journal will do
                connection.execute("PRAGMA journal_mode = WAL")
            yield connection
            self._written = time.monotonic()

    @contextmanager
    def reader(self) -> Iterator[sqlite3.Connection]:
        """Lend a connection that has read the schema already, if one is idle."""
        try:
            connection, file = self._spare.pop()
        except IndexError:
            connection, file = _connect(self._path), self._inode()
        if file != self._inode():
            connection.close()
            connection, file = _connect(self._path), self._inode()
        try:
            yield connection
        except BaseException:
            connection.close()
            raise
        self._spare.append((connection, file))

    def close(self) -> None:
        """Let go of the file."""
        self._closed.set()
        while self._spare:
            self._spare.pop()[0].close()
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _open(self) -> sqlite3.Connection:
        """Return the connection, or a new one if the file has been moved from under it."""
        if self._connection and self._inode() != self._file:
            self._connection.close()
            self._connection = None
        if self._connection is None:
            with closing(_connect(self._path)) as first_look:
                prepare(first_look, self._path)  # a file that is not ours must get no log
            self._connection, self._file = _connect(self._path), self._inode()
        return self._connection

    def _inode(self) -> int:
        return self._path.stat().st_ino if self._path.exists() else 0

    def _empty_in_lulls(self) -> None:
        while not self._closed.wait(LULL_SECONDS / 2):
            with self._lock, suppress(sqlite3.Error):  # on a full disk the log keeps the moves
                lull = self._written and time.monotonic() - self._written > LULL_SECONDS / 2
                if lull and self._connection:
                    self._written = None
                    self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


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


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # EXTRA also syncs the journal's removal, which is the moment of commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")  # macOS's plain sync stops at the drive
    except sqlite3.Error:
        connection.close()
        raise
    return connection
