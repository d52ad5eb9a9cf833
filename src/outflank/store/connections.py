"""Connections to the store's file, and the write-ahead log that a server keeps open."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from outflank.store.schema import prepare

BUSY_SECONDS = 10
LULL_SECONDS = 1.0


def connect(path: Path) -> sqlite3.Connection:
    """Open the store, so that a commit is on the disk when it returns."""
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


class Log:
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
            connection, file = connect(self._path), self._inode()
        if file != self._inode():
            connection.close()
            connection, file = connect(self._path), self._inode()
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
            with closing(connect(self._path)) as first_look:
                prepare(first_look, self._path)  # a file that is not ours must get no log
            self._connection, self._file = connect(self._path), self._inode()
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
