"""Many games packed into arrays, at 111 bytes each."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import starmap
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from outflank.core.arguments import described
from outflank.core.errors import BadInput
from outflank.core.record import Result
from outflank.othello.explorer.scan import (
    NO_MOVE,
    NO_RESULT,
    ROW,
    WIN_WITHOUT_SCORE,
    Checkpoint,
    fill_checkpoints,
)
from outflank.othello.formats import Record

MAX_GAMES = 5_000_000

_PADDING = bytes([NO_MOVE])


@dataclass(frozen=True, eq=False)
class Collection:
    """Games to explore. `Collection.of` makes one from any records."""

    ids: NDArray[np.int64]
    starts: NDArray[np.uint64]
    """The discs of each game's first mover, and of its opponent."""
    squares: NDArray[np.uint8]
    scores: NDArray[np.int8]
    """The first mover's margin."""
    checkpoints: Any
    chosen: NDArray[np.uint8]
    """1 for each game that counts."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        """Pack games, such as those that `formats.read` yields. Their ids count from 0."""
        return cls.packed(starmap(_as_stored, enumerate(records)))

    @classmethod
    def packed(cls, games: Iterable[tuple[int, str, bytes, Result | None]]) -> Self:
        """Pack games from their ids, and their starts, moves and results as they are stored."""
        ids, starts, squares, scores = array("q"), array("Q"), bytearray(), array("b")
        usual = Record.read_start("")
        for number, text, moves, result in games:
            if len(ids) == MAX_GAMES:
                raise BadInput(f"a collection has at most {MAX_GAMES:,} games")
            start = Record.read_start(text) if text else usual
            ids.append(number)
            starts.extend(start.bitboards)
            squares += moves.replace(_PADDING, b"").ljust(ROW, _PADDING)
            scores.append(_margin(result, start.turn))
        rows = np.frombuffer(squares, np.uint8)
        # The kernels rely on each row's being squares, and then at least one `NO_MOVE`.
        if (
            len(rows) != ROW * len(ids)
            or np.any(rows > NO_MOVE)
            or np.any(rows[ROW - 1 :: ROW] < NO_MOVE)
        ):
            raise BadInput("the moves of a game are not squares of the board")
        collection = cls(
            np.frombuffer(ids, np.int64),
            np.frombuffer(starts, np.uint64).reshape(-1, 2),
            rows.reshape(-1, ROW),
            np.frombuffer(scores, np.int8),
            Checkpoint.array(len(ids)),
            np.ones(len(ids), np.uint8),
        )
        fill_checkpoints(collection.starts, collection.squares, collection.checkpoints)
        return collection

    def only(self, chosen: NDArray[np.bool_]) -> Self:
        """Return the same games, of which only some count. Nothing is copied."""
        return replace(self, chosen=chosen.view(np.uint8))

    def __len__(self) -> int:
        return len(self.ids)


def _as_stored(number: int, record: Record) -> tuple[int, str, bytes, Result | None]:
    if not isinstance(record, Record):
        raise BadInput(f"give records, as formats.parse yields them, got {described(record)}")
    return number, record.start_text(), record.pack(record.moves), record.result


@cache
def _margin(result: Result | None, side: int) -> int:
    if result is None:
        return NO_RESULT
    if result.score:
        return result.score[side] - result.score[1 - side]
    if result.winner is None:
        return 0
    return WIN_WITHOUT_SCORE if result.winner == side else -WIN_WITHOUT_SCORE
