"""GSN, the older format of Gravon's archive. It is only read."""

import re
from collections.abc import Iterator

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Entry, Format, Source
from outflank.stratego.formats import gravon
from outflank.stratego.formats.record import Record

_OPENING = re.compile(r"#X38FA11\b.*+", re.IGNORECASE)
_TYPE = re.compile(r"type\s+([0-4])", re.IGNORECASE)
_KINDS = "classic", "barrage", "classicfree", "ultimate lightning", "duell"
_MOVE = re.compile(r"(..)-(..)")
_CLOSING = re.compile(r"(.*?) ?\bvs\b ?(.*?) ?\bresult\s+(-?\d+)\s+winner\s+(-?\d+)", re.IGNORECASE)
_WINNERS = {"0": 0, "1": 1, "2": None}


def _split(source: Source) -> Iterator[Entry]:
    for line, text in source.cut(_OPENING):
        if _OPENING.match(text):
            yield line, (text, line, source)
        else:
            source.pass_over(line, text)


def _parse(entry: tuple[str, int, Source]) -> Record:
    text, first, source = entry
    numbered = enumerate(map(str.strip, text.split("\n")), first)
    _, *lines = ((number, line) for number, line in numbered if line)
    if not lines or not (kind := _TYPE.fullmatch(lines[0][1])):
        raise BadInput("the second line of a GSN game is its type, from type 0 to type 4")
    end = next((at for at, (_, line) in enumerate(lines) if line.upper() == "END"), None)
    if end is None:
        raise BadInput("a GSN game has END after its moves, but this one is broken off")

    moves = []
    for number, line in lines[2:end]:
        if move := _MOVE.fullmatch(line):
            moves.append((move[1], move[2]))
        elif line[2:3] == ":":
            source.pass_over(number, line)
        else:
            raise BadInput(f"move {len(moves) + 1}: {excerpt(line)} is not written like A4-A5")
    record = gravon.replayed(_KINDS[int(kind[1])], lines[1][1] if end > 1 else "", moves, "gravon")

    for at, (number, line) in enumerate(lines[end + 1 :]):
        closing = at == 0 and _CLOSING.fullmatch(line[:500].replace("\xa0", " "))
        if closing:
            record.players = closing[1], closing[2]
        if closing and closing[4] in _WINNERS:
            gravon.take_ending(record, _WINNERS[closing[4]], closing[3], source)
        else:
            source.pass_over(number, line)
    return record


FORMAT = Format(
    name="gsn", suffixes=(".gsn",), recognises=_OPENING.search, split=_split, parse=_parse
)
