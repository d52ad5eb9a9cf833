"""Which lines of a transcript file start a game, and which continue the one above.

Every reading in which all games are legal is followed, until just one is left.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from outflank.core.errors import BadInput
from outflank.core.files import Source
from outflank.core.record import Reason
from outflank.othello.formats.record import USUAL_START, Record
from outflank.othello.notation import MAX_TEXT, MOVES_BY_NAME, split_board

_SQUARE = re.compile(r"[a-h][1-8]")
_OPENING_MOVES = "d3", "c4", "f5", "e6"
_LATER_NUMBER = re.compile(r"(?!1\b)\d+\s*[.):]")
_MOST_UNDECIDED = 100


@dataclass(frozen=True, slots=True)
class Passage:
    """Lines that may be one game."""

    first: int
    last: int
    text: str
    game: Record | BadInput
    apart: bool
    """Whether a blank line stands above it."""
    wrapped: bool = False
    """Whether it runs over lines beyond any doubt."""
    doubtful: bool = False
    """Whether it could as well continue the game above."""

    @property
    def legal(self) -> bool:
        return isinstance(self.game, Record)

    @property
    def is_played_out(self) -> bool:
        """Whether no move can follow it."""
        result = self.game.result if isinstance(self.game, Record) else None
        return result is not None and result.reason is Reason.BOTH_STUCK


class Readings:
    """The ways to part the latest lines into games, the likeliest first."""

    def __init__(self, source: Source, parse: Callable[[str], Record]) -> None:
        self._source, self._parse = source, parse
        self._readings: list[tuple[Passage, ...]] = []
        self._apart = False

    def __bool__(self) -> bool:
        return bool(self._readings)

    def add(self, number: int, text: str, apart: bool) -> Iterator[Passage]:
        """Take a line, and yield the games that no later line can change."""
        alone = Passage(number, number, text, self._game(text), apart)
        double_spaced, self._apart = self._apart, apart
        if not self._readings:
            self._readings = [(alone,)]
            return
        above = self._readings[0][-1]
        if len(self._readings) == 1 and alone.legal and above.is_played_out:  # the usual case
            yield from self.finish()
            self._readings = [(alone,)]
            return
        extended = [(it, self._extended(it[-1], alone)) for it in self._readings]
        longer = [(*it[:-1], passage) for it, passage in extended if passage and passage.legal]
        longer.sort(key=lambda reading: reading[-1].first)
        numbered = _LATER_NUMBER.match(text) and not _LATER_NUMBER.match(above.text)
        sequel = numbered or _awaits_moves(above, apart)
        separate = [(*self._best(), alone)]

        if longer and (sequel or not alone.legal):
            self._readings = longer
        elif longer:
            flowing = above.last > above.first and (double_spaced or not apart)
            self._readings = longer + separate if flowing else separate + longer
        elif (broken := extended[0][1]) and (numbered or _goes_on(above, alone)):
            self._readings = [(*self._best()[:-1], broken)]
        else:
            self._readings = separate

        if len(self._readings) == 1 or len(self._readings[0]) > _MOST_UNDECIDED:
            *done, last = self._best()
            self._readings = [(replace(last, wrapped=True) if last.last > last.first else last,)]
            yield from map(self._reported, done)

    def finish(self) -> Iterator[Passage]:
        """Yield the remaining games."""
        if self._readings:
            done, self._readings = self._best(), []
            yield from map(self._reported, done)

    def _best(self) -> tuple[Passage, ...]:
        """Return the likeliest reading, marked if nothing rules out another."""
        best, *others = self._readings
        if not others or best[-1].wrapped:
            return best
        latest = max((it[-1] for it in self._readings), key=lambda passage: passage.first)
        return best if latest.apart else (*best[:-1], replace(best[-1], doubtful=True))

    def _reported(self, passage: Passage) -> Passage:
        if passage.doubtful:
            taken = f"line {passage.first} as the start of a game"
            if passage.last > passage.first:
                taken = f"lines {passage.first} to {passage.last} as one game"
            self._source.remark(
                f"there are two readings, and it took {taken}: to be sure, "
                "put each game on one line, with a blank line after it"
            )
        return passage

    def _extended(self, above: Passage, line: Passage) -> Passage | None:
        """Return the game above with another line, unless that plainly is no part of it."""
        square = _SQUARE.search(line.text.lower())
        if isinstance(above.game, Record):
            if (
                square
                and MOVES_BY_NAME[square[0]] in above.game.moves
                and square[0] in _OPENING_MOVES
            ):
                return None
        elif line.legal and not _LATER_NUMBER.match(line.text):
            return None
        if len(above.text) > MAX_TEXT or split_board(line.text)[0]:
            return None
        text = f"{above.text}\n{line.text}"
        return replace(above, last=line.last, text=text, game=self._game(text))

    def _game(self, text: str) -> Record | BadInput:
        try:
            return self._parse(text)
        except BadInput as error:
            return error


def _awaits_moves(above: Passage, apart: bool) -> bool:
    """Tell whether the game above is a bare board, to which legal moves are sure to belong."""
    if not isinstance(above.game, Record) or above.game.moves or above.game.move_scores:
        return False
    return not apart or above.game.start == USUAL_START


def _goes_on(above: Passage, line: Passage) -> bool:
    """Tell whether a line that fits nowhere is a mistake in the game above, not a bad game."""
    square = _SQUARE.search(line.text.lower())
    if square is None:
        return True
    unfinished = not (isinstance(above.game, Record) and above.game.result)
    wrapped = above.last > above.first or above.text.count("(") > above.text.count(")")
    return unfinished and wrapped and not line.legal and square[0] not in _OPENING_MOVES
