"""The XML of Gravon's StraDoS2 archive. Entities are refused, never expanded."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from xml.etree.ElementTree import Element, ParseError
from xml.sax import saxutils

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    MAX_ENTRY,
    Entry,
    Format,
    Output,
    Source,
    Unsupported,
    each_as,
    escape,
    unescape,
)
from outflank.stratego.formats.record import Record, parse_setups
from outflank.stratego.pieces import BLUE, RED, SQUARES, Move
from outflank.stratego.rule_sets import Ending, Outcome

_OURS, _RED_LETTERS, _BLUE_LETTERS = ".BS23456789MF", "ABCDEFGHIJKLM", "ANOPQRSTUVWXY"
_MIDDLE = "AA__AA__AAAA__AA__AA"
_SQUARE_NAMES = [f"{'ABCDEFGHIK'[at % 10]}{'123456789:'[at // 10]}" for at in range(100)]
_SQUARES = dict(zip(_SQUARE_NAMES, SQUARES, strict=True))
_KINDS = {"classic": "classic", "barrage": "barrage", "duel": "duell"}
_WINNERS = {"1": RED, "2": BLUE, "3": None}
_RESULT_TYPES = {
    Ending.NO_PIECES: 0,
    Ending.NO_MOVES: 0,
    Ending.FLAG_TAKEN: 1,
    Ending.BOTH_STUCK: 2,
    Ending.RESIGNED: 3,
}
_AGREED_DRAW = 4
_BLANK_START = re.compile(rb"(?:\xef\xbb\xbf)?\s+|")


def _split(source: Source) -> Iterator[Entry]:
    # XML allows nothing before its declaration, and pasted text often has a blank line there.
    blank = _BLANK_START.match(source.stream.read(1024))
    source.stream.seek(blank.end() if blank and source.codec == "utf-8-sig" else 0)
    with source.text() if source.encoding else nullcontext(source.stream) as stream:
        root, last = None, 0
        try:
            for event, element in iterparse(stream, ("start", "end")):
                root = element if root is None else root
                if event == "end" and element.tag == "game":
                    yield None, element
                    del root[:]
                    last = source.stream.tell()
                elif source.stream.tell() - last > 4 * MAX_ENTRY:
                    raise BadInput(f"a game in XML has at most {4 * MAX_ENTRY:,} bytes")
        except DefusedXmlException:
            raise BadInput("the XML defines entities, which outflank does not expand") from None
        except (ParseError, LookupError, ValueError) as error:
            if isinstance(error, BadInput | UnicodeError):
                raise
            yield None, BadInput(f"the XML cannot be read from here on: {error}")


def _parse(game: Element) -> Record:
    if (kind := game.get("type", "classic").lower()) not in _KINDS.values():
        raise Unsupported(f"outflank does not play {excerpt(kind)} Stratego")
    if (field := game.find("field")) is None:
        raise Unsupported("it has no field element, so its armies are unknown")
    content = field.get("content", "").strip().upper()
    red, blue = content[:40], content[:59:-1]
    if content[40:60] != _MIDDLE or red.strip(_RED_LETTERS) or blue.strip(_BLUE_LETTERS):
        raise BadInput("the field is not Red's 40 squares, the two rows of lakes, and Blue's 40")
    setups = parse_setups(
        red.translate(str.maketrans(_RED_LETTERS, _OURS)),
        blue.translate(str.maketrans(_BLUE_LETTERS, _OURS)),
    )
    codes = [_code(move, number) for number, move in enumerate(game.findall("move"), 1)]
    record = Record.replayed(setups, codes, game.get("rules", "gravon"))
    names = {each.get("id"): unescape(each.text or "") for each in game.findall("player")}
    record.red, record.blue = names.get("1", ""), names.get("2", "")
    if (result := game.find("result")) is not None and result.get("winner") in _WINNERS:
        winner = _WINNERS[result.attrib["winner"]]
        ending = Ending.AGREED if winner is None else Ending.RESIGNED
        record.outcome = record.outcome or Outcome(winner, ending)
    return record


def _code(move: Element, number: int) -> int:
    ends = (move.get(end, "").upper().replace("J", "K") for end in ("source", "target"))
    try:
        return Move(*(_SQUARES[name] for name in ends)).code
    except KeyError as error:
        raise BadInput(f"move {number}: {excerpt(error.args[0])} is not a square") from None


def _text(record: Record) -> str:
    rules = record.rules_beyond("gravon")
    red, blue = (
        setup.line.translate(str.maketrans(_OURS, letters))
        for setup, letters in zip(record.setups, (_RED_LETTERS, _BLUE_LETTERS), strict=True)
    )
    lines = [f'<field content="{red}{_MIDDLE}{blue[::-1]}"/>']
    lines += (
        f'<move id="{number}" source="{_SQUARE_NAMES[source]}" target="{_SQUARE_NAMES[target]}"/>'
        for number, (source, target) in enumerate(record.moves, 1)
    )
    for number, name in enumerate((record.red, record.blue), 1):
        lines.append(f'<player id="{number}">{saxutils.escape(escape(name))}</player>')
    if outcome := record.outcome:
        winner = 3 if outcome.winner is None else outcome.winner + 1
        ending = _RESULT_TYPES.get(outcome.ending, _AGREED_DRAW)
        lines.append(f'<result type="{ending}" winner="{winner}"/>')
    kind = _KINDS.get(record.setups[0].army, "classicfree")
    opening = f' <game type="{kind}" rules="{rules}">' if rules else f' <game type="{kind}">'
    return "\n  ".join([opening, *lines]) + "\n </game>"


def _write(records: Iterable[Record], output: Output) -> None:
    output.stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<stratego>\n')
    each_as(_text)(records, output)
    output.stream.write(b"</stratego>\n")


FORMAT = Format(
    name="gravon",
    suffixes=(".xml",),
    recognises=re.compile(r"<stratego\b|<game\b").search,
    split=_split,
    parse=_parse,
    write=_write,
)
