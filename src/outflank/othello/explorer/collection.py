"""Many games packed into arrays, at 122 bytes each."""

import hashlib
import json
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import BadInput, OutflankError
from outflank.core.files import replacing
from outflank.core.files.arrays import reading_arrays
from outflank.othello.explorer.scan import NO_MOVE, NO_RESULT, ROW, Checkpoint, fill_checkpoints
from outflank.othello.formats import Record, Start
from outflank.othello.notation import BLACK, Color

MAX_GAMES = 5_000_000

_ARRAYS = "starts", "squares", "scores", "details"
_DETAILS = 5
_PADDING = bytes([NO_MOVE])


@dataclass(eq=False)
class Collection:
    """Games to explore. `Collection.of` makes one from any records."""

    name: str
    starts: NDArray[np.uint64]
    """The discs of each game's first mover, and of its opponent."""
    squares: NDArray[np.uint8]
    scores: NDArray[np.int8]
    """The first mover's margin."""
    details: NDArray[np.int32]
    """The first mover, then the places in `words` of Black, White, the event and the date."""
    words: list[str]

    def __post_init__(self) -> None:
        self.checkpoints: Any = Checkpoint.array(len(self))
        fill_checkpoints(self.starts, self.squares, self.checkpoints)

    @classmethod
    def of(cls, records: Iterable[Record], name: str = "") -> Self:
        """Pack games, such as those that `formats.read` yields."""
        starts, squares, scores, details = array("Q"), bytearray(), array("b"), array("i")
        words: dict[str, int] = {}
        for record in records:
            if len(scores) == MAX_GAMES:
                raise BadInput(f"a collection has at most {MAX_GAMES:,} games")
            turn, score = record.start.turn, record.score
            starts.extend(record.start.bitboards)
            squares += record.squares.ljust(ROW, _PADDING)
            scores.append(NO_RESULT if score is None else score if turn is BLACK else -score)
            details.append(turn)
            for word in (record.black, record.white, record.event, record.date):
                details.append(words.setdefault(word, len(words)))
        return cls(
            name,
            np.frombuffer(starts, np.uint64).reshape(-1, 2),
            np.frombuffer(squares, np.uint8).reshape(-1, ROW),
            np.frombuffer(scores, np.int8),
            np.frombuffer(details, np.int32).reshape(-1, _DETAILS),
            list(words),
        )

    def __len__(self) -> int:
        return len(self.scores)

    def record(self, index: int) -> Record:
        """Unpack one game."""
        (own, other), (turn, *places) = self.starts[index].tolist(), self.details[index].tolist()
        start = Start(own, other) if turn == BLACK else Start(other, own, Color(turn))
        record = Record.replayed(start, self.squares[index].tobytes().rstrip(_PADDING))
        record.black, record.white, record.event, record.date = (self.words[at] for at in places)
        score = int(self.scores[index])
        record.score = None if score == NO_RESULT else score if turn == BLACK else -score
        return record

    def fingerprint(self) -> str:
        """Return a short code that depends on the moves and results alone."""
        digest = hashlib.sha256()
        for part in (self.starts, self.squares, self.scores):
            digest.update(part.data)
        return digest.hexdigest()[:20]

    def save(self, path: Path) -> None:
        """Write a `.npz` file, which appears whole or not at all."""
        arrays: dict[str, Any] = {name: getattr(self, name) for name in _ARRAYS}
        text = np.frombuffer(json.dumps([self.name, self.words]).encode(), np.uint8)
        with replacing(path) as stream:
            np.savez(stream, text=text, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        damaged = OutflankError(f"{path} is damaged: delete it, and import its games again")
        with reading_arrays(path, damaged) as file:
            name, words = json.loads(file["text"].tobytes())
            starts, squares, scores, details = (file[each] for each in _ARRAYS)
            shapes = [(len(scores), width) for width in (2, ROW, _DETAILS)]
            if shapes != [starts.shape, squares.shape, details.shape] or not _are_games(squares):
                raise damaged
            return cls(name, starts, squares, scores, details, words)


def _are_games(squares: NDArray[np.uint8]) -> bool:
    """Tell whether each row is squares and then only padding, on which the kernels rely."""
    ended = squares == NO_MOVE
    return bool(np.all(squares <= NO_MOVE) and np.all(ended[:, :-1] <= ended[:, 1:]))
