"""The formats with an army or a game on each line. They share one reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from outflank.core.errors import BadInput
from outflank.core.files import (
    MAX_ENTRY,
    Entry,
    Format,
    Prose,
    Source,
    each_as,
    without_prose,
)
from outflank.core.pasted import RESULT, plain
from outflank.stratego.formats import movetext
from outflank.stratego.formats.pgn import PGN
from outflank.stratego.formats.record import Record, read_army, start_of, unlimited
from outflank.stratego.formats.results import check_rules
from outflank.stratego.setup import TEN, Setup, squares_in

_CUSTOM = "army=custom"
_RULES = re.compile(r"\brules=(\S*)", re.IGNORECASE)
_LABEL = re.compile(r"([^\W\d][^:\n]{0,40}):(?=.{10})")
_BARE_ARMY = re.compile(r"[2-9FSMB.]{40}")
_WORD = re.compile(r"[^\s,;/|]+")
_STEP = re.compile(r"[a-j]\d\d?\s*(?:->?|x|to)\s*[a-j]\d", re.IGNORECASE)
_SEQUEL = re.compile(rf"(?:{RESULT}|rules=\S*|{_CUSTOM}|\{{.*|\s)++", re.IGNORECASE)
_MISTYPED = re.compile(r"\b[a-z]\d\d?[-x][a-z]\d|\b[a-j]\d\d?-\w?$", re.IGNORECASE)
_ARMY_LETTERS = f"123456789{TEN}FSMB."


@dataclass
class _Passage:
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
        return len(self.squares) == 40 and not any(it != _CUSTOM for it in self.moves)


def _recognises(head: str) -> bool:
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


def _split(source: Source) -> Iterator[Entry]:
    return without_prose(_passages(source.lines(), source), source)


def _passages(lines: Iterable[tuple[int, str]], source: Source) -> Iterator[Entry]:
    """Join an army's rows, and moves to the two armies before them."""
    held: list[_Passage] = []
    comments: list[str] = []
    for number, whole in lines:
        line, _, comment = plain(whole).partition("#")
        comments += [comment.strip()] if comment.strip() else []
        label, squares, rest = _parts(line) if line.strip() else ("", "", "")
        if label not in ("", "red", "blue"):
            source.pass_over(number, label)
        last = held[-1] if held else None
        missing = -len(last.squares) % 40 if last and not last.moves else 0
        if missing and rest and not squares and not squares_in(rest).strip(_ARMY_LETTERS):
            squares, rest = squares_in(rest), ""  # a short row

        if squares and last and missing and not last.squares.strip(".") and "." not in squares:
            held.pop()  # a spreadsheet's empty row, above an army that has no gaps
            missing = 0
        if squares and last and len(squares) <= missing:
            last.squares += squares
        elif squares:
            held.append(_Passage(number, squares, label, verbatim=bool(_BARE_ARMY.search(line))))
        if rest and (squares or (last and (movetext.MOVE.search(rest) or _continues(last, rest)))):
            _add_moves(held, rest.strip())
        elif _STEP.match(rest.lstrip("0123456789.): ")):
            held.append(_Passage(number, moves=[rest]))
        elif any(map(str.isalnum, rest)):
            if rest.strip(" :").lower() not in ("red", "blue", "moves"):
                yield from _entries(held, keep=0)
                yield number, Prose(rest)
            elif "blue" in rest.lower() and not (last and last.is_army):
                source.pass_over(number, rest)
        if held and (squares or rest):
            held[-1].comments += comments
            comments = []
        yield from _entries(held, keep=2)
    if held:
        held[-1].comments += comments
    yield from _entries(held, keep=0)


def _continues(passage: _Passage, line: str) -> bool:
    """Tell whether a line without a sound move belongs to the moves above it."""
    latest = "".join(passage.moves[-20:])
    return latest.count("{") > latest.count("}") or bool(
        _SEQUEL.fullmatch(line) or _MISTYPED.search(line)
    )


def _add_moves(held: list[_Passage], text: str) -> None:
    if text != _CUSTOM and len(held) > 1 and held[-2].is_army and held[-1].is_army:
        second, first = held.pop(), held[-1]
        swapped = first.label == "blue" or second.label == "red"
        first.squares = (
            second.squares + first.squares if swapped else first.squares + second.squares
        )
        first.verbatim &= second.verbatim
        first.moves += second.moves
        first.comments += second.comments
    held[-1].moves.append(text)
    held[-1].length += len(text)
    if held[-1].length > MAX_ENTRY:
        raise BadInput(f"the game at line {held[-1].line} is over {MAX_ENTRY:,} characters")


def _entries(held: list[_Passage], keep: int) -> Iterator[Entry]:
    while len(held) > keep:
        passage = held.pop(0)
        if passage.squares.strip(".") or passage.moves:  # or it is a spreadsheet's empty rows
            yield passage.line, passage


def _parse(passage: _Passage) -> Record:
    squares, text = passage.squares, "\n".join(passage.moves)
    custom, text = _CUSTOM in text, text.replace(_CUSTOM, "").strip()
    if len(squares) < 70 and not text:
        record = Record.of_army(read_army(squares, custom=custom))
    elif len(squares) == 40 or not squares:
        raise BadInput("a game starts with two armies, Red's and then Blue's")
    else:
        rules = _RULES.search(text)
        rule_set = unlimited(rules[1] if rules else "isf")
        start = start_of(squares[:40], squares[40:], rule_set, custom=custom)
        record, result = movetext.read_game(start, _RULES.sub("", text, 1).strip())
        PGN.settle(record, (result,), record.tags)
    if not (custom or passage.verbatim):
        for army in record.setups:
            Setup.of_squares(army.line)  # which refuses a custom one
    if passage.comments:
        comment = "\n".join([*passage.comments, record.line.comment]).strip()
        record.line = replace(record.line, comment=comment)
    return record


def _game_text(record: Record) -> str:
    rules = record.rules_beyond("isf")
    custom = [_CUSTOM] * any(army.looks_mistyped for army in record.setups)
    words = *record.setups, *record.moves, *([f"rules={rules}"] if rules else []), *custom
    return " ".join(map(str, words))


def _setups_text(record: Record) -> str:
    if not record.setups:
        raise BadInput("it starts from a position, not from two known armies")
    return "\n".join(f"{army}{f' {_CUSTOM}' * army.looks_mistyped}" for army in record.setups)


GAMES = Format(
    name="line",
    suffixes=(".txt",),
    recognises=_recognises,
    split=_split,
    parse=_parse,
    write=each_as(_game_text, check_rules),
)
SETUPS = replace(GAMES, name="setup", write=each_as(_setups_text), holds=frozenset())
