"""The XML of Gravon's StraDoS2 archive. Entities are refused, never expanded."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError
from xml.sax import saxutils

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    BASICS,
    MAX_ENTRY,
    Entry,
    Format,
    Output,
    Part,
    Source,
    Unsupported,
    each_as,
    escape,
    unescape,
)
from outflank.core.record import Line, Reason, Result
from outflank.stratego.formats.record import Record, start_of, unlimited
from outflank.stratego.formats.results import check_rules, settle
from outflank.stratego.pieces import SQUARES, Move

_OURS, _RED_LETTERS, _BLUE_LETTERS = ".BS23456789MF", "ABCDEFGHIJKLM", "ANOPQRSTUVWXY"
_MIDDLE = "AA__AA__AAAA__AA__AA"
_SQUARE_NAMES = [f"{'ABCDEFGHIK'[at % 10]}{'123456789:'[at // 10]}" for at in range(100)]
_SQUARES = dict(zip(_SQUARE_NAMES, SQUARES, strict=True))
_KINDS = {"classic": "classic", "barrage": "barrage", "duel": "duell"}
_CUSTOM = "classicfree"
_WINNERS = {"1": 0, "2": 1, "3": None}
_REASONS = {
    "0": Reason.NO_MOVES,
    "1": Reason.FLAG_TAKEN,
    "2": Reason.BOTH_STUCK,
    "3": Reason.RESIGNED,
    "4": Reason.AGREED,
    **dict.fromkeys(("11", "12", "13"), Reason.TIME),
    **dict.fromkeys(("14", "10"), Reason.ABANDONED),
}
_TYPES = {reason: code for code, reason in reversed(_REASONS.items())} | {Reason.NO_PIECES: "0"}
_BY_NAME = {reason.value or "unknown": reason for reason in Reason}
_TYPE_TAG = "ResultType"
_ATTRIBUTES = {
    "stratego": set(),
    "game": {"type", "rules"},
    "field": {"content"},
    "move": {"id", "source", "target"},
    "player": {"id"},
    "result": {"type", "winner", "reason"},
}


def replayed(kind: str, field: str, moves: Iterable[tuple[str, str]], rules: str) -> Record:
    """Check a game as Gravon writes it: its type, its 100 squares, and each move's two squares."""
    if kind not in (*_KINDS.values(), _CUSTOM):
        raise Unsupported(f"outflank does not play {excerpt(kind)} Stratego")
    if not (field := field.strip().upper()):
        raise Unsupported("it has no field, so its armies are unknown")
    red, blue = field[:40], field[:59:-1]
    if field[40:60] != _MIDDLE or red.strip(_RED_LETTERS) or blue.strip(_BLUE_LETTERS):
        raise BadInput("the field is not Red's 40 squares, the two rows of lakes, and Blue's 40")
    red = red.translate(str.maketrans(_RED_LETTERS, _OURS))
    blue = blue.translate(str.maketrans(_BLUE_LETTERS, _OURS))
    try:
        start = start_of(red, blue, unlimited(rules), custom=kind == _CUSTOM)
    except BadInput as error:
        if kind == _CUSTOM:
            raise Unsupported(f"outflank plays only parts of the classic army: {error}") from None
        raise
    line = Line(tuple(_move(ends, number) for number, ends in enumerate(moves, 1)))
    return Record.replayed(start, line)


def take_ending(record: Record, winner: int | None, code: str, source: Source) -> None:
    """Settle a record by the number that Gravon gives each way for a game to end."""
    settle(record, Result(winner, _REASONS.get(code, Reason.UNKNOWN)), source)
    if record.result and not record.result.reason.on_the_board and code != _type(record):
        record.tags |= {_TYPE_TAG: code} if code else {}


