"""What is known of one game. Each game's `formats.Record` adds how its start and moves are kept."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from outflank.core.record.result import Reason, Result
from outflank.core.record.tree import Line, Move

Start = TypeVar("Start")

_UNIX_TIME = re.compile(r"(?:[89]|1[0-8])[0-9]{8}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


class Player:
    """One of a record's `players` as an attribute, such as `black`."""

    def __init__(self, side: int) -> None:
        self._side = side

    def __get__(self, record: "GameRecord[Any, Any]", owner: type) -> str:
        return record.players[self._side]

    def __set__(self, record: "GameRecord[Any, Any]", name: str) -> None:
        first, second = record.players
        record.players = (first, name) if self._side else (name, second)


@dataclass(slots=True)
class GameRecord(ABC, Generic[Start, Move]):
    """A legal game, whole or not. A position is a game of no moves."""

    GAME: ClassVar[str]
    SIDES: ClassVar[tuple[str, str]]
    """Their titles, which are also the PGN tags of the players."""

    start: Start
    line: Line[Move] = field(default_factory=Line)
    """The main line, from which the rest of the tree hangs."""
    result: Result | None = None
    players: tuple[str, str] = ("", "")
    event: str = ""
    date: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    """Anything else, by its PGN name: `Site`, `Round`, `BlackElo` and so on."""
    given: int = 0
    """How many of `moves` were set before the players took over, as an XOT opening's eight are."""

    @classmethod
    @abstractmethod
    def of(cls, game: Any, **fields: Any) -> Self:
        """Record a game in play. Unless `fields` give a result, it is the game's outcome."""

    def settle(self, stated: Result | None) -> None:
        """Take the result that a file states, unless it only repeats what the last move shows.

        Files round and count in many ways, but only they know of a resignation or a fallen flag.
        """
        played = self.result
        vague = stated and stated.reason in (Reason.UNKNOWN, played and played.reason)
        if stated and not (played and vague and played.winner == stated.winner):
            self.result = stated

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line, with every pass."""
        return self.line.moves

    @property
    def length(self) -> int:
        """How many moves a move list numbers."""
        return len(self.moves)

    @property
    def year(self) -> int | None:
        """The year in `date`, however that is written."""
        if _UNIX_TIME.fullmatch(self.date):  # as GGS wrote it
            return time.gmtime(int(self.date)).tm_year
        found = _YEAR.search(self.date)
        return int(found[0]) if found else None

    def mover(self, ply: int) -> int:
        """Return the side that moves after `ply` moves."""
        return ply & 1

    def seen_by(self, side: Any) -> Self:
        """Return the record with nothing in it that was hidden from `side`."""
        return self

    @abstractmethod
    def position(self, ply: int | None = None) -> Any:
        """Return the game as it stood after `ply` moves of the main line, or after all."""

    # The library keeps what these return, so their forms never change.

    @abstractmethod
    def start_text(self) -> str:
        """Write `start` on one line. Equal starts give equal text."""

    @classmethod
    @abstractmethod
    def read_start(cls, text: str) -> Start:
        """Undo `start_text`."""

    @classmethod
    @abstractmethod
    def pack(cls, moves: Sequence[Move]) -> bytes:
        """Write moves compactly."""

    @classmethod
    @abstractmethod
    def unpack(cls, packed: bytes) -> tuple[Move, ...]:
        """Undo `pack`, without checking that the moves are legal."""

    def identity(self) -> bytes:
        """Return what two records of one game share in any format: the start and the main line."""
        return self.start_text().encode() + b";" + self.pack(self.moves)
