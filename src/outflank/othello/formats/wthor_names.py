"""WTHOR's name files, which lie beside the games: `.JOU` for players, `.TRN` for tournaments."""

import struct
import unicodedata
from datetime import date
from pathlib import Path
from typing import BinaryIO

import numpy as np

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Source, Warn, replacing

HEADER = struct.Struct("<4BIHH4B")
"""Opens games and names alike: a date, games, names, year, board size, kind, depth and a zero."""

PLAYERS, TOURNAMENTS = (".JOU", 20), (".TRN", 26)
_MOST_NAMES = 2**16 - 1
_UNKNOWN = "???"
_NUMBERS = np.dtype([("tournament", "<u2"), ("players", "<u2", 2), ("rest", "V62")])


def header(*, games: int = 0, names: int = 0, year: int = 0, depth: int = 0) -> bytes:
    """Return the header of a file written today."""
    today = date.today()
    written = *divmod(today.year, 100), today.month, today.day
    return HEADER.pack(*written, games, names, year, 0 if names else 8, 0, depth, 0)


def numbers_used(games: Source) -> tuple[set[int], set[int]]:
    """Return the players and the tournaments that a games file refers to, and leave it unread."""
    players, tournaments = set[int](), set[int]()
    games.stream.seek(HEADER.size)
    for block in games.blocks(2**14 * _NUMBERS.itemsize):
        numbers = np.frombuffer(block, _NUMBERS, len(block) // _NUMBERS.itemsize)
        players.update(numbers["players"].ravel().tolist())
        tournaments.update(numbers["tournament"].tolist())
    games.stream.seek(0)
    return players, tournaments


class Names:
    """The players or the tournaments of one games file. Names are only ever added at the end."""

    def __init__(self, kind: tuple[str, int], path: Path | None) -> None:
        self._width, self.path = kind[1], path
        self._names: list[str] = []
        if path and path.exists():
            with path.open("rb") as stream:
                self._names = self._load(stream, str(path))
        self._indexes = {name: at for at, name in reversed(list(enumerate(self._names)))}
        self._lost = False

    @classmethod
    def of(cls, kind: tuple[str, int], source: Source) -> "Names":
        """Read a name file by itself."""
        names = cls(kind, None)
        names._names = names._load(source.stream, source.name)
        return names

    @classmethod
    def to_read(cls, kind: tuple[str, int], games: Path | None) -> "Names":
        """Find the names for `games`: in a file named as it is, or else the folder's own."""
        stems = (games.stem, "WTHOR", "WTH") if games else ()
        found = (_beside(games, stem + kind[0]) for stem in stems if games)
        return cls(kind, next(filter(None, found), None))

    @classmethod
    def to_write(cls, kind: tuple[str, int], games: Path | None) -> "Names":
        """Choose where the names for `games` go, so that no other games file changes meaning."""
        if games is None:
            return cls(kind, None)
        own, shared = games.stem + kind[0], "WTHOR" + kind[0]
        others = any(f.suffix.lower() == ".wtb" for f in games.parent.iterdir() if f != games)
        name = own if others or _beside(games, own) else shared
        return cls(kind, _beside(games, name) or games.with_name(name))

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, index: int) -> str:
        """Return a name, or `#index` where no file gives one."""
        if index < len(self._names):
            return "" if self._names[index] == _UNKNOWN else self._names[index]
        return f"#{index}" if index else ""

    def index(self, name: str, warn: Warn) -> int:
        """Return the index of a name, adding it if it is new, cut to what WTHOR can hold."""
        if self.path is None:  # a number with no list would be read as someone in another list
            self._lost |= bool(name)
            return 0
        if name not in self._indexes:
            if not self._names:
                self._add(_UNKNOWN)
            whole = unicodedata.normalize("NFC", name or _UNKNOWN)
            kept = whole.replace("\0", "?").encode("latin-1", "replace").decode("latin-1")
            kept = kept[: self._width - 1]
            if kept != whole:
                warn(f"WTHOR cannot hold the name {excerpt(name, 80)}: it becomes {kept!r}")
            # Two names that were cut to the same letters stay two people.
            known = kept == whole and kept in self._indexes
            self._indexes[name] = self._indexes[kept] if known else self._add(kept)
        return self._indexes[name]

    def save(self, warn: Warn) -> None:
        """Write the name file, if the games go to a file."""
        if self.path is None:
            if self._lost:
                warn("names are lost: WTHOR keeps them in files beside the games, so write a file")
            return
        with replacing(self.path) as stream:
            stream.write(header(names=len(self._names)))
            stream.writelines(
                name.encode("latin-1").ljust(self._width, b"\0") for name in self._names
            )

    def _add(self, name: str) -> int:
        if len(self._names) == _MOST_NAMES:
            raise BadInput(f"a WTHOR name file holds at most {_MOST_NAMES:,} names")
        self._names.append(name)
        self._indexes.setdefault(name, len(self._names) - 1)
        return len(self._names) - 1

    def _load(self, stream: BinaryIO, file: str) -> list[str]:
        head, body = stream.read(HEADER.size), stream.read(self._width * (_MOST_NAMES + 1))
        if len(head) < HEADER.size or len(body) != self._width * HEADER.unpack(head)[5]:
            raise BadInput(f"the name file {file} is damaged: its length does not fit its header")
        fields = (body[at : at + self._width] for at in range(0, len(body), self._width))
        return [field.partition(b"\0")[0].decode("latin-1") for field in fields]


def _beside(games: Path, name: str) -> Path | None:
    """Find a file in the folder of `games`, with its stem and suffix each in either case."""
    stem, _, suffix = name.rpartition(".")
    spellings = (f"{a}.{b}" for a in (stem, stem.lower()) for b in (suffix, suffix.lower()))
    return next((path for path in map(games.with_name, spellings) if path.is_file()), None)
