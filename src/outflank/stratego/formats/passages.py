"""Which lines of a text make one army or one game, however they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from outflank.core.errors import BadInput
from outflank.core.files import MAX_ENTRY, Entry, Prose, Source
from outflank.core.pasted import RESULT, plain
from outflank.stratego.formats.movetext import MOVE
from outflank.stratego.setup import TEN, squares_in

CUSTOM = "army=custom"

_LABEL = re.compile(r"([^\W\d][^:\n]{0,40}):(?=.{10})")
_BARE_ARMY = re.compile(r"[2-9FSMB.]{40}")
_WORD = re.compile(r"[^\s,;/|]+")
_STEP = re.compile(r"[a-j]\d\d?\s*(?:->?|x|to)\s*[a-j]\d", re.IGNORECASE)
_SEQUEL = re.compile(rf"(?:{RESULT}|rules=\S*|{CUSTOM}|\{{.*|\s)++", re.IGNORECASE)
_MISTYPED = re.compile(r"\b[a-z]\d\d?[-x][a-z]\d|\b[a-j]\d\d?-\w?$", re.IGNORECASE)
_ARMY_LETTERS = f"123456789{TEN}FSMB."


@dataclass
class Passage:
    """The lines of one army or one game."""

    line: int
    squares: str = ""
    label: str = ""
    moves: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    length: int = 0
    verbatim: bool = False
    """Whether its armies are written as outflank writes them, and so not by hand."""

    @property
    def is_army(self) -> bool:
        return len(self.squares) == 40 and all(it == CUSTOM for it in self.moves)

    @property
    def missing(self) -> int:
        """How many more squares its latest army needs."""
        return 0 if self.moves else -len(self.squares) % 40

    def goes_on_with(self, text: str) -> bool:
        """Tell whether a line without an army belongs to this game's moves."""
        latest = "".join(self.moves[-20:])
        in_comment = latest.count("{") > latest.count("}")
        return bool(
            MOVE.search(text) or _MISTYPED.search(text) or _SEQUEL.fullmatch(text) or in_comment
        )


def has_army(head: str) -> bool:
    """Look for most of an army, with its Flag, on lines that follow each other."""
    run = ""
    for line in filter(str.strip, plain(head).splitlines()):
        squares = _parts(line[:500].partition("#")[0])[1]
        run = run + squares if squares else ""
        if len(run) >= 30 and 1 <= run[-80:].count("F") <= 3:
            return True
    return False


def _parts(line: str) -> tuple[str, str, str]:
    """Part a line into a label such as `Red`, the squares of any armies, and what follows."""
    if _BARE_ARMY.fullmatch(line):
        return "", line, ""
    label = _LABEL.match(line)
    text = line[label.end() :] if label else line
    squares, rest = "", text
    if len(text) < 1000 and not _STEP.search(text) and "=" not in text:
        squares, rest = squares_in(text), ""
    if rest or len(squares) > 80:
        first, rest = _take_army(text)
        second, rest = _take_army(rest)
        squares = first + second
    fitting = sum(map(squares.count, _ARMY_LETTERS))
    mistyped = fitting > 0.85 * len(squares) and re.search("[FSMB]", squares)
    if len(squares) < (30 if rest else 10) or not (fitting == len(squares) or mistyped):
        return "", "", line
    return label[1].lower() if label else "", squares, rest.strip(" ,;/|\t")


def _take_army(text: str) -> tuple[str, str]:
    """Return the squares in the first words, up to 40 or the first move, and the rest."""
    squares, end = "", 0
    for word in _WORD.finditer(text):
        if len(squares) >= 40 or _STEP.match(word[0]) or "=" in word[0]:
            break
        squares, end = squares + squares_in(word[0]), word.end()
    return (squares, text[end:]) if len(squares) >= 20 else ("", text)


def passages(source: Source) -> Iterator[Entry]:
    """Yield each army, each game and each line of prose."""
    held: list[Passage] = []  # two armies are a game if moves follow them
    comments: list[str] = []
    for number, whole in source.lines():
        line, _, comment = plain(whole).partition("#")
        comments += [comment.strip()] if comment.strip() else []
        if line.strip() and _take(held, number, line, source):
            held[-1].comments += comments
            comments = []
        elif any(map(str.isalnum, line)) and not _is_heading(line, held):
            yield from _finished(held, keep=0)
            yield number, Prose(line)
        yield from _finished(held, keep=2)
    if held:
        held[-1].comments += comments
    yield from _finished(held, keep=0)


def _take(held: list[Passage], number: int, line: str, source: Source) -> bool:
    """Add a line's squares and moves to the passages, and tell whether it had any."""
    label, squares, rest = _parts(line)
    if label not in ("", "red", "blue"):
        source.pass_over(number, label)
    if held and held[-1].missing and not (squares or squares_in(rest).strip(_ARMY_LETTERS)):
        squares, rest = squares_in(rest), ""  # a short row
    if squares:
        _add_squares(held, Passage(number, squares, label, verbatim=bool(_BARE_ARMY.search(line))))
    if rest and (squares or (held and held[-1].goes_on_with(rest))):
        _add_moves(held, rest.strip())
    elif _STEP.match(rest.lstrip("0123456789.): ")):
        held.append(Passage(number, moves=[rest]))
    else:
        return bool(squares)
    return True


def _is_heading(line: str, held: list[Passage]) -> bool:
    """Tell whether a line only says what comes next in any case."""
    after_army = bool(held) and held[-1].is_army
    return line.strip(" \t:").lower() in ("red", "moves", "blue" if after_army else "")


def _add_squares(held: list[Passage], new: Passage) -> None:
    if held and held[-1].missing and not held[-1].squares.strip(".") and "." not in new.squares:
        held.pop()  # a spreadsheet's empty row, above an army that has no gaps
    if held and len(new.squares) <= held[-1].missing:
        held[-1].squares += new.squares
    else:
        held.append(new)


def _add_moves(held: list[Passage], text: str) -> None:
    if text != CUSTOM and len(held) > 1 and held[-2].is_army and held[-1].is_army:
        second, first = held.pop(), held[-1]
        red, blue = (second, first) if first.label == "blue" else (first, second)
        first.squares = red.squares + blue.squares
        first.verbatim &= second.verbatim
        first.moves += second.moves
        first.comments += second.comments
    held[-1].moves.append(text)
    held[-1].length += len(text)
    if held[-1].length > MAX_ENTRY:
        raise BadInput(f"the game at line {held[-1].line} is over {MAX_ENTRY:,} characters")


def _finished(held: list[Passage], keep: int) -> Iterator[Entry]:
    while len(held) > keep:
        passage = held.pop(0)
        if passage.squares.strip(".") or passage.moves:  # or it is a spreadsheet's empty rows
            yield passage.line, passage
