"""PGN for any game. Each game adds its start, its moves and its way of writing a result."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Generic

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import tag_pairs
from outflank.core.files.catalogue import Entry, Format, R, each_as
from outflank.core.files.losses import EVERYTHING
from outflank.core.files.movetext import Notation, format_moves
from outflank.core.files.results import format_result, take_result, tells
from outflank.core.files.source import Source
from outflank.core.pasted import plain
from outflank.core.record import Reason, Result

_COLUMNS = 79
_BROKEN_TAG = re.compile(r'^[ \t]*+\[\w++ ?["“]', re.MULTILINE)


class Pgn(ABC, Generic[R]):
    """One game's PGN."""

    record: type[R]
    notation: ClassVar[Notation]
    start_tags: ClassVar[tuple[str, ...]]

    def __init__(self) -> None:
        self._roster = {"Event", *self.record.SIDES, "Result"}
        known = *self._roster, "Date", "Termination", "Given", "Variant", *self.start_tags
        self._known = {name.lower(): name for name in known}

    def format(self) -> Format[R]:
        return Format(
            name="pgn",
            suffixes=(".pgn",),
            recognises=self.recognises,
            split=self._split,
            parse=self._parse,
            write=each_as(self._text),
            holds=EVERYTHING,
            holds_tag=bool,
        )

    @abstractmethod
    def recognises(self, head: str) -> object: ...

    @abstractmethod
    def read_game(self, tags: dict[str, str], text: str) -> tuple[R, str]:
        """Take the start out of `tags`. Return the game, and any result after its moves."""

    @abstractmethod
    def write_start(self, record: R) -> dict[str, str]:
        """Return the tags that give the start."""

    def spell(self, move: Any) -> str:
        return str(move)

    def read_score(self, text: str) -> Result | None:
        """Read a result that is more than who won, in lower case and without spaces."""
        return None

    def implied_given(self, record: R) -> int:
        """Return how many moves were given, going by the record's other tags."""
        return 0

    # Reading

    def _split(self, source: Source) -> Iterator[Entry]:
        held: tuple[int, tuple[dict[str, str], str]] | None = None
        for line, (tags, text) in self._pieces(source):
            if held and held[1][0].keys().isdisjoint(tags):  # a comment stood among the tags
                line, tags, text = held[0], held[1][0] | tags, held[1][1] + text
            elif held:
                yield held
            held = line, (tags, text)
            if not (text.strip() and tag_pairs.ONLY_COMMENTS.fullmatch(text)):
                yield held
                held = None
        if held:
            yield held

    def _pieces(self, source: Source) -> Iterator[tuple[int, tuple[dict[str, str], str]]]:
        """Yield each run of tags with the text after it."""
        for line, text in source.cut(tag_pairs.OPENING):
            if head := tag_pairs.RUN.match(text):
                *moveless, last = tag_pairs.games(head[0], self._known, self._roster)
                yield from ((line, (tags, "")) for tags in moveless)
                yield line, (last, text[head.end() :])
            elif self._is_title(plain(text)):
                source.pass_over(line, text)
            else:
                yield line, ({}, text)

    def _is_title(self, text: str) -> bool:
        """Tell what stands above the first tag from a game without tags, or with a broken one."""
        if tag_pairs.ONLY_COMMENTS.fullmatch(f"\n{text}"):
            return True
        return not (self.notation.run.search(text) or _BROKEN_TAG.search(text))

    def _parse(self, entry: tuple[dict[str, str], str]) -> R:
        tags, movetext = entry
        record, closing = self.read_game(tags, movetext)
        first, second = (tags.pop(side, "") for side in record.SIDES)
        record.players = first, second
        record.event, record.date = tags.pop("Event", ""), tags.pop("Date", "")
        stated, given = tags.pop("Result", ""), tags.pop("Given", None)
        record.tags = tags
        take_result(record, stated, closing, read_score=self.read_score)
        record.tags = tag_pairs.unescaped_names(record.tags)
        if given is None:
            record.given = self.implied_given(record)
        elif given.isdecimal() and len(given) < 10 and int(given) <= len(record.moves):
            record.given = int(given)
        else:
            raise BadInput(f"the Given tag {excerpt(given)} is not a count of the game's moves")
        return record

    # Writing

    def _text(self, record: R) -> str:
        result, outcome = record.result, format_result(record.result)
        own = {"Event": record.event, "Date": record.date}
        own |= dict(zip(record.SIDES, record.players, strict=True)) | {"Result": outcome}
        others = {name: value for name, value in record.tags.items() if name}
        free = {"Variant"}
        if not result or tells(others.get("Termination"), result.reason):
            free.add("Termination")
        elif result.reason is not Reason.BOTH_STUCK or not result.score:
            own["Termination"] = result.reason.value
        if record.given != self.implied_given(record):
            own["Given"] = str(record.given)

        tags = {name: value for name, value in own.items() if value}
        for name, value in others.items():
            taken = name.lower() in self._known and name not in free
            tags[tag_pairs.escaped_name(name, taken)] = value
        words = format_moves(record.line, record.mover(0), self.spell)
        head = tag_pairs.text(tags | self.write_start(record))
        return f"{head}\n{_wrapped([*words, outcome])}\n"


def _wrapped(words: list[str]) -> str:
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _COLUMNS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)