def _type(record: Record) -> str:
    """Return the nearest of Gravon's numbers to how a game ended."""
    result, code = record.result or Result(None), record.tags.get(_TYPE_TAG, "")
    if code.isdecimal() and _REASONS.get(code, Reason.UNKNOWN) is result.reason:
        return code
    return _TYPES.get(result.reason, "4" if result.winner is None else "3")


def _move(ends: tuple[str, str], number: int) -> Move:
    try:
        return Move(*(_SQUARES[name.upper().replace("J", "K")] for name in ends))
    except KeyError as error:
        raise BadInput(f"move {number}: {excerpt(error.args[0])} is not a square") from None


class _Trimmed:
    """Text from its first `<`. XML allows nothing before its declaration, but pasted text has."""

    def __init__(self, text: TextIO, source: Source) -> None:
        before, bracket, after = text.read(8192).partition("<")
        source.pass_over(1, before)
        self._blocks = chain([bracket + after], iter(lambda: text.read(16384), ""))

    def read(self, _size: int = -1, /) -> str:
        return next(self._blocks, "")


def _split(source: Source) -> Iterator[Entry]:
    with source.text() as text:
        root, last = None, 0
        try:
            for event, element in iterparse(_Trimmed(text, source), ("start", "end")):
                root = element if root is None else root
                if event == "end":
                    _remark_on(element, source)
                if event == "end" and element.tag == "game":
                    yield None, (element, source)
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


def _remark_on(element: Element, source: Source) -> None:
    if (known := _ATTRIBUTES.get(element.tag)) is None:
        source.remark(f"passed over the element {excerpt(element.tag)}")
        return
    for name in sorted(element.attrib.keys() - known):
        source.remark(f"passed over the attribute {excerpt(name)}")
    for text in (element.tag != "player" and element.text, element.tail):
        if text and not text.isspace():
            source.pass_over(None, text)


def _parse(entry: tuple[Element, Source]) -> Record:
    game, source = entry
    field = next((it.get("content", "") for it in game.iter("field")), "")
    moves = ((it.get("source", ""), it.get("target", "")) for it in game.iter("move"))
    record = replayed(
        game.get("type", "classic").lower(), field, moves, game.get("rules", "gravon")
    )
    names = {each.get("id"): unescape(each.text or "") for each in game.iter("player")}
    record.players = names.get("1", ""), names.get("2", "")
    if (result := game.find("result")) is not None:
        winner = result.get("winner", "")
        if winner not in _WINNERS:
            source.remark(f"passed over a result whose winner is {excerpt(winner)}")
        elif (reason := _BY_NAME.get(result.get("reason", ""))) is not None:
            record.settle(Result(_WINNERS[winner], reason))
        else:
            take_ending(record, _WINNERS[winner], result.get("type", ""), source)
    return record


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
    if result := record.result:
        winner, code = 3 if result.winner is None else result.winner + 1, _type(record)
        told = _REASONS.get(code, Reason.UNKNOWN) is result.reason
        told |= record.outcome == record.position().outcome() and result.reason is Reason.NO_PIECES
        reason = "" if told else f' reason="{result.reason.value or "unknown"}"'
        lines.append(f'<result type="{code}" winner="{winner}"{reason}/>')
    armies = {setup.army for setup in record.setups}
    kind = _CUSTOM if "custom" in armies else _KINDS[armies.pop()]
    opening = f' <game type="{kind}" rules="{rules}">' if rules else f' <game type="{kind}">'
    return "\n  ".join([opening, *lines]) + "\n </game>"


def _write(records: Iterable[Record], output: Output) -> None:
    output.stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<stratego>\n')
    each_as(_text, check_rules)(records, output)
    output.stream.write(b"</stratego>\n")


FORMAT = Format(
    name="gravon",
    suffixes=(".xml",),
    recognises=re.compile(r"<stratego\b|<game\b").search,
    split=_split,
    parse=_parse,
    write=_write,
    holds=BASICS | {Part.REASON},
    holds_tag=_TYPE_TAG.__eq__,
)
