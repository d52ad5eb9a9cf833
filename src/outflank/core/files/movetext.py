"""Moves as PGN writes them, with their comments, marks and variations, for any game."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.files.names import escape, unescape
from outflank.core.pasted import plain
from outflank.core.record import NO_NOTE, Line, Note
from outflank.core.record.tree import MAX_NESTING, Move

MAX_VARIATIONS = 1000

_MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
_PIECE = re.compile(
    r"\{(?P<comment>[^}]*+)\}|(?:;|^[ \t]*+%)(?P<remark>.*+)|(?P<aside>\([^(){};]*+\))"
    r"|(?P<bracket>[(){])|(?:[^(){;\n]|\n(?![ \t]*+%))++",
    re.MULTILINE,
)
_NUMBER = r"[-+]?\d{1,9}(?:\.\d++)?"
_CLOCK = re.compile(r"-?(?:\d{1,9}:){0,2}\d{1,9}(?:\.\d*+)?")
_COMMAND = re.compile(
    rf"\[%(?:clk\s+(?P<clock>{_CLOCK.pattern})\s*|emt\s+(?P<elapsed>{_CLOCK.pattern})\s*"
    rf"|eval\s+(?P<evaluation>{_NUMBER})\s*|player (?P<player>[^\]]++))\]\s*"
)


@dataclass(frozen=True)
class Notation:
    """How one game's moves are written."""

    words: re.Pattern[str]
    """Finds each `move`, `glyph`, `result`, `prose` and `bad` word, in groups of those names."""
    run: re.Pattern[str]
    """Finds several moves in a row, as no title has them."""
    complaint: Callable[[str], str]
    """Says what is wrong with a bad word."""


@dataclass
class Draft:
    """A line that is being read. Its moves are text, which nothing has checked yet."""

    moves: list[str] = field(default_factory=list)
    notes: dict[int, Note[str]] = field(default_factory=dict)
    comment: str = ""

    @property
    def note(self) -> Note[str]:
        """The note on the latest move."""
        return self.notes.get(len(self.moves) - 1, NO_NOTE)

    def annotate(self, **fields: Any) -> None:
        """Change fields of the note on the latest move."""
        if not self.moves:
            raise BadInput("a mark or a variation stands before the first move")
        if (note := replace(self.note, **fields)) != NO_NOTE:
            self.notes[len(self.moves) - 1] = note

    def mark(self, glyph: int) -> None:
        """Add a glyph to the latest move."""
        if glyph not in self.note.glyphs:
            self.annotate(glyphs=(*self.note.glyphs, glyph))

    def remark(self, text: str) -> None:
        """Add to the comment on the latest move, or to the one before the first."""
        if self.moves:
            self.annotate(comment=f"{self.note.comment} {text}".strip())
        else:
            self.comment = f"{self.comment} {text}".strip()

    def branch(self, other: Line[str]) -> None:
        """Add a variation to the latest move."""
        if len(self.note.variations) == MAX_VARIATIONS:
            raise BadInput(f"a move has at most {MAX_VARIATIONS:,} variations")
        if other.moves:
            self.annotate(variations=(*self.note.variations, other))
        else:
            self.remark(other.comment)

    def line(self) -> Line[str]:
        return Line(tuple(self.moves), self.notes, self.comment)


def read_moves(text: str, notation: Notation) -> tuple[Line[str], str]:
    """Return the moves as they are written, and any result after them."""
    drafts, result = [Draft()], ""
    for kind, word in _tokens(text, notation):
        draft = drafts[-1]
        if kind == "move" and not result:
            draft.moves.append(word)
        elif kind == "comment":
            _take_comment(draft, word)
        elif kind == "glyph":
            draft.mark(_MARKS.get(word[:2]) or int(word[1:]))
        elif kind == "result" and len(drafts) == 1 and not result:
            result = word
        elif kind in ("remark", "prose", "result"):
            draft.remark(word)
        elif kind == "move":
            raise BadInput(f"move {len(draft.moves) + 1}: {word} follows the result, {result}")
        elif kind == "bad":
            place = "in a variation" if len(drafts) > 1 else f"move {len(draft.moves) + 1}"
            raise BadInput(f"{place}: {notation.complaint(word)}")
        elif word == "(":
            check_nesting(len(drafts))
            drafts.append(Draft())
        elif word == ")" and len(drafts) > 1:  # one by itself is as in `1) f5`
            drafts[-2].branch(draft.line())
            drafts.pop()
        elif word == "{":
            raise BadInput(f"the comment after move {len(drafts[0].moves)} is never closed")
    if len(drafts) > 1:
        raise BadInput(f"the variation after move {len(drafts[0].moves)} is never closed")
    return drafts[0].line(), result


def siblings(variation: Line[Move]) -> Iterator[Line[Move]]:
    """Yield a variation, and apart from it those of its first move, which start where it does."""
    yield variation.noted(0, variations=())
    for other in variation.note(0).variations:
        yield from siblings(other)


