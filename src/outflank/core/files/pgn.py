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
from outflank.core.files.source import Source
from outflank.core.pasted import plain
from outflank.core.record import Reason, Result

STATED_RESULT = "StatedResult"
"""The tag that keeps a file's own words, where they are more than a result can hold."""

_COLUMNS = 79
_WINS = {0: "1-0", 1: "0-1", None: "1/2-1/2"}
_WINNERS = {text: winner for winner, text in _WINS.items()}
_WINNERS |= dict.fromkeys(("0.5-0.5", "1/2", "draw", "="))
_DIGIT = re.compile(r"\d")
_FLAGS = re.compile(r"(?<=\d) \d+$")  # which Logistello writes after a margin
_NO_RESULT = re.compile(r"[-*?]*|0-0|void")
_REASONS = {reason.value: reason for reason in Reason if reason}
_KEYWORDS = {
    Reason.RESIGNED: re.compile(r"resign|surrender"),
    Reason.TIME: re.compile(r"\btime"),
    Reason.ABANDONED: re.compile(r"abandon|disconnect"),
    Reason.FORFEIT: re.compile(r"forfeit|infraction|illegal"),
    Reason.AGREED: re.compile(r"agree"),
}
_TAG_AT_MARGIN = re.compile(r"^[ \t]*+\[", re.MULTILINE)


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

    def read_result(self, text: str) -> Result | None:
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
        return not (self.notation.run.search(text) or _TAG_AT_MARGIN.search(text))

    def _parse(self, entry: tuple[dict[str, str], str]) -> R:
        tags, movetext = entry
        record, closing = self.read_game(tags, movetext)
        first, second = (tags.pop(side, "") for side in record.SIDES)
        record.players = first, second
        record.event, record.date = tags.pop("Event", ""), tags.pop("Date", "")
        stated, given = tags.pop("Result", ""), tags.pop("Given", None)
        self.settle(record, (stated, closing), tags)
        record.tags = tag_pairs.unescaped_names(tags)
        if given is None:
            record.given = self.implied_given(record)
        elif given.isdecimal() and len(given) < 10 and int(given) <= len(record.moves):
            record.given = int(given)
        else:
            raise BadInput(f"the Given tag {excerpt(given)} is not a count of the game's moves")
        return record

    def settle(
        self, record: R, texts: tuple[str, ...], tags: dict[str, str], why: Reason | None = None
    ) -> None:
        """Take the first result among `texts`, for the reason given or in a Termination tag."""
        stated = None
        for text in dict.fromkeys(filter(None, texts)):
            bare = "".join(_FLAGS.sub("", plain(text)).lower().split()).replace(":", "-")
            if _NO_RESULT.fullmatch(bare):
                continue
            found = Result(_WINNERS[bare]) if bare in _WINNERS else self.read_result(bare)
            # Discs that are no final score, such as those on the board at a resignation.
            counted = found and not found.score and bare not in _WINNERS and _DIGIT.search(bare)
            if (
                not found
                or (counted and not record.result)
                or (stated and stated.contradicts(found))
            ):
                tags.setdefault(STATED_RESULT, text)
            stated = stated.merged(found) if stated else found
        if stated:
            if why is None:
                why = reason_in(termination := tags.get("Termination", ""))
                if termination in _REASONS:
                    del tags["Termination"]
            stated = Result(stated.winner, why or stated.reason, stated.score)
        record.settle(stated)

    # Writing

    def _text(self, record: R) -> str:
        result = record.result
        score = "{}-{}".format(*result.score) if result and result.score else None
        outcome = score or (_WINS[result.winner] if result else "*")
        own = {"Event": record.event, "Date": record.date}
        own |= dict(zip(record.SIDES, record.players, strict=True)) | {"Result": outcome}
        others = {name: value for name, value in record.tags.items() if name}
        free = {"Variant"}
        if not result or _tells(others.get("Termination"), result.reason):
            free.add("Termination")
        elif result.reason is not Reason.BOTH_STUCK or not score:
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


def reason_in(termination: str) -> Reason:
    """Return the reason that a Termination tag gives, in our words or in another program's."""
    text = termination.lower()
    named = (reason for reason, keyword in _KEYWORDS.items() if keyword.search(text))
    return _REASONS.get(text.partition(":")[0]) or next(named, Reason.UNKNOWN)


def _tells(termination: str | None, reason: Reason) -> bool:
    """Tell whether a record's own Termination tag will be read back as itself and as `reason`."""
    if termination is None or termination in _REASONS:
        return False
    told = reason_in(termination)
    return told is reason or (not told and reason is Reason.BOTH_STUCK)


def _wrapped(words: list[str]) -> str:
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _COLUMNS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)
