"""The formats with an army or a game on each line. They share one reader."""

import re
from collections.abc import Iterator

from outflank.core.errors import BadInput
from outflank.core.files import MAX_ENTRY, Entry, Format, Source, each_as, without_markup
from outflank.stratego.formats.record import Record, parse_setups
from outflank.stratego.pieces import SQUARES, Move
from outflank.stratego.rules import APART
from outflank.stratego.setup import Setup

_SETUP = re.compile(r"[\s\ufeff]*(?=[^F]{0,90}F)(?:[2-9FSMB.][ /]?){10}", re.IGNORECASE)
_MOVES_LINE = re.compile(r"(?:\d+[.)]\s*)?[a-j]\d+\s*[-x–]", re.IGNORECASE)
_RULES = re.compile(r"\brules=(\S*)")
_NOISE = re.compile(r"(?<!\S)\d+[.):]+|,")
_MOVE_OR_WORD = re.compile(r"[a-j]\d\d?\s*[-x–]?\s*[a-j]\d\d?|\S+")
_STEPS = {
    str(move): move.code
    for move in (Move(a, b) for a in SQUARES for b in SQUARES if APART[a, b] == 1)
}


def _split(source: Source) -> Iterator[Entry]:
    """Yield an entry a line, but join an army's rows, and moves to the two armies before them."""
    held: list[tuple[int, str]] = []
    for number, line in _lines(source):
        moves = held and _MOVES_LINE.match(line) and len(held[-1][1]) < MAX_ENTRY
        if moves and len(held) == 2 and all(_size(text) == 40 for _, text in held):
            held = [(held[0][0], f"{held[0][1]} {held[1][1]} {line}")]
        elif moves or (held and _size(held[-1][1] + line) <= 40):
            held[-1] = held[-1][0], f"{held[-1][1]} {line}"
        else:
            if len(held) == 2:
                yield held.pop(0)
            held.append((number, line))
    yield from held


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank or comments, with each run of moves made one line."""
    run: list[str] = []
    first = length = 0
    for number, line in source.lines():
        if not (line := without_markup(line).partition("#")[0].strip()):
            continue
        moves = _MOVES_LINE.match(line)
        if run and not (moves and length < MAX_ENTRY):
            yield first, " ".join(run)
            run, length = [], 0
        if moves:
            first, length = first if run else number, length + len(line) + 1
            run.append(line)
        else:
            yield number, line
    if run:
        yield first, " ".join(run)


def _size(text: str) -> int:
    return len("".join(text[:200].replace("/", "").split()))


def _parse(text: str) -> Record:
    words = text.replace("/", " ").split()
    red, blue = _take_setup(words), _take_setup(words)
    if not blue and not words:
        return Record.of_army(Setup.parse(red))
    moves = " ".join(words).lower()
    rules = _RULES.search(moves)
    codes = _codes(_RULES.sub("", moves, 1) if rules else moves)
    return Record.replayed(parse_setups(red, blue), codes, rules[1] if rules else "isf")


def _take_setup(words: list[str]) -> str:
    """Remove and join the first words, up to 40 squares or the first move."""
    setup = ""
    while words and len(setup) < 40 and "-" not in words[0]:
        setup += words.pop(0)
    return setup


def _codes(moves: str) -> list[int]:
    codes: list[int] = []
    for word in _MOVE_OR_WORD.findall(_NOISE.sub(" ", moves)):
        try:
            codes.append(_STEPS.get(word) or Move.parse(word).code)
        except BadInput as error:
            raise BadInput(f"move {len(codes) + 1}: {error}") from None
    return codes


def _game_text(record: Record) -> str:
    rules = record.rules_beyond("isf")
    words = *record.setups, *record.moves, *([f"rules={rules}"] if rules else [])
    return " ".join(map(str, words))


def _setups_text(record: Record) -> str:
    return "\n".join(map(str, record.setups))


GAMES, SETUPS = (
    Format(
        name=name,
        suffixes=(".txt",),
        recognises=_SETUP.match,
        split=_split,
        parse=_parse,
        write=each_as(text),
    )
    for name, text in (("line", _game_text), ("setup", _setups_text))
)