def check_nesting(depth: int) -> None:
    """Refuse a variation that lies too deep."""
    if depth > MAX_NESTING:
        raise BadInput(f"variations lie at most {MAX_NESTING} deep inside each other")


def _tokens(text: str, notation: Notation) -> Iterator[tuple[str | None, str]]:
    for piece in _PIECE.finditer(text):
        if piece.lastgroup == "aside":
            yield from _bracketed(piece[0][1:-1], notation)
        elif piece.lastgroup:
            yield piece.lastgroup, piece[piece.lastgroup].strip()
        else:
            yield from _words(piece[0], notation)


def _words(text: str, notation: Notation) -> list[tuple[str, str]]:
    words: list[tuple[str, str]] = []
    text, end = plain(text), 0
    for word in notation.words.finditer(text):
        if not word.lastgroup:
            continue
        if words and words[-1][0] == "result" and word.lastgroup in ("bad", "prose"):
            rest = text[end:].strip()  # a signature, or the next game's title
            if not notation.run.search(rest):
                return [*words, ("remark", rest)]
        words.append((word.lastgroup, word[0]))
        end = word.end()
    return words


def _bracketed(text: str, notation: Notation) -> Iterator[tuple[str, str]]:
    """Tell a variation from a remark in round brackets, such as an opening's name."""
    words = _words(text, notation)
    if words and words[0][0] == "move" and not any(word.isalpha() for word in _bad(words)):
        yield from (("bracket", "("), *words, ("bracket", ")"))
    elif not text.strip().isdecimal():
        yield "remark", text.strip()


def _bad(words: list[tuple[str, str]]) -> Iterator[str]:
    return (word for kind, word in words if kind == "bad")


def _take_comment(draft: Draft, text: str) -> None:
    if draft.moves:
        for command in _COMMAND.finditer(text):
            [(name, value)] = ((key, it) for key, it in command.groupdict().items() if it)
            read = {"player": unescape, "evaluation": float}.get(name, read_seconds)
            draft.annotate(**{name: read(value)})
        text = _COMMAND.sub("", text)
    draft.remark(unescape(text.strip()))


def read_seconds(text: str) -> float | None:
    """Read `1:02:03.5`, `2:03` or plain seconds, if `text` is one of those."""
    if not _CLOCK.fullmatch(text := text.strip()):
        return None
    units = reversed(text.removeprefix("-").split(":"))
    seconds = float(sum(Decimal(unit) * 60**power for power, unit in enumerate(units)))
    return -seconds if text[0] == "-" else seconds


def format_number(value: float) -> str:
    """Write a number exactly, and never with an exponent."""
    return f"{Decimal(str(value)).normalize():f}"


def format_moves(line: Line[Any], ply: int, spell: Callable[[Any], str]) -> list[str]:
    """Return the words for a line whose first move is number `ply` from 0, with the first side."""
    words = [f"{{{_escaped(line.comment)}}}"] if line.comment else []
    if not line.notes and ply % 2 == 0:  # most games, which are quicker a pair at a time
        moves = map(spell, line.moves)
        pairs = enumerate(zip_longest(moves, moves, fillvalue=""), ply // 2 + 1)
        return words + [f"{number}. {first} {second}".rstrip() for number, (first, second) in pairs]
    for index, move in enumerate(map(spell, line.moves)):
        number, second = divmod(ply + index, 2)
        if not second:
            words.append(f"{number + 1}. {move}")
        else:
            resumed = index == 0 or index - 1 in line.notes
            words.append(f"{number + 1}... {move}" if resumed else move)
        if note := line.notes.get(index):
            words += (f"${glyph}" for glyph in note.glyphs)
            if comment := " ".join(_comment_parts(note)):
                words.append(f"{{{comment}}}")
            for variation in note.variations:
                inner = format_moves(variation, ply + index, spell)
                inner[0] = f"({inner[0]}"
                words += *inner[:-1], f"{inner[-1]})"
    return words


def _comment_parts(note: Note[Any]) -> Iterator[str]:
    for name, seconds in (("clk", note.clock), ("emt", note.elapsed)):
        if seconds is not None:
            minutes, rest = divmod(Decimal(str(abs(seconds))), 60)
            clock = f"{minutes // 60}:{minutes % 60:02}:{'0' * (rest < 10)}{rest.normalize():f}"
            yield f"[%{name} {'-' * (seconds < 0)}{clock}]"
    if note.evaluation is not None:
        yield f"[%eval {format_number(note.evaluation)}]"
    if note.player:
        yield f"[%player {escape(note.player, '[]{}')}]"
    if note.comment:
        yield _escaped(note.comment)


def _escaped(comment: str) -> str:
    text = "\n".join(escape(line, "{}") for line in comment.split("\n"))
    return _COMMAND.sub(lambda command: command[0].replace("[", "%5B"), text)
